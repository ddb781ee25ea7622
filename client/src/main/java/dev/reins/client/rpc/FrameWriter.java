package dev.reins.client.rpc;

import static java.util.Objects.requireNonNull;

import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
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

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    private final Condition drained = lock.newCondition();
    private final Deque<String> frames = new ArrayDeque<>();
    private long chars;
    private boolean claimed;
    private boolean stopped;
    private Transport.@Nullable Channel channel;
    private @Nullable Consumer<String> onJam;

    /** Starts writing. {@code jammed} is called, on a thread of its own, if the agent goes on asking but never reads. */
    void start(Transport.Channel opened, Consumer<String> jammed) {
        lock.lock();
        try {
            channel = opened;
            onJam = jammed;
        } finally {
            lock.unlock();
        }
        Thread.ofPlatform().name("reins-writer").daemon().start(() -> {
            while (awaitClaim()) {
                writeClaimed();
            }
        });
    }

    void add(String frame) {
        lock.lock();
        try {
            Consumer<String> jammed = onJam;
            if (chars > MAX_CHARS && jammed != null) {
                stop();
                Thread.ofPlatform()
                        .name("reins-jam")
                        .daemon()
                        .start(() -> jammed.accept("The agent stopped reading its input, and was stopped."));
            } else if (!stopped) {
                frames.add(frame);
                chars += frame.length();
                wakeWriter();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Takes the turn to write if nothing waits or is being written. After true, {@link #writeClaimed} must follow. */
    boolean claim() {
        lock.lock();
        try {
            boolean idle = channel != null && !claimed && frames.isEmpty();
            claimed |= idle;
            return idle;
        } finally {
            lock.unlock();
        }
    }

    private boolean awaitClaim() {
        lock.lock();
        try {
            while (!stopped && (claimed || frames.isEmpty())) {
                work.awaitUninterruptibly();
            }
            claimed = true;
            return !stopped;
        } finally {
            lock.unlock();
        }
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

    private @Nullable String next() {
        lock.lock();
        try {
            return frames.poll();
        } finally {
            lock.unlock();
        }
    }

    private void release(int written) {
        lock.lock();
        try {
            claimed = false;
            chars = Math.max(0, chars - written);
            drained.signalAll();
            wakeWriter();
        } finally {
            lock.unlock();
        }
    }

    private void wakeWriter() {
        if (!claimed && !frames.isEmpty()) {
            work.signal();
        }
    }

    void stop() {
        lock.lock();
        try {
            stopped = true;
            frames.clear();
            chars = 0;
            work.signal();
            drained.signalAll();
        } finally {
            lock.unlock();
        }
    }

    void awaitWritable() {
        await(WRITABLE_CHARS, Long.MAX_VALUE);
    }

    void awaitEmpty(Duration limit) {
        await(0, limit.toNanos());
    }

    private void await(long mostChars, long nanos) {
        lock.lock();
        try {
            for (long left = nanos; chars > mostChars && left > 0; ) {
                left = drained.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
    }
}
