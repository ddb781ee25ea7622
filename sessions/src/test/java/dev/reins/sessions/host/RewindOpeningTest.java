package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionCursor;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.ReviewComment;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.TurnStart;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the agent is asked for when a session is rewound. */
class RewindOpeningTest {
    private static final Json FORKS = Json.parse("{\"agentCapabilities\": {\"sessionCapabilities\": {\"fork\": {}}}}");

    private final SessionFixture fixture;

    RewindOpeningTest(@TempDir Path home) {
        fixture = new SessionFixture(home);
    }

    /** Each turn's steps are words: {@code m1} says a message of that id, and {@code c1@m1} announces a cursor behind it. */
    private SavedSession saved(String... turns) {
        SessionPlan plan = fixture.plan(peer -> {
            peer.initialize(FORKS);
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s1"));
            Peer session = peer.session("s1");
            for (String turn : turns) {
                session.awaitPrompt();
                Stream.of(turn.split(" ")).forEach(step -> play(session, step.split("@", -1)));
                session.end();
            }
        });
        try (SessionHost host = fixture.live()) {
            LocalSession session = host.add(plan);
            OpenSession open = session.openNow();
            for (int turn = 1; turn <= turns.length; turn++) {
                session.prompts().runTurn(Prompt.of("prompt " + turn), new CompletableFuture<>());
            }
            return fixture.history.find(open.savedNow());
        }
    }

    private static void play(Peer session, String[] step) {
        if (step.length == 1) {
            session.update(
                    "agent_message_chunk",
                    Json.object("messageId", step[0], "content", Json.object("type", "text", "text", step[0])));
        } else {
            Json anchor = Json.object("type", "agent_message", "messageId", step[1], "position", "after");
            session.update(
                    "cursor_update",
                    Json.object(
                            "cursorId", step[0], "capabilities", Json.object("fork", Json.object()), "anchor", anchor));
        }
    }

    private OpenSession rewound(SavedSession saved, int turn, Script agent) {
        SessionPlan copy = fixture.plan(saved, CopyMode.FORK, AgentMatch.SAME, agent);
        SessionRequest request = copy.request().withSession(new SessionRef.BeforeTurn(saved.id(), turn, false));
        return fixture.turn(
                new SessionPlan(
                        request,
                        copy.spec(),
                        copy.transport(),
                        copy.cwd(),
                        List.of(),
                        saved,
                        AgentMatch.SAME,
                        Map.of(),
                        Set.of(),
                        List.of()),
                "again");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "none", textBlock = """
            m1 c1@m1       | c2@m1 m2 c3@m2 | c1
            m1             | c2@m1 m2 c3@m2 | c2
            m0 c1@m0 m1    | m2 c3@m2       | none
            m0 m1 c1@m0    | m2 c3@m2       | none
            """)
    void theCursorIsOneThatHasAllOfTheTurnBeforeAndNothingOfTheTurn(String first, String second, String cursor) {
        List<TurnStart> starts = fixture.history.turnStarts(saved(first, second));

        assertThat(starts).extracting(TurnStart::text).containsExactly("prompt 1", "prompt 2");
        assertThat(starts.getLast().cursor()).isEqualTo(cursor == null ? null : new SessionCursor("s1", cursor));
    }

    @Test
    void aRewindForksAtTheCursorAndLeavesTheOriginalWhole() {
        SavedSession saved = saved("m1 c1@m1", "m2 c2@m2");
        OpenSession copy = rewound(saved, 2, peer -> {
            peer.initialize(FORKS);
            Json fork = peer.expect("session/fork");
            assertThat(fork.at("params", "cursorId").string()).isEqualTo("c1");
            peer.answer(fork, Json.object("sessionId", "s2"));
            assertThat(peer.session("s2").awaitPrompt().at("params", "prompt").items())
                    .hasSize(1);
            peer.session("s2").end();
        });

        assertThat(fixture.said(copy.savedId()))
                .containsExactly(
                        "prompt 1", "m1", "Rewound to just before turn 2 of session " + saved.shortId() + ".", "again");
        assertThat(fixture.said(saved.id())).containsExactly("prompt 1", "m1", "prompt 2", "m2");
        assertThat(fixture.history.turnStarts(fixture.history.find(copy.savedId())))
                .extracting(TurnStart::turn)
                .containsExactly(1, 2);
    }

