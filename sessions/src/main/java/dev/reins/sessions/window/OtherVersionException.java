package dev.reins.sessions.window;

import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.failure.AcpException;
import dev.reins.store.live.LiveEntry;

/** A live session's owner is a Reins whose protocol this one does not speak. Its journal can be followed all the same. */
public final class OtherVersionException extends AcpException {
    private static final long serialVersionUID = 1;

    private final String sessionId;

    OtherVersionException(LiveEntry live) {
        super(
                "The session " + live.label() + " is held by Reins "
                        + live.owner().version() + ", and this is " + ReinsVersion.get()
                        + ". It goes on, and `reins logs`, `wait` and `stop` work. Anything else has to wait until it has ended.");
        sessionId = live.id();
    }

    public String sessionId() {
        return sessionId;
    }
}
