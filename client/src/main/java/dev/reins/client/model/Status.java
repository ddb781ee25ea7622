package dev.reins.client.model;

/** How far a tool call, a step of a plan or a compaction has come, in the agent's word. */
public record Status(String value) {
    /** It has not begun, or waits for permission. */
    public static final Status PENDING = new Status("pending");

    /** It is under way. */
    public static final Status IN_PROGRESS = new Status("in_progress");

    /** It has begun, and waits to go on. */
    public static final Status PAUSED = new Status("paused");

    /** It has succeeded. */
    public static final Status COMPLETED = new Status("completed");

    /** It has ended in an error. */
    public static final Status FAILED = new Status("failed");

    /** It was stopped. */
    public static final Status CANCELLED = new Status("cancelled");

    /** Whether the work is over: completed, failed or cancelled. */
    public boolean isFinal() {
        return value.equals(COMPLETED.value) || value.equals(FAILED.value) || value.equals(CANCELLED.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
