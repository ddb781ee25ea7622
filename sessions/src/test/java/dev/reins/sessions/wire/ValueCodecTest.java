package dev.reins.sessions.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Content;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueCodecTest {
    private static byte[] bytes(Class<?> type, Object value, Object earlier) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ValueCodec.write(new DataOutputStream(out), type, value, earlier);
        return out.toByteArray();
    }

    private static <T> T read(Class<T> type, byte[] bytes, T earlier) throws IOException {
        return type.cast(ValueCodec.read(new DataInputStream(new ByteArrayInputStream(bytes)), type, earlier));
    }

    private static Entry message(String id, String text) {
        return new Entry.Message(id, Entry.Message.Role.AGENT, List.of(new Content.Text(text)));
    }

    private static SessionState state(List<Entry> entries, Map<String, SessionState> subagents) {
        return new SessionState(
                "s",
                null,
                Activity.RUNNING,
                List.copyOf(entries),
                List.of(),
                List.of(),
                new ContextUsage(1, 2, 0.1, "EUR"),
                null,
                subagents);
    }

    private static Entry any(Random dice, int number) {
        String text = List.of("", "a", "ab", "naïve 🙂", "naïve 🙂\n\0").get(dice.nextInt(5));
        return switch (dice.nextInt(3)) {
            case 0 -> message("m" + number, text);
            case 1 ->
                new Entry.Terminal(
                        "t" + number, null, text, text, dice.nextBoolean(), new Entry.Terminal.Exit(-1L, null), false);
            default ->
                new Entry.Unknown(
                        "u" + number,
                        List.of(Json.ABSENT, Json.NULL, Json.object("k", text)).get(dice.nextInt(3)));
        };
    }

    @Test
    void aReaderKeepsUpWithAnySeriesOfChanges() throws IOException {
        Random dice = new Random(17);
        List<Entry> entries = new ArrayList<>();
        SessionState written = null;
        SessionState known = null;
        for (int step = 0; step < 2000; step++) {
            int at = dice.nextInt(entries.size() + 1);
            if (at < entries.size() && (dice.nextBoolean() || entries.size() > 8)) {
                entries.remove(at);
            }
            if (dice.nextInt(4) > 0) {
                entries.add(at, any(dice, step));
            }
            SessionState next = state(
                    entries, dice.nextBoolean() ? Map.of() : Map.of("child", state(entries.reversed(), Map.of())));

            known = read(SessionState.class, bytes(SessionState.class, next, written), known);

            assertThat(known).isEqualTo(next);
            written = next;
        }
    }

    @Test
    void whatHasNotChangedIsNeitherSentNorMadeAgain() throws IOException {
        String page = "x".repeat(100_000);
        Entry finished = message("1", page);
        SessionState before = state(List.of(finished, message("2", page)), Map.of());
        SessionState known = read(SessionState.class, bytes(SessionState.class, before, null), null);

        byte[] change =
                bytes(SessionState.class, state(List.of(finished, message("2", page + "more")), Map.of()), before);
        SessionState after = read(SessionState.class, change, known);

        assertThat(change.length).isLessThan(200);
        assertThat(after.entries()).containsExactly(finished, message("2", page + "more"));
        assertThat(after.entries().getFirst()).isSameAs(known.entries().getFirst());
    }

    @Test
    void theValuesOfAFormArriveAsJson() throws IOException {
        Answer answer = Answer.accept(Map.of("count", 3, "tags", List.of("a"), "sure", true));

        Answer.Accept read = (Answer.Accept) read(Answer.class, bytes(Answer.class, answer, null), null);

        assertThat(Json.of(read.values())).isEqualTo(Json.parse("{\"count\":3,\"tags\":[\"a\"],\"sure\":true}"));
    }
}
