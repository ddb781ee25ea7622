package dev.reins.client.rpc;

import static java.util.Objects.requireNonNull;

import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Queues outgoing frames, and writes them on a thread of its own. It has a lock of its own, which is not held
 * during a write.
 *
 * <p>Waking that thread costs more than a small write. So a caller that can afford to block may {@link #claim} the turn
 * to write, and take the next frame out itself.
 */
final class FrameWriter {
    private static final long WRITABLE_CHARS = 16L << 20;
    private static final long MAX_CHARS = 512L << 20;

    private final Deque<String> frames = new ArrayDeque<>();
    private long chars;

    /** How many threads wait for the queue to drain. With none, the end of a write wakes nobody needlessly. */
    private int draining;

    private boolean claimed;
    private boolean stopped;
    private Transport.@Nullable Channel channel;
    private @Nullable Consumer<String> onJam;

    /** Starts writing. {@code jammed} is called, on a thread of its own, if the agent goes on asking but never reads. */
    synchronized void start(Transport.Channel opened, Consumer<String> jammed) {
        channel = opened;
        onJam = jammed;
        Threads.daemon("reins-writer", () -> {
            while (awaitClaim()) {
                writeClaimed();
            }
        });
    }

    synchronized void add(String frame) {
        Consumer<String> jammed = onJam;
        if (chars > MAX_CHARS && jammed != null) {
            stop();
            Threads.daemon("reins-jam", () -> jammed.accept("The agent stopped reading its input, and was stopped."));
        } else if (!stopped) {
            frames.add(frame);
            chars += frame.length();
            if (!claimed) {
                notifyAll();
            }
        }
    }

    /** Takes the turn to write if nothing waits or is being written. After true, {@link #writeClaimed} must follow. */
    synchronized boolean claim() {
        boolean idle = channel != null && !claimed && frames.isEmpty();
        claimed |= idle;
        return idle;
    }

    private synchronized boolean awaitClaim() {
        while (!stopped && (claimed || frames.isEmpty())) {
            try {
                wait();
            } catch (InterruptedException e) {
                // Only stop() ends the writer.
            }
        }
        claimed = true;
        return !stopped;
    }

    /** Writes the next frame, if there is one, and gives the turn back. Blocks while the agent does not read. */
    void writeClaimed() {
        String frame = next();
        try {
            if (frame != null) {
                requireNonNull(channel).send(frame);
            }
        } catch (IOException e) {
            // The transport knows why the connection ends, and its exit status says more than a broken pipe.
            stop();
            requireNonNull(channel).close();
        } finally {
            release(frame == null ? 0 : frame.length());
        }
    }

    private synchronized @Nullable String next() {
        return frames.poll();
    }

    private synchronized void release(int written) {
        claimed = false;
        chars = Math.max(0, chars - written);
        if (draining > 0 || !frames.isEmpty()) {
            notifyAll();
        }
    }

    synchronized void stop() {
        stopped = true;
        frames.clear();
        chars = 0;
        notifyAll();
    }

    void awaitWritable() {
        await(WRITABLE_CHARS, Threads.FOREVER);
    }

    void awaitEmpty(Duration limit) {
        await(0, limit);
    }

    /** Only platform threads wait here, so on Java 21 the monitor keeps no carrier. */
    private synchronized void await(long mostChars, Duration limit) {
        draining++;
        Threads.await(this, () -> chars <= mostChars, limit);
        draining--;
    }
}
