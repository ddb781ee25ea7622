package dev.reins.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** Writes frames as lines. One thread at a time sends, and any thread may close. */
final class LineWriter {
    private final OutputStream out;
    private final Runnable onBroken;
    private final AtomicBoolean open = new AtomicBoolean(true);
    private final CountDownLatch closed = new CountDownLatch(1);

    /** {@code onBroken} runs once, on a thread of its own, if a write fails before {@link #close}. */
    LineWriter(OutputStream out, Runnable onBroken) {
        this.out = out;
        this.onBroken = onBroken;
    }

    void send(String frame) throws IOException {
        if (!open.get()) {
            throw new IOException("The connection to the agent is closed");
        }
        // One write, so that closing cannot come between a frame and its line ending.
        byte[] text = frame.getBytes(UTF_8);
        byte[] line = Arrays.copyOf(text, text.length + 1);
        line[text.length] = '\n';
        try {
            out.write(line);
            out.flush();
        } catch (IOException e) {
            if (close()) {
                Threads.daemon("reins-agent-deaf", onBroken);
            }
            throw e;
        }
    }

    /** Returns at once, since closing a stream may wait behind a blocked write. Tells whether it was still open. */
    boolean close() {
        if (!open.getAndSet(false)) {
            return false;
        }
        Threads.daemon("reins-agent-stdin", () -> {
            closeQuietly(out);
            closed.countDown();
        });
        return true;
    }

    void awaitClosed(Duration limit) {
        Waits.upTo(limit, closed::await);
    }

    static void closeQuietly(Closeable stream) {
        try {
            stream.close();
        } catch (IOException ignored) {
            // The other side has gone, which is what closing was for.
        }
    }
}
