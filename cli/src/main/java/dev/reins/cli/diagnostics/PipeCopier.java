package dev.reins.cli.diagnostics;

import dev.reins.client.system.Threads;
import dev.reins.diagnostics.trace.PipeRecorder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Copies one pipe on a thread of its own. When either end closes, it closes the other, as if nothing stood between. */
final class PipeCopier {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final long CHECK_MILLIS = 50;
    private static final int CHECKS_BEFORE_ABANDONING = 20;

    /** More than any system lets a pipe hold. */
    private static final long MAX_LEFT_BYTES = 16 << 20;

    private final InputStream from;
    private final OutputStream to;
    private final PipeRecorder.AgentPipe pipe;
    private final PipeRecorder tap;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicLong copied = new AtomicLong();
    private volatile boolean writing;

    private PipeCopier(InputStream from, OutputStream to, PipeRecorder.AgentPipe pipe, PipeRecorder tap) {
        this.from = from;
        this.to = to;
        this.pipe = pipe;
        this.tap = tap;
    }

    static PipeCopier start(InputStream from, OutputStream to, PipeRecorder.AgentPipe pipe, PipeRecorder tap) {
        PipeCopier copier = new PipeCopier(from, to, pipe, tap);
        Threads.daemon("reins-copier", copier::run);
        return copier;
    }

    private void run() {
        byte[] buffer = new byte[BUFFER_BYTES];
        // At a child's exit the JDK takes this lock and closes the pipe, on which the child's children may have more to
        // say.
        synchronized (from) {
            try (from;
                    to) {
                for (int count; (count = from.read(buffer)) >= 0; ) {
                    writing = true;
                    tap.saw(pipe, buffer, count);
                    to.write(buffer, 0, count);
                    to.flush();
                    copied.addAndGet(count);
                    writing = false;
                }
                tap.closed(pipe);
            } catch (IOException readerLeft) {
                // Both ends are closed by now, which is how the writer learns of it.
            } finally {
                ended.countDown();
            }
        }
    }

    /**
     * Waits, after the writer's exit, until all that it wrote has been delivered, however slow the reader. A stray process that
     * holds the pipe open, or keeps it full, is not waited for.
     */
    void drain() throws InterruptedException {
        long start = copied.get();
        long seen = start;
        for (int checks = 0; checks < CHECKS_BEFORE_ABANDONING && seen - start < MAX_LEFT_BYTES; ) {
            if (ended.await(CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                return;
            }
            // Only a write that is held up stops the count, so a trickle of output ends the wait too.
            checks += writing ? 0 : 1;
            seen = copied.get();
        }
    }
}
