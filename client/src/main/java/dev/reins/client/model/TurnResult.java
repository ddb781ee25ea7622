package dev.reins.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a turn went.
 *
 * @param text the agent's messages, as {@link #separator} joins them
 * @param declined what the agent asked for and did not get
 * @param empty whether the agent showed nothing at all, which often hides an error; never so for a terminal-only agent
 * @param error what went wrong, if the stop reason is {@link StopReason#ERROR}
 */
public record TurnResult(
        StopReason stopReason,
        String text,
        @Nullable TokenUsage usage,
        List<Decision> declined,
        boolean empty,
        @Nullable String error) {

    /** What stands between two messages of one answer: a blank line, unless white space parts them already. */
    public static String separator(CharSequence before, CharSequence after) {
        boolean parted = before.isEmpty()
                || after.isEmpty()
                || Character.isWhitespace(before.charAt(before.length() - 1))
                || Character.isWhitespace(after.charAt(0));
        return parted ? "" : "\n\n";
    }
}