    @Test
    void aCursorThatIsRefusedGivesWayToABriefingThatEndsThere() {
        OpenSession copy = rewound(saved("m1 c1@m1", "m2 c2@m2"), 2, peer -> {
            peer.initialize(FORKS);
            peer.fail(peer.expect("session/fork"), -32602, "No such cursor");
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2"));
            assertThat(peer.session("s2").awaitPrompt().toString())
                    .contains("prompt 1", "m1")
                    .doesNotContain("prompt 2", "m2");
            peer.session("s2").end();
        });

        assertThat(fixture.said(copy.savedId()))
                .anyMatch(text -> text.endsWith("The agent has only a briefing of the turns so far."));
        assertThat(fixture.history.list()).hasSize(2);
    }

    @Test
    void noCursorCountsWhileTheAgentStillLacksItsBriefing() {
        SessionPlan briefed = fixture.plan(saved("m1"), CopyMode.CONTEXT_FORK, AgentMatch.SAME, peer -> {
            peer.initialize(FORKS);
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2"));
            for (int turn = 2; turn <= 4; turn++) {
                peer.session("s2").awaitPrompt();
                play(peer.session("s2"), new String[] {"m" + turn});
                play(peer.session("s2"), new String[] {"c" + turn, "m" + turn});
                peer.session("s2").end();
            }
        });
        try (SessionHost host = fixture.live()) {
            LocalSession session = host.add(briefed);
            session.openNow();
            Stream.of("/status", "go on", "more")
                    .forEach(text -> session.prompts().runTurn(Prompt.of(text), new CompletableFuture<>()));

            assertThat(fixture.history.turnStarts(session.saved()))
                    .extracting(TurnStart::cursor)
                    .containsExactly(null, null, null, new SessionCursor("s2", "c3"));
        }
    }

    @Test
    void theCommentsThatWaitGoAlong() {
        SavedSession saved = saved("m1");
        ReviewComment comment = ReviewComment.of("a.txt", 1, List.of(" a"), "Why?", null);
        fixture.history.reviewNotes(saved).changeComments(all -> all.add(comment));

        OpenSession copy = rewound(saved, 1, peer -> {
            peer.initialize(FORKS);
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2"));
            peer.session("s2").awaitPrompt();
            peer.session("s2").end();
        });

        assertThat(fixture.history
                        .reviewNotes(fixture.history.find(copy.savedId()))
                        .comments())
                .containsExactly(comment);
    }

    @Test
    void aModeThatWasChosenAfterTheTurnHolds() {
        Json modes = Json.parse("""
                {"currentModeId": "edit", "availableModes": [{"id": "edit", "name": "Edit"}, {"id": "plan", "name": "Plan"}]}""");
        SavedSession saved;
        try (SessionHost host = fixture.live()) {
            LocalSession session = host.add(fixture.plan(peer -> {
                peer.initialize(FORKS);
                peer.answer(peer.expect("session/new"), Json.object("sessionId", "s1", "modes", modes));
                peer.session("s1").awaitPrompt();
                peer.session("s1").end();
                peer.answer(peer.expect("session/set_mode"), Json.object());
            }));
            OpenSession open = session.openNow();
            session.prompts().runTurn(Prompt.of("prompt 1"), new CompletableFuture<>());
            open.session().setOption("mode", "plan");
            saved = fixture.history.find(open.savedNow());
        }

        OpenSession copy = rewound(saved, 1, peer -> {
            peer.initialize(FORKS);
            peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2", "modes", modes));
            peer.answer(peer.expect("session/set_mode"), Json.object());
            peer.session("s2").awaitPrompt();
            peer.session("s2").end();
        });

        assertThat(copy.session().options()).extracting(ConfigOption::valueText).containsExactly("plan");
    }
}
