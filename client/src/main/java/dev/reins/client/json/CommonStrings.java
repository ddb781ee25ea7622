package dev.reins.client.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The strings of a streamed chunk, which is nearly every frame. The parser gives these constants in place of copies, so
 * they take no memory, know their hash, and equal a literal by identity. Nothing but speed depends on the list.
 */
final class CommonStrings {
    private static final String[] ALL = {
        "jsonrpc",
        "2.0",
        "id",
        "method",
        "params",
        "session/update",
        "sessionId",
        "update",
        "sessionUpdate",
        "agent_message_chunk",
        "agent_thought_chunk",
        "messageId",
        "content",
        "type",
        "text"
    };

    private static final String[][] BY_INITIAL = byInitial();

    private CommonStrings() {}

    private static String[][] byInitial() {
        String[][] table = new String[128][0];
        for (String common : ALL) {
            String[] others = table[common.charAt(0)];
            String[] more = Arrays.copyOf(others, others.length + 1);
            more[others.length] = common;
            table[common.charAt(0)] = more;
        }
        return table;
    }

    /** The one that stands at this place in the text and is closed by a quote, if any. */
    static @Nullable String at(String text, int from) {
        if (from >= text.length() || text.charAt(from) >= BY_INITIAL.length) {
            return null;
        }
        for (String common : BY_INITIAL[text.charAt(from)]) {
            int end = from + common.length();
            if (end < text.length() && text.charAt(end) == '"' && text.startsWith(common, from)) {
                return common;
            }
        }
        return null;
    }
}
