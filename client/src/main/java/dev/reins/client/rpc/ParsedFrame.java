package dev.reins.client.rpc;

import dev.reins.client.conventions.FrameKind;
import dev.reins.client.framing.JsonOutline;
import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A line from the agent, read as JSON.
 *
 * @param json absent if the line is not JSON; only its top level if there is an excess
 * @param excess why the frame has to be skipped, in words that follow "it is"
 */
record ParsedFrame(String text, Json json, @Nullable String excess) {
    /** Window titles and colours, which a program that also has a terminal interface may print with no line break. */
    private static final String LEADING_ESCAPES = "^(?:\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)|\\e\\[[0-?]*+[ -/]*+[@-~])++";

    /**
     * A parsed value or key takes up to about 128 bytes, so this many fill a quarter of the heap. More are refused
     * before they are parsed: when the heap runs out, the error may strike any thread, the journal's too.
     */
    private static final long MAX_VALUES = Runtime.getRuntime().maxMemory() / 4 / 128;

    private static final String TOO_LARGE = "more than the JVM's heap can hold";

    static ParsedFrame read(String line, int maxDepth) {
        String text = (line.startsWith("\033") ? line.replaceFirst(LEADING_ESCAPES, "") : line).strip();
        if (!text.startsWith("{") && !text.startsWith("[")) {
            return new ParsedFrame(line, Json.ABSENT, null);
        }
        if (text.length() > MAX_VALUES && Extent.of(text).values() > MAX_VALUES) {
            return skipped(line, text, TOO_LARGE);
        }
        try {
            return new ParsedFrame(text, Json.parse(text, maxDepth), null);
        } catch (IllegalArgumentException e) {
            return Extent.of(text).depth() > maxDepth
                    ? skipped(line, text, "nested more than 1,000 deep")
                    : new ParsedFrame(line, Json.ABSENT, null);
        } catch (OutOfMemoryError e) {
            // The heap was nearly full already. All that was made of the frame is garbage now.
            return skipped(line, text, TOO_LARGE);
        }
    }

    private static ParsedFrame skipped(String line, String text, String excess) {
        return new ParsedFrame(line, Json.parseOrAbsent(JsonOutline.of(text)), excess);
    }

    boolean isBatch() {
        return json.isArray() && json.items().stream().anyMatch(item -> FrameKind.of(item) != FrameKind.NOISE);
    }

    /** How deep JSON text nests, and about how many values and keys it has, found without parsing it. */
    record Extent(int depth, int values) {
        static Extent of(String text) {
            int depth = 0;
            int deepest = 0;
            int values = 1;
            for (int i = 0; i < text.length(); i++) {
                switch (text.charAt(i)) {
                    case '"' -> i = closingQuote(text, i);
                    case '{', '[' -> {
                        deepest = Math.max(deepest, ++depth);
                        values++;
                    }
                    case '}', ']' -> depth--;
                    case ',', ':' -> values++;
                    default -> {}
                }
            }
            return new Extent(deepest, values);
        }

        private static int closingQuote(String text, int opening) {
            for (int quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
                int backslashes = 0;
                while (text.charAt(quote - 1 - backslashes) == '\\') {
                    backslashes++;
                }
                if (backslashes % 2 == 0) {
                    return quote;
                }
            }
            return text.length();
        }
    }
}
