package dev.reins.sessions.plan;

/** The session that a {@link SessionRequest} names. */
public sealed interface SessionRef {
    record Fresh() implements SessionRef {}

    record Latest() implements SessionRef {}

    /** A saved session, or else one in the agent's own list. */
    record ById(String id) implements SessionRef {}

    /** A session that the agent knows by this id, listed or not. */
    record OfAgent(String id) implements SessionRef {}
}
