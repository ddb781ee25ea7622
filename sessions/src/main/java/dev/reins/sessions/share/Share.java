package dev.reins.sessions.share;

import dev.reins.sessions.host.SessionHost;

/** The sharing of one live session, which stays its owner's. Any thread may use it, and each call may block. */
public interface Share extends AutoCloseable {
    /** Makes the one share of a session. */
    @FunctionalInterface
    interface Maker {
        Share of(SessionHost host, String sessionId);
    }

    /**
     * Starts to listen, under a new secret. It must not be listening already.
     *
     * @throws dev.reins.store.input.UsageException if that reach is unsafe or incomplete
     */
    Invitation start(ShareAddress address);

    /** Sends the guests away, and ends their link for good. */
    void stop();

    /** Stops, and starts no more. Call it before the session is closed. */
    @Override
    void close();
}
