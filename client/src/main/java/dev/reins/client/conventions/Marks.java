package dev.reins.client.conventions;

import dev.reins.client.model.Entry;
import dev.reins.client.model.StopReason;
import org.jspecify.annotations.Nullable;

/**
 * The notices that a timeline makes by itself, to keep in the conversation how a turn was stopped and what a form was answered.
 * Their ids tell them from other notices, so no agent can forge one.
 */
public final class Marks {
    public static final String CANCELLED = "The turn was cancelled.";

    private static final String STOP = "notice#stop";
    private static final String ANSWER = "notice#answer";

    private Marks() {}

    /** Null for a turn that went well, or that failed and has a notice for that. */
    public static Entry.@Nullable Notice stop(int turn, StopReason reason) {
        String title = switch (reason.value()) {
            case "end_turn", "error", "unknown" -> null;
            case "cancelled" -> CANCELLED;
            case "max_tokens" -> "Stopped early: the model reached its token limit.";
            case "max_turn_requests" -> "Stopped early: the turn reached its request limit.";
            case "refusal" -> "Stopped early: the agent refused to go on.";
            default -> "Stopped early: " + reason.value() + ".";
        };
        return title == null ? null : new Entry.Notice(STOP + turn, "info", title, null);
    }

    /** The first line of {@code outcome} says what became of the question, and the others what was filled in. */
    public static Entry.Notice answer(int number, String question, String outcome) {
        return new Entry.Notice(ANSWER + number, "info", question, outcome);
    }

    public static boolean isStop(Entry entry) {
        return entry.id().startsWith(STOP);
    }

    public static boolean isAnswer(Entry entry) {
        return entry.id().startsWith(ANSWER);
    }

    public static boolean isMark(Entry entry) {
        return isStop(entry) || isAnswer(entry);
    }

    /** The words that follow "answered" for a decision's window, with a space in front; none if it has no window. */
    public static String where(@Nullable String window) {
        return switch (window) {
            case null -> "";
            case "chat" -> " in the chat";
            case "page" -> " on the page";
            case "guest" -> " by a guest";
            default -> (window.startsWith("peer ") || window.startsWith("guest ") ? " by " : " in ") + window;
        };
    }
}
