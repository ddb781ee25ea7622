package dev.reins.client.transport;

import dev.reins.client.framing.LineSplitter;
import dev.reins.client.process.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * Reads one stream into lines, on the thread that calls {@link #run}.
 *
 * <p>A read on a pipe cannot be interrupted, and whoever inherited the other end can keep it open, or keep writing, for
 * good. So the end is not left to the stream: after {@link #endExpected} only what is already in it is read, and a read
 * that stays blocked is abandoned. The lock guards the hand-over of the splitter, and is never held during a delivery.
 */
final class LineReader {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int MAX_LOG_LINE_BYTES = 16 << 10;
    private static final Duration QUIET = Duration.ofSeconds(1);
    private static final Duration READING_ON = Duration.ofSeconds(3);
    private static final Duration CHECK = Duration.ofMillis(25);

    /** Counted in checks, not by the clock, so that a pause of the whole JVM does not look like an empty pipe. */
    private static final int CHECKS_BEFORE_ABANDONING = 20;

    private final InputStream in;
    private final LineSplitter splitter;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean endExpected;
    private boolean reading;
    private boolean abandoned;
    private long reads;

    private LineReader(InputStream in, LineSplitter splitter) {
        this.in = in;
        this.splitter = splitter;
    }

    static LineReader frames(InputStream in, Transport.Receiver receiver) {
        return new LineReader(
                in, LineSplitter.skipping(Transport.MAX_FRAME_BYTES, receiver::frame, receiver::oversized));
    }

    static LineReader log(InputStream in, Transport.Receiver receiver) {
        return new LineReader(in, LineSplitter.cutting(MAX_LOG_LINE_BYTES, receiver::stderr));
    }

    void run() {
        try {
            byte[] buffer = new byte[BUFFER_BYTES];
            int count = 0;
            while (count >= 0 && !endExpected) {
                count = pass(buffer, buffer.length);
            }
            for (int left = count < 0 ? 0 : available(); count >= 0 && left > 0; left -= count) {
                count = pass(buffer, Math.min(left, buffer.length));
            }
            if (stopReading()) {
                splitter.endLine();
            }
        } finally {
            ended.countDown();
        }
    }

    /**
     * As {@link #run}, for a child's pipe. When a child exits, the JDK takes the stream's lock and copies the pipe to
     * memory for as long as data comes, which a grandchild can make endless. Holding the lock keeps it out.
     */
    void runOnPipe() {
        synchronized (in) {
            run();
            LineWriter.closeQuietly(in);
        }
    }

    /** Reads once and delivers. Returns how many bytes came, or -1 at the end; a broken stream has ended too. */
    private int pass(byte[] buffer, int length) {
        startReading();
        int count;
        try {
            count = in.read(buffer, 0, length);
        } catch (IOException e) {
            count = -1;
        }
        if (!stopReading() || count < 0) {
            return -1;
        }
        splitter.feed(buffer, count);
        return count;
    }

    private int available() {
        try {
            return in.available();
        } catch (IOException e) {
            return 0;
        }
    }

    private synchronized void startReading() {
        reading = true;
        reads++;
    }

    /** Whether the splitter is still this thread's. */
    private synchronized boolean stopReading() {
        reading = false;
        return !abandoned;
    }

    /** The number of the read that is waiting for data, or -1. */
    private synchronized long waitingRead() {
        return reading ? reads : -1;
    }

    private synchronized boolean abandon(long read) {
        abandoned = waitingRead() == read;
        return abandoned;
    }

    /** Waits for the end, but no longer than a second in which nothing comes, or three seconds in all. */
    void readOn(Waits.Wait end) {
        long start = System.nanoTime();
        long quietSince = start;
        long read = waitingRead();
        while (!Waits.upTo(CHECK, end)) {
            long now = System.nanoTime();
            if (read < 0 || read != waitingRead()) {
                read = waitingRead();
                quietSince = now;
            }
            if (now - quietSince >= QUIET.toNanos() || now - start >= READING_ON.toNanos()) {
                return;
            }
        }
    }

    /** As {@link #readOn(Waits.Wait)}, for the end of the stream. */
    void readOn() {
        readOn(ended::await);
    }

    /** Says that all that matters has been written by now. */
    void expectEnd() {
        endExpected = true;
    }

    /** Returns when all that was written before {@link #expectEnd} has been delivered, however slow the receiver. Call once. */
    void finish() {
        expectEnd();
        long read = -1;
        int checks = 0;
        while (!Waits.upTo(CHECK, ended::await)) {
            if (read < 0 || read != waitingRead()) {
                read = waitingRead();
                checks = 0;
            } else if (++checks >= CHECKS_BEFORE_ABANDONING && abandon(read)) {
                splitter.endLine();
                return;
            }
        }
    }
}
