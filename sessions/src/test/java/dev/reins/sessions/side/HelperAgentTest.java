package dev.reins.sessions.side;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.sessions.PlannedSession;
import dev.reins.testkit.Peer;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HelperAgentTest {
    private static final String ON = "'assistant_agent': {'enabled': true, 'timeout_ms': 600000}";
    private static final String PROMPT = "Why is the build so slow on Mondays?";

    @TempDir
    Path home;

    private PlannedSession plan(boolean attended, BiConsumer<Peer, String> helper) {
        return new PlannedSession(home, ON, attended).open(null, null, HelperAgentTest::answers, helper);
    }

    private static void answers(Peer peer) {
        for (int turn = 1; ; turn++) {
            peer.awaitPrompt();
            peer.say("Answer " + turn);
            if (turn == 2) {
                peer.update("session_info_update", Json.object("title", "The agent's own"));
            }
            peer.end();
        }
    }

    private static BlockingQueue<Entry.Summary> summaries(Session session) {
        BlockingQueue<Entry.Summary> summaries = new LinkedBlockingQueue<>();
        session.on(Event.EntryChanged.class, event -> {
            if (event.entry() instanceof Entry.Summary summary) {
                summaries.add(summary);
            }
        });
        return summaries;
    }

    @Test
    void titlesAndSummariesAreInTheLiveModelAndTheHistory() throws InterruptedException {
        PlannedSession planned = plan(true, (peer, prompt) -> {
            peer.say(
                    prompt.startsWith("Write a title")
                            ? "**Title: \"Slow builds\"**\nI hope that helps."
                            : "- It gave " + prompt.replaceFirst("(?s).*(Answer \\d).*", "$1"));
            peer.end();
        });
        SessionState live;
        try (planned) {
            Session session = planned.open.session();
            BlockingQueue<Entry.Summary> summaries = summaries(session);
            for (int turn = 1; turn <= 2; turn++) {
                assertThat(session.prompt(PROMPT).await().text()).isEqualTo("Answer " + turn);
                assertThat(summaries.take())
                        .extracting(Entry.Summary::turn, Entry.Summary::text)
                        .containsExactly(turn, "- It gave Answer " + turn);
            }
            live = session.state();
        }

        SessionState saved = planned.fixture.state(planned.open.savedId());
        assertThat(saved.entries()).isEqualTo(live.entries());
        assertThat(saved.title()).isEqualTo(live.title()).isEqualTo("Slow builds");
        assertThat(planned.fixture.history.list().getFirst().title()).isEqualTo("Slow builds");
    }

    @Test
    void aHelperThatFailsLeavesNoMarkAndIsTriedAgain() throws InterruptedException {
        PlannedSession planned = plan(true, (peer, prompt) -> {
            if (prompt.contains("Answer 2")) {
                peer.say("- Back again");
                peer.end();
            } else {
                peer.hangUp();
            }
        });
        try (planned) {
            Session session = planned.open.session();
            BlockingQueue<Entry.Summary> summaries = summaries(session);
            session.prompt(PROMPT).await();
            session.prompt("And now?").await();

            assertThat(summaries.take().turn()).isEqualTo(2);
            assertThat(session.state().entries()).noneMatch(Entry.Notice.class::isInstance);
            assertThat(session.state().title()).isEqualTo("The agent's own");
        }
        assertThat(planned.fixture.warnings).isEmpty();
    }

    @Test
    void aSilentHelperHoldsUpNeitherTheTurnNorTheExit() {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        PlannedSession planned = plan(false, (peer, _) -> {
            asked.complete(null);
            peer.linger();
            stopped.complete(null);
        });
        try (planned) {
            assertThat(planned.open.session().prompt(PROMPT).await().text()).isEqualTo("Answer 1");
            asked.join();
        }

        stopped.join();
        assertThat(planned.fixture.history.list().getFirst().title()).isEqualTo("Why is the build so slo…");
    }

    @Test
    void whatItWritesIsBroughtWithinTheLimits() {
        assertThat(HelperPrompts.title("```\n# " + "😀".repeat(60))).isEqualTo("😀".repeat(47) + "…");
        assertThat(HelperPrompts.summary("\u001b[31m- one\u0007\r\n\n".repeat(9)))
                .isEqualTo("- one\n".repeat(6).strip());
        assertThat(HelperPrompts.summary("x".repeat(2000))).hasSize(900);
    }
}
