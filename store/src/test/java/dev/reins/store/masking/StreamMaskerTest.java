package dev.reins.store.masking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Playback;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.Traffic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamMaskerTest {
    private static final String SECRET = "sk-madeup-9f8é7d6c5b4a39281706";
    private static final String LONG_KEY = "ghp_0123456789abcdefghijABCDEFGHIJ012345";

    enum Stream {
        MESSAGE(text -> words("s", "agent_message_chunk", "", text)),
        MESSAGE_WITH_ID(text -> words("s", "agent_message_chunk", "m", text)),
        THOUGHT(text -> words("s", "agent_thought_chunk", "", text)),
        THOUGHT_WITH_ID(text -> words("s", "agent_thought_chunk", "t", text)),
        SUMMARY(text ->
                update("s", "compaction_summary_chunk", Json.object("compactionId", "c", "content", text(text)))),
        TOOL(text -> update(
                "s",
                "tool_call_content_chunk",
                Json.object("toolCallId", "a", "content", Json.object("type", "content", "content", text(text))))),
        META(text -> meta("terminal_output", "b", text)),
        META_DELTA(text -> meta("terminal_output_delta", "c", text)),
        BASE64(text -> update("s", "terminal_output_chunk", Json.object("terminalId", "d", "data", base64(text)))),
        CLIENT_TERMINAL(text -> record(
                Traffic.Source.REINS,
                Json.object(
                        "type", "update",
                        "sessionId", "s",
                        "update",
                                Json.object(
                                        "sessionUpdate", "terminal_output_chunk", "terminalId", "e", "text", text))));

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        final Function<String, Traffic> chunk;

        Stream(Function<String, Traffic> chunk) {
            this.chunk = chunk;
        }
    }

    private final Masker known = new Masker(Map.of("SHOP_KEY", SECRET, "GH_TOKEN", LONG_KEY));
    private final List<Traffic> in = new ArrayList<>();
    private final List<Traffic> out = new ArrayList<>();
    private StreamMasker masker = new StreamMasker(known, out::add);

    private static Traffic record(Traffic.Source source, Json json) {
        return new Traffic(Instant.EPOCH, source, " " + json, json);
    }

    private static Traffic frame(Traffic.Source source, Object... fields) {
        return record(source, Json.object(fields).with("jsonrpc", "2.0"));
    }

    private static Traffic update(String session, String kind, Json fields) {
        Json params = Json.object("sessionId", session, "update", fields.with("sessionUpdate", kind));
        return frame(Traffic.Source.AGENT, "method", "session/update", "params", params);
    }

    private static Json text(String text) {
        return Json.object("type", "text", "text", text);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static Traffic words(String session, String kind, String id, String text) {
        return update(session, kind, Json.object("messageId", id.isEmpty() ? null : id, "content", text(text)));
    }

    private static Traffic meta(String key, String id, String text) {
        Json output = Json.object(key, Json.object("terminal_id", id, "data", text));
        return update("s", "tool_call_update", Json.object("toolCallId", id, "status", "in_progress", "_meta", output));
    }

    private static Traffic prompt(int id, String session) {
        Json params = Json.object("sessionId", session, "prompt", Json.array(text("go")));
        return frame(Traffic.Source.CLIENT, "id", id, "method", "session/prompt", "params", params);
    }

    private static Traffic end(int id) {
        return frame(Traffic.Source.AGENT, "id", id, "result", Json.object("stopReason", "end_turn"));
    }

    private void send(Traffic... records) {
        for (Traffic each : records) {
            in.add(each);
            masker.accept(each);
        }
    }

    private void begin() {
        in.clear();
        out.clear();
        masker = new StreamMasker(known, out::add);
        send(
                frame(Traffic.Source.CLIENT, "id", 1, "method", "session/new", "params", Json.object("cwd", "/w")),
                frame(Traffic.Source.AGENT, "id", 1, "result", Json.object("sessionId", "s")),
                prompt(2, "s"));
    }

    private void say(String text) {
        send(Stream.MESSAGE.chunk.apply(text));
    }

    private static SessionState state(List<Traffic> records) {
        Playback playback = new Playback();
        records.forEach(playback::add);
        return playback.state();
    }

    /** The text of each entry after the prompt that has any. */
    private static List<String> texts(List<Traffic> records) {
        return state(records).entries().stream()
                .skip(1)
                .map(entry -> switch (entry) {
                    case Entry.Message message -> message.text();
                    case Entry.Terminal terminal -> terminal.output();
                    case Entry.Compaction compaction -> Content.textOf(compaction.summary());
                    case Entry.ToolCall call ->
                        call.content().stream()
                                .map(piece -> piece instanceof ToolContent.Output(Content.Text(var text)) ? text : "")
                                .collect(Collectors.joining());
                    default -> "";
                })
                .filter(text -> !text.isEmpty())
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aSecretIsMaskedWholeHoweverItIsCutAndHoweverLongTheAgentStalls(Stream stream) {
        String text =
                "sk sk-made " + SECRET + "," + SECRET + " at db://:hunter2@host/?token=t0ps3cret, ssh://git@host sk-";
        for (int size = 1; size <= text.length(); size++) {
            for (boolean stalls : new boolean[] {false, true}) {
                begin();
                for (String piece : text.split("(?<=\\G.{" + size + "})", -1)) {
                    send(stream.chunk.apply(piece));
                    if (stalls) {
                        masker.flush();
                    }
                }
                send(end(2));

                assertThat(texts(out))
                        .as("pieces of %d", size)
                        .containsExactly("sk sk-made ***,*** at db://***@host/?token=***, ssh://git@host sk-");
            }
        }
    }

    @Test
    void recordsWithNoSecretKeepTheirBytesAndTheirOrder() {
        begin();
        List.of("It s", "k", "-made", " it at https:", "//a.test", "/ yes").forEach(this::say);
        send(Stream.META.chunk.apply("tests"), Stream.BASE64.chunk.apply("pass"), end(2));

        assertThat(out).isEqualTo(in);
    }

    @Test
    void afterTheHoldOnlyTheDoubtfulEndStillWaits() {
        begin();
        send(Stream.META.chunk.apply("out "));
        say("The key is sk-made");
        send(Stream.META.chunk.apply("more"));
        long due = masker.tick(0);

        assertThat(due).isBetween(1L, TimeUnit.MILLISECONDS.toNanos(50));
        assertThat(masker.tick(due)).isZero();
        assertThat(texts(out)).containsExactly("out more", "The key is ");
    }

    @Test
    void aHostAndTheFirstLettersOfALongKeyDoNotWait() {
        begin();
        say("running");
        masker.flush();
        assertThat(out).isEqualTo(in);

        say(" on http://localhost:3000");
        masker.flush();
        assertThat(out).isEqualTo(in);
    }

    @Test
    void aSecretThatIsCutShortIsMaskedOnceMostOfItIsThere() {
        begin();
        say("a " + SECRET.substring(0, 20));
        send(end(2), prompt(3, "s"));
        say("b " + SECRET.substring(0, 7));
        masker.finish();

        assertThat(texts(out)).containsExactly("a ***", "go", "b sk-made");
    }

    @Test
    void streamsThatTakeTurnsAreMaskedEachByItself() {
        List<Stream> streams = List.of(Stream.MESSAGE_WITH_ID, Stream.THOUGHT_WITH_ID, Stream.META, Stream.BASE64);
        begin();
        send(prompt(3, "other"));
        for (String piece : ("is " + SECRET + ".").split("(?<=\\G.{3})", -1)) {
            streams.forEach(stream -> send(stream.chunk.apply(piece)));
            send(words("other", "agent_message_chunk", "m", piece), prompt(4, "third"), end(4));
            masker.flush();
        }

        List<Traffic> own = out.stream()
                .filter(each -> !each.text().matches(".*(other|third|\"id\":4).*"))
                .toList();
        assertThat(texts(own)).hasSize(4).containsOnly("is ***.");
        assertThat(out.toString()).doesNotContain("sk-", "706");
    }

    @Test
    void aMessageThatGoesOnAfterAToolCallLosesTheRestOfItsSecret() {
        begin();
        say("is sk-mad");
        send(update("s", "tool_call", Json.object("toolCallId", "a")));
        masker.flush();
        say(SECRET.substring(6) + ".");

        assertThat(texts(out)).containsExactly("is sk-mad", "***.");
    }

    @Test
    void aMaskerThatTakesOverNeitherRepeatsNorShowsWhatWaited() {
        begin();
        for (String piece : List.of("is gh", "p_0123")) {
            say(piece);
            masker.flush();
        }
        StreamMasker next = new StreamMasker(known, out::add);
        next.goOnFrom(masker);
        next.accept(Stream.MESSAGE.chunk.apply(LONG_KEY.substring(8) + "."));

        assertThat(texts(out)).containsExactly("is gh***.");
    }

    @Test
    void aFloodBehindAHeldChunkIsNotKeptInMemory() {
        begin();
        say("tests");
        for (int i = 0; i < 5000; i++) {
            send(Stream.META.chunk.apply("x\n"));
        }

        assertThat(out.size()).isGreaterThan(3900);
    }

    @Test
    void withNoSecretInThemAnyRecordsAndStallsGiveTheSameSession() {
        List<String> pieces = List.of("s", "k", "-made", "sk-m", " ", "é", "g", "hp_0", "x://", "a:b", "/", "ssh", "");
        Random random = new Random(1);
        for (int round = 0; round < 1500; round++) {
            begin();
            int turn = 2;
            for (int step = 0; step < 25; step++) {
                String id = String.valueOf("abcde".charAt(random.nextInt(5)));
                switch (random.nextInt(12)) {
                    case 0 ->
                        send(update("s", "tool_call_update", Json.object("toolCallId", id, "status", "completed")));
                    case 1 -> send(update("s", "usage_update", Json.object("used", step, "size", 100)));
                    case 2 -> send(end(turn), prompt(++turn, "s"));
                    case 3 -> send(update("s", "terminal_update", Json.object("terminalId", "d", "output", Json.NULL)));
                    case 4, 5, 6 -> masker.flush();
                    default -> {
                        Stream stream = Stream.values()[random.nextInt(Stream.values().length)];
                        // A tool's chunks stay apart in the state, so one that is cut in two would differ.
                        send((stream == Stream.TOOL ? Stream.MESSAGE : stream)
                                .chunk.apply(pieces.get(random.nextInt(pieces.size()))));
                    }
                }
            }
            send(end(turn));

            assertThat(state(out).entries())
                    .as("round %d", round)
                    .containsExactlyElementsOf(state(in).entries());
            assertThat(state(out)).isEqualTo(state(in));
        }
    }
}
