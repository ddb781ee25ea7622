package dev.reins.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a turn went.
 *
 * @param text the agent's messages, with a blank line between two that no white space parts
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
        @Nullable String error) {}
