package dev.reins.client.rpc;

import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The frames that wait to be written, and the thread that writes them. It has a lock of its own. */
final class Outbox {
    private static final long ROOMY_CHARS = 16L << 20;
    private static final long MAX_CHARS = 512L << 20;

    private final Deque<String> frames = new ArrayDeque<>();
    private long chars;
    private boolean stopped;
    private @Nullable Consumer<String> onJam;

    /** Starts writing. {@code jammed} is called, on a thread of its own, if the agent goes on asking but never reads. */
    void start(Transport.Channel channel, Consumer<String> jammed) {
        synchronized (this) {
            onJam = jammed;
        }
        Thread.ofPlatform().name("reins-writer").daemon().start(() -> write(channel));
    }

    synchronized void add(String frame) {
        if (stopped) {
            return;
        }
        Consumer<String> jammed = onJam;
        if (chars > MAX_CHARS && jammed != null) {
            stop();
            Thread.ofPlatform()
                    .name("reins-jam")
                    .daemon()
                    .start(() -> jammed.accept("The agent stopped reading its input, and was stopped."));
            return;
        }
        frames.add(frame);
        chars += frame.length();
        notifyAll();
    }

    synchronized void stop() {
        stopped = true;
        frames.clear();
        chars = 0;
        notifyAll();
    }

    void awaitRoom() {
        await(ROOMY_CHARS, Long.MAX_VALUE);
    }

    void awaitEmpty(Duration limit) {
        await(0, limit.toNanos());
    }

    private synchronized void await(long mostChars, long nanos) {
        long start = System.nanoTime();
        try {
            for (long left = nanos; chars > mostChars && left > 0; left = nanos - (System.nanoTime() - start)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(Transport.Channel channel) {
        try {
            for (String frame = next(0); frame != null; frame = next(frame.length())) {
                channel.send(frame);
            }
        } catch (IOException | InterruptedException e) {
            // The transport knows why the connection ends, and its exit status says more than a broken pipe.
            stop();
            channel.close();
        }
    }

    private synchronized @Nullable String next(int written) throws InterruptedException {
        chars = Math.max(0, chars - written);
        notifyAll();
        while (frames.isEmpty() && !stopped) {
            wait();
        }
        return frames.poll();
    }
}
