package dev.reins.client.rpc;

import dev.reins.client.conventions.FrameKind;
import dev.reins.client.framing.Outline;
import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A line from the agent, read as JSON.
 *
 * @param json absent if the line is not JSON; only its top level if there is an excess
 * @param excess why the frame has to be skipped, in words that follow "it is"
 */
record Frame(String text, Json json, @Nullable String excess) {
    /** Window titles and colours, which a program that also has a terminal interface may print with no line break. */
    private static final String LEADING_ESCAPES = "^(?:\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)|\\e\\[[0-?]*+[ -/]*+[@-~])++";

    static Frame read(String line, int maxDepth) {
        String text = (line.startsWith("\033") ? line.replaceFirst(LEADING_ESCAPES, "") : line).strip();
        if (!text.startsWith("{") && !text.startsWith("[")) {
            return new Frame(line, Json.ABSENT, null);
        }
        try {
            return new Frame(text, Json.parse(text, maxDepth), null);
        } catch (IllegalArgumentException e) {
            return depthOf(text) > maxDepth
                    ? new Frame(line, outlineOf(text), "nested more than 1,000 deep")
                    : new Frame(line, Json.ABSENT, null);
        } catch (OutOfMemoryError e) {
            // Many small values take forty times their text. All that was made of them is garbage now.
            return new Frame(line, outlineOf(text), "more than the JVM's heap can hold");
        }
    }

    private static Json outlineOf(String text) {
        try {
            return Json.parse(Outline.of(text));
        } catch (IllegalArgumentException e) {
            return Json.ABSENT;
        }
    }

    private static int depthOf(String text) {
        int depth = 0;
        int deepest = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                i++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && (c == '{' || c == '[')) {
                deepest = Math.max(deepest, ++depth);
            } else if (!quoted && (c == '}' || c == ']')) {
                depth--;
            }
        }
        return deepest;
    }

    boolean isBatch() {
        return json.isArray() && json.items().stream().anyMatch(item -> FrameKind.of(item) != FrameKind.NOISE);
    }
}
