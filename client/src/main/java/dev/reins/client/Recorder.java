package dev.reins.client;

import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * Keeps traffic, with nothing dropped and nothing masked. Unlike a listener it is called in line, while the client
 * stands still, so it must hand slow work to another thread and must not call the client.
 */
public interface Recorder {
    /** Each record of the whole connection, in wire order. */
    default void connection(Traffic traffic) {}

    /**
     * A session has opened. The sink gets what {@link Playback} needs to rebuild it: the handshake, the session's and
     * its subagents' frames, local events, and the connection's stderr and noise.
     *
     * @return null to keep nothing of this session
     */
    default @Nullable Sink session(String sessionId, SessionSetup setup) {
        return null;
    }

    /** Keeps one session's traffic. */
    @FunctionalInterface
    interface Sink {
        /** The next record. */
        void add(Traffic traffic);

        /** The session has been closed, and nothing more will be added. */
        default void close() {}
    }
}
