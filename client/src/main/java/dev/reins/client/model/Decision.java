package dev.reins.client.model;

/**
 * How a question was resolved.
 *
 * @param title what was asked
 * @param subject {@code permission}, {@code form} or {@code url}
 */
public record Decision(String questionId, String subject, String title, boolean granted, Decider by) {
    /** Who or what resolved a question. */
    public enum Decider {
        /** The approval mode. */
        POLICY,
        /** A permission that had just been granted covers it. */
        EARLIER_GRANT,
        PERSON,
        /** It needed a person and there was none, so the answer was no. */
        NOBODY,
        /** The turn was cancelled, or the session or the connection was closed. */
        CANCEL,
        TURN_END,
        /** The agent withdrew it. */
        AGENT
    }
}
