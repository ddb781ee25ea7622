package dev.reins.server.access;

/** The rights of the caller of a request that {@link AccessFilter} has accepted. */
public sealed interface Access {
    /** Has the hub's token, or a browser token that was given for it, and may do everything. */
    record OwnerAccess() implements Access {}

    /**
     * Came by a link from {@code /share}.
     *
     * @param session our id of the one session that the link opens
     */
    record GuestAccess(String session) implements Access {}

    default boolean isOwner() {
        return this instanceof OwnerAccess;
    }

    default boolean reaches(String sessionId) {
        return switch (this) {
            case OwnerAccess _ -> true;
            case GuestAccess guest -> guest.session().equals(sessionId);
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
