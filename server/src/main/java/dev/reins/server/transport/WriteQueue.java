package dev.reins.server.transport;

import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.PeerConnection.MessageSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Queues the messages that one stream has yet to write. Any thread adds to it without waiting, and one at a time drains
 * it. Its lock guards the queue, and is not held during a write.
 */
final class WriteQueue {
    private static final long MAX_BYTES = 32 << 20;

    /** A message counts as no more than this, so that one huge message does not drop everybody. */
    private static final int MAX_WEIGHT = 8 << 20;

    private static final int BATCH_BYTES = 64 << 10;

    /** In a stream, waking a thread for each peer and each chunk would cost several times what writing them does. */
    private static final long GATHER_MILLIS = 10;

    private static final int QUIET_ROUNDS = 10;

    private static final long SLOWEST_BYTES_PER_MILLI = 64;

    /** A socket or a response. Each future completes when the system has taken the bytes. */
    interface MessageSink {
        CompletableFuture<?> write(List<byte[]> messages);

        CompletableFuture<?> keepAlive();
    }

    private final PeerTimeouts timeouts;

    /** Each a {@code byte[]} or a {@link MessageSource}. */
    private final Deque<Object> queue = new ArrayDeque<>();

    private volatile long backlog;
    private @Nullable CompletableFuture<?> writing;

    /** The latest message was part of a stream, so the next of its kind may wait for the writer to look. */
    private boolean streaming;

    private boolean urgent;
    private boolean finished;
    private boolean abandoned;
    private boolean overflowed;

    WriteQueue(PeerTimeouts timeouts) {
        this.timeouts = timeouts;
    }

    synchronized void add(EncodedMessage message) {
        if (backlog > MAX_BYTES) {
            overflowed = true;
            abandon();
        } else if (!finished) {
            queue.add(message.bytes());
            backlog += Math.min(message.bytes().length, MAX_WEIGHT);
            if (!streaming || !message.isStreamed() || backlog >= BATCH_BYTES) {
                wakeWriter();
            }
            streaming = message.isStreamed();
        }
    }

    synchronized void add(MessageSource source) {
        if (!finished) {
            queue.add(source);
            wakeWriter();
        }
    }

    private void wakeWriter() {
        if (!urgent) {
            urgent = true;
            notifyAll();
        }
    }

    long backlog() {
        return backlog;
    }

    /** Takes no more, and lets the draining end when all is written. */
    synchronized void finish() {
        finished = true;
        notifyAll();
    }

    /** Drops what waits, and ends the draining now. */
    synchronized void abandon() {
        abandoned = true;
        queue.clear();
        backlog = 0;
        if (writing != null) {
            writing.cancel(false);
        }
        finish();
    }

    /**
     * Writes until it is finished.
     *
     * @throws PeerStalledException if the peer does not keep up
     * @throws IOException if the stream has ended
     */
    void drainTo(MessageSink sink) throws IOException {
        WriteBatch batch = new WriteBatch(sink);
        try {
            while (awaitWork()) {
                Object next = poll();
                if (next == null) {
                    await(sink.keepAlive(), 0);
                }
                for (; next != null; next = poll()) {
                    if (next instanceof MessageSource source) {
                        source.writeTo(message -> batch.add(message.bytes()));
                    } else {
                        batch.add((byte[]) next);
                    }
                }
                batch.write();
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private synchronized boolean awaitWork() throws IOException {
        long deadline = System.nanoTime() + timeouts.keepAlive().toNanos();
        try {
            for (int round = 0; streaming && !urgent && !finished && (round == 0 || queue.isEmpty()); round++) {
                TimeUnit.MILLISECONDS.timedWait(this, GATHER_MILLIS);
                streaming &= round < QUIET_ROUNDS || !queue.isEmpty();
            }
            while (queue.isEmpty() && !finished && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        requireOpen();
        return !finished || !queue.isEmpty();
    }

    private synchronized @Nullable Object poll() {
        Object next = queue.poll();
        urgent &= !queue.isEmpty();
        if (next instanceof byte[] bytes) {
            backlog -= Math.min(bytes.length, MAX_WEIGHT);
        }
        return next;
    }

    private void await(CompletableFuture<?> write, long bytes) throws IOException {
        synchronized (this) {
            requireOpen();
            writing = write;
        }
        try {
            write.get(timeouts.stall().toMillis() + bytes / SLOWEST_BYTES_PER_MILLI, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new PeerStalledException("it stopped reading");
        } catch (ExecutionException | CancellationException | InterruptedException e) {
            requireOpen();
            throw e.getCause() instanceof PeerStalledException stalled ? stalled : new IOException(e);
        }
    }

    private synchronized void requireOpen() throws IOException {
        if (abandoned) {
            throw overflowed
                    ? new PeerStalledException("it fell more than " + (MAX_BYTES >> 20) + " MiB behind")
                    : new IOException("The connection has ended");
        }
    }

    /** Gathers small messages into one write. */
    private final class WriteBatch {
        private final MessageSink sink;
        private final List<byte[]> messages = new ArrayList<>();
        private long bytes;

        WriteBatch(MessageSink sink) {
            this.sink = sink;
        }

        void add(byte[] message) {
            messages.add(message);
            bytes += message.length;
            if (bytes >= BATCH_BYTES) {
                write();
            }
        }

        void write() {
            try {
                if (!messages.isEmpty()) {
                    await(sink.write(messages), bytes);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            messages.clear();
            bytes = 0;
        }
    }

    /** Thrown when a peer is still connected, but too slow to keep. The message says why. */
    static final class PeerStalledException extends IOException {
        private static final long serialVersionUID = 1L;

        PeerStalledException(String why) {
            super(why);
        }
    }
}
