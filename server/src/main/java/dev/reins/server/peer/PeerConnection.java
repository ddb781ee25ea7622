package dev.reins.server.peer;

import dev.reins.client.transport.Transport;
import java.util.function.Consumer;

/**
 * The sending side of a connection to one peer. Any thread may use it, and no method waits or calls its
 * {@link PeerHandler}.
 */
public interface PeerConnection {
    /** The largest message that a peer may send, in bytes. */
    int MAX_MESSAGE_BYTES = Math.min(64 << 20, Transport.MAX_FRAME_BYTES);

    /** Queues a message. A peer that is too far behind is dropped instead. */
    void send(EncodedMessage message);

    /** Queues messages that are made only as fast as the peer takes them. */
    void send(MessageSource source);

    /** How many bytes wait to be written. */
    long backlog();

    /** Ends the connection, after what is queued. */
    void close(CloseReason why, String reason);

    /** Makes any number of messages on demand. */
    @FunctionalInterface
    interface MessageSource {
        /**
         * Runs on the connection's own thread. {@code out} blocks, and throws an unchecked exception once the peer is
         * gone.
         */
        void writeTo(Consumer<EncodedMessage> out);
    }
}
