package dev.reins.terminal.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.FrameDescriber;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.TrafficParser;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.EventLoop;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InspectorTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    private final FrameLog log = new FrameLog(1000, Long.MAX_VALUE);
    private final FrameDescriber framer = new FrameDescriber();
    private final List<String> copied = new ArrayList<>();
    private final Inspector inspector = new Inspector(
            new InspectedLog("test", log, true, () -> Line.EMPTY, () -> Line.EMPTY),
            new EventLoop(_ -> {}),
            copied::add,
            () -> {});

    @BeforeEach
    void converse() {
        Json prompt = Json.object(
                "jsonrpc", "2.0", "id", 1, "method", "session/prompt", "params", Json.object("sessionId", "s"));
        log.add(framer.next(new Traffic(NOW, Traffic.Source.CLIENT, prompt.toString(), prompt)));
        for (int i = 0; i < 50; i++) {
            say(Json.object("type", "text", "text", i == 20 ? "x".repeat(100_000) + " Needle" : "chunk " + i));
        }
        say(Json.of("bare"));
        hear("\033[2Jnoise");
        hear("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"stopReason\":\"end_turn\"}}");
    }

    private void hear(String line) {
        TrafficParser.fromAgent(NOW.plusMillis(1500), line).forEach(traffic -> log.add(framer.next(traffic)));
    }

    private void say(Json content) {
        Json update = Json.object("sessionUpdate", "agent_message_chunk", "content", content);
        hear(Json.object(
                        "jsonrpc",
                        "2.0",
                        "method",
                        "session/update",
                        "params",
                        Json.object("sessionId", "s", "update", update))
                .toString());
    }

    private static Input input(String key) {
        return key.startsWith("<") ? new Input.Key(key.substring(1)) : new Input.Chars(key);
    }

    /** A key's name starts with {@code <}. Gives the screen once the work that the keys caused is done. */
    private String press(String... keys) {
        for (String key : keys) {
            settled();
            inspector.press(input(key));
        }
        return settled();
    }

    private String settled() {
        String screen;
        do {
            screen = inspector.view(100, 24).rows().stream().map(Line::text).collect(Collectors.joining("\n"));
        } while (inspector.isScanning());
        return screen;
    }

    private static String selected(String screen) {
        return screen.lines().filter(row -> row.startsWith("▌")).findFirst().orElse("");
    }

    @Test
    void itFollowsNewFramesUntilTheUserMovesAndAgainAfterEnd() {
        assertThat(selected(press())).contains("54", "end_turn", "1.50 s");
        press("<up");
        hear("later");
        assertThat(selected(press())).contains("␛[2Jnoise");
        press("<end");
        hear("latest");
        assertThat(selected(press())).contains("latest");
    }

    @Test
    void aResponseLeadsToItsRequestAndProblemsAreFoundAndExplained() {
        assertThat(selected(press("p"))).contains("req session/prompt #1");
        assertThat(selected(press("!"))).contains("! content is a bare string");
        assertThat(selected(press("!"))).contains("noise");
    }

    @Test
    void aSearchShowsItsMatchDeepInsideAFrameAndCopyingTakesTheWholeFrame() {
        assertThat(press("/needle", "<enter")).contains("Needle", "22 of 54");
        assertThat(press("<enter", "<home")).doesNotContain("Needle");
        assertThat(press("<end", "c")).contains("Needle", "100% of");
        assertThat(copied).singleElement().asString().contains("x".repeat(100_000) + " Needle");
        assertThat(press("/nowhere")).contains("No frame has that text");
    }

    @Test
    void aFilterNarrowsAsItIsTypedAndEscBringsTheOldOneBack() {
        assertThat(press("f-method:chunk", "<enter")).contains("3 in 54", "filter -method:chunk");
        assertThat(press("f", " from:agent kind:noise,err")).contains("1 in 54");
        assertThat(press("<esc")).contains("3 in 54");
        assertThat(press("f", " kind:x", "<enter")).contains("kind: takes request");
        assertThat(press("<ctrl+u", "\"CHUNK 4\" -49", "<enter")).contains("10 in 54");
        assertThat(press("F")).contains("54 frames");
    }

    @Test
    void framesThatWereDroppedAreOwnedUpTo() {
        press("<home");
        for (int i = 0; i < 947; i++) {
            hear("line " + i);
        }
        assertThat(press()).contains("the first 101 frames are no longer kept", "▌ 102");
    }

    @Test
    void afterAnyKeysTheViewFitsAnyWindow() {
        Random random = new Random(3);
        List<String> keys = List.of(
                "<up",
                "<down",
                "<left",
                "<right",
                "<pageup",
                "<pagedown",
                "<home",
                "<end",
                "<enter",
                "<enter",
                "<backspace",
                "<esc",
                "/",
                "f",
                "F",
                "x",
                "n",
                "N",
                "p",
                "!",
                "v",
                "?");
        for (int i = 0; i < 2000; i++) {
            inspector.press(input(keys.get(random.nextInt(keys.size()))));
            int width = 1 + random.nextInt(random.nextBoolean() ? 12 : 200);
            int height = 3 + random.nextInt(random.nextBoolean() ? 6 : 50);
            View view = inspector.view(width, height);

            assertThat(view.rows()).as("%d by %d", width, height).hasSizeLessThanOrEqualTo(height);
            assertThat(view.rows()).allMatch(row -> row.width() <= width);
        }
    }
}
