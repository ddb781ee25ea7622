package dev.reins.sessions.plan;

/** The session that a {@link SessionRequest} names. */
public sealed interface SessionRef {
    record Fresh() implements SessionRef {}

    record Latest() implements SessionRef {}

    /** A saved session, or else one in the agent's own list. */
    record ById(String id) implements SessionRef {}

    /**
     * A saved session as it was just before one of its turns. Only a copy can go on from there.
     *
     * @param keepsFiles whether the files still have the later turns' changes, so that the copy has to keep their snapshots
     */
    record BeforeTurn(String id, int turn, boolean keepsFiles) implements SessionRef {}

    /** A session that the agent knows by this id, listed or not. */
    record OfAgent(String id) implements SessionRef {}
}
