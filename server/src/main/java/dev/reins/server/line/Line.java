package dev.reins.server.line;

import dev.reins.client.transport.Transport;
import java.util.function.Consumer;

/** The way to one peer. Any thread may use it, and no method waits or calls the line's {@link Party}. */
public interface Line {
    /** The largest message that a peer may send, in bytes. */
    int MAX_MESSAGE_BYTES = Math.min(64 << 20, Transport.MAX_FRAME_BYTES);

    /** Queues a message. A peer that is too far behind is dropped instead. */
    void send(Message message);

    /** Queues messages that are made only as fast as the peer takes them. */
    void send(Series series);

    /** How many bytes wait to be written. */
    long backlog();

    /** Ends the line, after what is queued. */
    void close(Closing why, String reason);

    /** Any number of messages. */
    @FunctionalInterface
    interface Series {
        /** Runs on the line's own thread. {@code out} blocks, and throws an unchecked exception once the peer is gone. */
        void writeTo(Consumer<Message> out);
    }
}
