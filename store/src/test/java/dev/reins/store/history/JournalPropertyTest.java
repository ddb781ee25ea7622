package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.Script;
import java.io.File;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.util.Files;

class JournalPropertyTest {
    @Property(seed = "1", tries = 150)
    void readingTheJournalBackGivesTheSameSession(@ForAll("turns") List<Script> steps, @ForAll boolean v2)
            throws IOException {
        File home = Files.newTemporaryFolder();
        try {
            HistoryFixture scratch = new HistoryFixture(home.toPath());
            scratch.protocol = v2 ? 2 : 1;
            HistoryFixture.Recorded live = scratch.turn(null, "go", peer -> {
                peer.open();
                for (Script step : steps) {
                    step.play(peer);
                }
                peer.end();
            });

            assertThat(scratch.state(live.savedId())).isEqualTo(live.session().state());
        } finally {
            Files.delete(home);
        }
    }

    @Provide
    Arbitrary<List<Script>> turns() {
        Arbitrary<String> texts = Arbitraries.of("a", "森", "🦉", "\n", "\r", "\"", "\\", "\u2028", "\0", "}", " ")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
        return Combinators.combine(Arbitraries.integers().between(0, 9), texts, Arbitraries.of("a", "b"))
                .as(JournalPropertyTest::step)
                .list()
                .ofMaxSize(25);
    }

    private static Script step(int kind, String text, String id) {
        Json call = Json.object("toolCallId", id, "title", text);
        return peer -> {
            switch (kind) {
                case 0 -> peer.say(text);
                case 1 -> peer.think(text);
                case 2 -> peer.update("tool_call", call.with("rawInput", Json.array(text, 1.5)));
                case 3 ->
                    peer.update(
                            "tool_call_update", call.with("status", "completed").with("rawInput", Json.NULL));
                case 4 -> peer.requestPermission(call, id.equals("a") ? "allow_once" : "allow_always", "reject_once");
                case 5 -> peer.update("plan", Json.object("entries", Json.array(Json.object("content", text))));
                case 6 -> peer.update("subagent_update", Json.object("sessionId", id, "title", text));
                case 7 -> peer.update("session_info_update", Json.object("title", text));
                case 8 -> peer.write("noise " + text + "\n");
                default -> peer.stderr(text);
            }
        };
    }
}
