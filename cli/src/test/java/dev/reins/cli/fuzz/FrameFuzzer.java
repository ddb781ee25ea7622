package dev.reins.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.framing.FrameAssembler;
import dev.reins.client.framing.JsonOutline;
import dev.reins.client.framing.LineSplitter;
import dev.reins.client.framing.ServerEvents;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.List;

/** From bytes to frames and JSON. How the bytes arrive changes nothing, and whatever is written can be read. */
public final class FrameFuzzer {
    static final List<String> WORDS = List.of(
            "{",
            "}",
            "[",
            "]",
            ":",
            ",",
            "\"",
            "\\",
            " ",
            "\n",
            "\r",
            "\r\n",
            "\n\n",
            "\uFEFF",
            "é",
            "森",
            "🦊",
            "\0",
            "{\"jsonrpc\":\"2.0\",",
            "\"id\":",
            "\"result\":",
            "\"method\":\"a/b\"",
            "{\"id\":1,\"result\":{}}",
            "1",
            "-0.5e999",
            "null",
            "\\ud83e",
            "\\udd8a",
            "\\n",
            "abcdefghijklmnop",
            "data:",
            "data: ",
            "event:");

    private FrameFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        FuzzInput fuzz = new FuzzInput(input);
        int limit = 4 + fuzz.below(200);
        byte[] bytes = fuzz.bytes(WORDS, 80);
        assertThat(read(fuzz.cut(bytes), limit)).isEqualTo(read(List.of(bytes), limit));
        assertThat(lines(List.of(bytes), 1 << 20)).allMatch(line -> line.lines().count() == 1);

        Json value = RecordMutator.value(fuzz, 3);
        String written = value.toString();
        assertThat(Json.parse(new String(written.getBytes(UTF_8), UTF_8))).isEqualTo(value);
        Json frame = Json.object("result", value, "id", 7);
        assertThat(Json.parse(JsonOutline.of(frame.toString())).get("id")).isEqualTo(Json.of(7));

        Json parsed = parsed(new String(bytes, UTF_8));
        assertThat(Json.parse(parsed.toString())).isEqualTo(parsed);
    }

    private static Json parsed(String text) {
        try {
            return Json.parse(text);
        } catch (IllegalArgumentException refused) {
            return Json.NULL;
        }
    }

    private static List<List<String>> read(List<byte[]> pieces, int limit) {
        List<String> log = new ArrayList<>();
        LineSplitter cutting = LineSplitter.cutting(limit, log::add);
        List<String> events = new ArrayList<>();
        FrameAssembler frames = new FrameAssembler(limit, events::add, (outline, size) -> events.add(size + outline));
        ServerEvents stream = new ServerEvents(frames, () -> events.add(":"));
        for (byte[] piece : pieces) {
            cutting.feed(piece, piece.length);
            stream.feed(piece, piece.length);
        }
        cutting.endLine();
        return List.of(lines(pieces, limit), log, events);
    }

    private static List<String> lines(List<byte[]> pieces, int limit) {
        List<String> seen = new ArrayList<>();
        LineSplitter splitter = LineSplitter.skipping(limit, seen::add, (outline, size) -> seen.add(size + outline));
        pieces.forEach(piece -> splitter.feed(piece, piece.length));
        splitter.endLine();
        return seen;
    }
}
