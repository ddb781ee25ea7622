package dev.reins.client.model;

/**
 * A prompt on its way to the agent. This is apart from the session's {@link Activity}.
 *
 * @param id unique within the session
 */
public record Submission(long id, Prompt prompt, State state) {
    /** How far a prompt has come. */
    public enum State {
        /** It goes out when the prompts before it are done. */
        QUEUED,
        /** It was waiting, or was turned away, when a turn stopped or failed. It stays until the queue is resumed. */
        HELD,
        /** A steer that may or may not have arrived, or a prompt held for an edit. It goes out only if it is edited. */
        UNCONFIRMED,
        /** It has gone out, and the agent has yet to show that it has it. */
        SENT,
        /** The agent has taken it up. */
        ACCEPTED,
        /** It was refused or withdrawn, or the agent went away before showing that it had it. */
        FAILED
    }
}
