package dev.reins.sessions.share;

import dev.reins.sessions.Blocking;

/** The sharing of one live session, which stays its owner's. Any thread may use it. */
public interface Share extends AutoCloseable {
    /**
     * Starts to listen, under a new secret. It must not be listening already.
     *
     * @throws dev.reins.store.input.UsageException if that reach is unsafe or incomplete
     */
    @Blocking
    Invitation start(ShareAddress address);

    /** Sends the guests away, and ends their link for good. */
    @Blocking
    void stop();

    /** Stops, and starts no more. Its session does this as it closes. */
    @Override
    @Blocking
    void close();
}
