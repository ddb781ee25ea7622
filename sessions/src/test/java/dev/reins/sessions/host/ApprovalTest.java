package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.sessions.Crew;
import dev.reins.sessions.Desk;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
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

    private Crew crew(String settings, String template, String approve) {
        return new Crew(home, settings, false).open(template, approve, Crew::runsPrompts, (_, _) -> {});
    }

    private AgentProcessSpec recipe(String settings, String agent, String template) {
        try (Crew crew = new Crew(home, settings, false)) {
            SessionRequest.AgentRef who = new SessionRequest.AgentRef.Named(agent);
            return new Planner(crew.desk.workbench)
                    .plan(new SessionRequest(
                            who,
                            new SessionRequest.SessionRef.Fresh(),
                            SessionRequest.CopyMode.NO,
                            null,
                            template,
                            home,
                            List.of(),
                            Map.of(),
                            "review",
                            true))
                    .spec();
        }
    }

    @Test
    void theRulesOfTheSettingsAndTheTemplateHoldInTheSession() {
        try (Crew crew = crew(RULES, null, "all")) {
            assertThat(crew.grants("rm x")).isFalse();
            assertThat(crew.grants("make")).isTrue();
        }
        try (Crew crew = crew(RULES, "t", null)) {
            assertThat(List.of(crew.grants("make"), crew.grants("rm x"), crew.grants("ls")))
                    .containsExactly(true, false, false);
            assertThat(crew.asked).extracting(asked -> asked.title()).containsExactly("ls");
        }
    }

    @Test
    void anotherModeKeepsTheRules() {
        try (Crew crew = crew(RULES, null, null)) {
            crew.session.setApproval("all");

            assertThat(List.of(crew.grants("make"), crew.grants("rm x"))).containsExactly(true, false);
            assertThatThrownBy(() -> crew.session.setApproval("reveiw")).hasMessageContaining("mean review?");
        }
    }

    @Test
    void reviewWithoutAUsableReviewerIsAMistakeBeforeAnythingStarts() {
        assertThat(recipe("", "demo", null).reviewer().hasTarget()).isFalse();
        assertThatThrownBy(() -> recipe("'permissions': {'review_agent': {'agent': 'nobody'}}", "demo", null))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("review_agent", "nobody");
    }

    @Test
    void anErrandNeedsNoReviewer() {
        try (Crew crew = new Crew(home, "'permissions': {'mode': 'review'}", false)) {
            SessionPlan plan = new Planner(crew.desk.workbench)
                    .planAgentCall(Desk.wish(
                            new SessionRequest.AgentRef.Demo(),
                            new SessionRequest.SessionRef.Fresh(),
                            SessionRequest.CopyMode.NO));

            assertThat(crew.live.add(plan).process().connect().name()).isNotEmpty();
        }
    }

    @Test
    void theTemplatesReviewerWinsOverTheAgentsWhichWinsOverTheGeneralOne() {
        String settings = """
                'agents': {'a': {'command': 'a', 'review_agent': {'agent': 'b'}}, 'b': {'command': 'b'}},
                'permissions': {'review_agent': {'agent': 'demo'}},
                'templates': {'t': {'permissions': {'review_agent': {'agent': 'a'}}}}""";

        assertThat(recipe(settings, "b", null).reviewer().agent()).isEqualTo("demo");
        assertThat(recipe(settings, "a", null).reviewer().agent()).isEqualTo("b");
        assertThat(recipe(settings, "a", "t").reviewer().agent()).isEqualTo("a");
    }
}
