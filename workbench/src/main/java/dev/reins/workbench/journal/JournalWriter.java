package dev.reins.workbench.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.workbench.masking.ChunkMasker;
import dev.reins.workbench.masking.Masker;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Masks records and appends them to a file, on a thread of its own. A record reaches the system within 100 ms.
 *
 * <p>Its lock guards the backlog. Only a disk that is {@link #MAX_BACKLOG_CHARS} characters behind makes {@link #add}
 * wait, since the other choice would be to lose a part of the conversation. After a failure it reports once and drops
 * the rest.
 */
public final class JournalWriter implements Recorder.Sink, AutoCloseable {
    private static final long GATHER_MILLIS = 20;
    private static final int BATCH_CHARS = 64 << 10;

    /** Less in a small heap, since a record waits in its parsed form, which takes several times its text. */
    private static final int MAX_BACKLOG_CHARS = Math.min(4 << 20, Transport.MAX_FRAME_BYTES / 16);

    /** Where the records go. It is called on the writer's thread. */
    public interface Target {
        OutputStream open() throws IOException;

        /** Writes what comes before the records. */
        void begin(Pen pen) throws IOException;

        /** Sees each record as it was written. */
        default void written(Traffic traffic) {}

        /** The file is closed, after the last record or the first failure. */
        void ended(@Nullable IOException failure);
    }

    /** Writes lines, and masks none. */
    public static final class Pen {
        private final Target target;
        private final OutputStream out;

        private Pen(Target target, OutputStream out) {
            this.target = target;
            this.out = out;
        }

        /** Parts a torn line from the next. */
        public void endLine() throws IOException {
            out.write('\n');
        }

        /** Writes the line that names the format, with more fields, and gives that line. */
        public Json header(Instant now, Json fields) throws IOException {
            String line = Lines.header(now, fields);
            out.write(line.getBytes(UTF_8));
            out.flush();
            return Json.parse(line);
        }

        public void record(Traffic traffic) throws IOException {
            Lines.write(traffic, out);
            target.written(traffic);
        }
    }

    private final ChunkMasker masker;
    private final CountDownLatch ended = new CountDownLatch(1);
    private List<Traffic> backlog = new ArrayList<>();
    private long backlogChars;
    private long added;
    private long awaited;
    private long taken;
    private long written;
    private boolean closed;

    private JournalWriter(Masker masker) {
        this.masker = new ChunkMasker(masker);
    }

    public static JournalWriter start(Target target, Masker masker) {
        JournalWriter writer = new JournalWriter(masker);
        Thread.ofPlatform().name("reins-journal").daemon().start(() -> writer.run(target));
        return writer;
    }

    @Override
    public synchronized void add(Traffic traffic) {
        try {
            while (backlogChars > MAX_BACKLOG_CHARS && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!closed) {
            backlog.add(traffic);
            added++;
            backlogChars += traffic.text().length();
            if (backlog.size() == 1 || backlogChars >= BATCH_CHARS) {
                notifyAll();
            }
        }
    }

    /** Waits until the records so far are in the file, or for two seconds at most. */
    public synchronized void flush() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
        long wanted = added;
        awaited = wanted;
        notifyAll();
        try {
            while (written < wanted && !closed && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Takes no more records, and returns at once. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Closes, and waits until all is written. */
    public void finish() {
        close();
        try {
            ended.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Target target) {
        try {
            IOException failure = write(target);
            close();
            target.ended(failure);
        } finally {
            close();
            ended.countDown();
        }
    }

    private @Nullable IOException write(Target target) {
        try (OutputStream out = new BufferedOutputStream(target.open(), 2 * BATCH_CHARS)) {
            Pen pen = new Pen(target, out);
            target.begin(pen);
            for (List<Traffic> batch = take(); !batch.isEmpty(); batch = take()) {
                for (Traffic traffic : batch) {
                    pen.record(masker.traffic(traffic));
                }
                out.flush();
            }
            return null;
        } catch (IOException e) {
            return e;
        } catch (InterruptedException e) {
            return new InterruptedIOException();
        }
    }

    /** The next records; none once it is closed and all are written. */
    private synchronized List<Traffic> take() throws InterruptedException {
        written = taken;
        notifyAll();
        while (backlog.isEmpty() && !closed) {
            wait();
        }
        if (backlogChars < BATCH_CHARS && awaited <= taken && !closed) {
            TimeUnit.MILLISECONDS.timedWait(this, GATHER_MILLIS);
        }
        taken = added;
        List<Traffic> batch = backlog;
        backlog = new ArrayList<>();
        backlogChars = 0;
        notifyAll();
        return batch;
    }
}
