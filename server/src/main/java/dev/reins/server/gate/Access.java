package dev.reins.server.gate;

/** Who is behind a request that the gate has let in. */
public sealed interface Access {
    /** Has the hub's token, or a browser token that was given for it, and may do everything. */
    record Owner() implements Access {}

    /**
     * Came by a link from {@code /share}.
     *
     * @param session our id of the one session that the link opens
     */
    record Guest(String session) implements Access {}

    default boolean isOwner() {
        return this instanceof Owner;
    }

    default boolean reaches(String sessionId) {
        return switch (this) {
            case Owner _ -> true;
            case Guest guest -> guest.session().equals(sessionId);
        };
    }

    /** Throws an {@link HttpError} of 403 for a guest. */
    default void requireOwner() {
        if (!isOwner()) {
            throw new HttpError(403, "A shared link opens one session, and cannot do that.");
        }
    }

    /** Throws an {@link HttpError} of 403 for the guest of another session. */
    default void requireSession(String sessionId) {
        if (!reaches(sessionId)) {
            throw new HttpError(403, "A shared link opens one session, and this is another.");
        }
    }
}
