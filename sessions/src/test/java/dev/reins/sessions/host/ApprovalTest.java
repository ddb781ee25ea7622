package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.sessions.PlannedSession;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalTest {
    private static final String RULES = """
            'permissions': {'allow': [{'command': 'ls'}], 'deny': [{'command': 'rm *'}]},
            'templates': {'t': {'permissions': {'allow': [{'command': 'make'}]}}}""";

    @TempDir
    Path home;

    private PlannedSession plan(String settings, String template, String approve) {
        return new PlannedSession(home, settings, false)
                .open(template, approve, PlannedSession::runsPrompts, (_, _) -> {});
    }

    private AgentProcessSpec spec(String settings, String agent, String template) {
        try (PlannedSession planned = new PlannedSession(home, settings, false)) {
            AgentRef who = new AgentRef.Named(agent);
            return new Planner(planned.fixture.workbench)
                    .plan(new SessionRequest(
                            who,
                            new SessionRef.Fresh(),
                            CopyMode.NO,
                            null,
                            template,
                            home,
                            List.of(),
                            Map.of(),
                            "review",
                            null,
                            true,
                            RemoteOptions.DEFAULT))
                    .spec();
        }
    }

    @Test
    void theRulesOfTheSettingsAndTheTemplateHoldInTheSession() {
        try (PlannedSession planned = plan(RULES, null, "all")) {
            assertThat(planned.grants("rm x")).isFalse();
            assertThat(planned.grants("make")).isTrue();
        }
        try (PlannedSession planned = plan(RULES, "t", null)) {
            assertThat(List.of(planned.grants("make"), planned.grants("rm x"), planned.grants("ls")))
                    .containsExactly(true, false, false);
            assertThat(planned.asked).extracting(asked -> asked.title()).containsExactly("ls");
        }
    }

    @Test
    void anotherModeKeepsTheRules() {
        try (PlannedSession planned = plan(RULES, null, null)) {
            planned.session.approvals().setMode("all");

            assertThat(List.of(planned.grants("make"), planned.grants("rm x"))).containsExactly(true, false);
            assertThatThrownBy(() -> planned.session.approvals().setMode("reveiw"))
                    .hasMessageContaining("mean review?");
        }
    }

    @Test
    void reviewWithoutAUsableReviewerIsAMistakeBeforeAnythingStarts() {
        assertThat(spec("", "demo", null).reviewer().hasTarget()).isFalse();
        assertThatThrownBy(() -> spec("'permissions': {'review_agent': {'agent': 'nobody'}}", "demo", null))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("review_agent", "nobody");
    }

    @Test
    void anErrandNeedsNoReviewer() {
        try (PlannedSession planned = new PlannedSession(home, "'permissions': {'mode': 'review'}", false)) {
            SessionPlan plan = new Planner(planned.fixture.workbench)
                    .planAgentCall(SessionFixture.request(new AgentRef.Demo(), new SessionRef.Fresh(), CopyMode.NO));

            assertThat(planned.live.add(plan).process().connect().name()).isNotEmpty();
        }
    }

    @Test
    void theTemplatesReviewerWinsOverTheAgentsWhichWinsOverTheGeneralOne() {
        String settings = """
                'agents': {'a': {'command': 'a', 'review_agent': {'agent': 'b'}}, 'b': {'command': 'b'}},
                'permissions': {'review_agent': {'agent': 'demo'}},
                'templates': {'t': {'permissions': {'review_agent': {'agent': 'a'}}}}""";

        assertThat(spec(settings, "b", null).reviewer().agent()).isEqualTo("demo");
        assertThat(spec(settings, "a", null).reviewer().agent()).isEqualTo("b");
        assertThat(spec(settings, "a", "t").reviewer().agent()).isEqualTo("a");
    }

    @Test
    void theModeEditsLeavesReinsOwnSettingsToAPerson() {
        try (PlannedSession planned = new PlannedSession(home, "'permissions': {'mode': 'edits'}", false)) {
            planned.open(
                    null,
                    null,
                    peer -> {
                        peer.awaitPrompt();
                        for (String file : List.of("notes.txt", "config.json")) {
                            Json call = Json.object(
                                    "toolCallId", file, "kind", "edit", "rawInput", Json.object("path", file));
                            peer.say(peer.requestPermission(call, "allow_once", "reject_once") + " ");
                        }
                        peer.end();
                    },
                    (_, _) -> {});
            assertThat(planned.open.session().prompt("go").await().text()).isEqualTo("allow_once reject_once ");
        }
    }
}
