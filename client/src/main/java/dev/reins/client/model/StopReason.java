package dev.reins.client.model;

import org.jspecify.annotations.Nullable;

/** Why a turn ended, in the agent's word. */
public record StopReason(String value) {
    /** The agent finished. This is the only normal ending. */
    public static final StopReason END_TURN = new StopReason("end_turn");

    /** The model reached its limit of tokens. */
    public static final StopReason MAX_TOKENS = new StopReason("max_tokens");

    /** The agent reached its limit of requests to the model in one turn. */
    public static final StopReason MAX_TURN_REQUESTS = new StopReason("max_turn_requests");

    /** The model refused to go on. */
    public static final StopReason REFUSAL = new StopReason("refusal");

    /** The client or the agent cancelled the turn. */
    public static final StopReason CANCELLED = new StopReason("cancelled");

    /** The agent reported an error, or the connection ended. */
    public static final StopReason ERROR = new StopReason("error");

    /** A steer began a turn whose end the agent has no way to report. */
    public static final StopReason UNKNOWN = new StopReason("unknown");

    // Written out because the generated methods are linked on first use, which every turn would pay at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StopReason reason && value.equals(reason.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return value;
    }
}
