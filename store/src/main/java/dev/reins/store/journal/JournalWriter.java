package dev.reins.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.store.masking.LiveMasker;
import dev.reins.store.masking.Masker;
import dev.reins.store.masking.StreamMasker;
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
 * Masks records and appends them to a file, on a thread of its own. A record reaches the system within 100 ms, except
 * for the end of a streamed text that may be the start of a secret.
 *
 * <p>Its lock guards the backlog. Only a disk that is {@link #MAX_BACKLOG_CHARS} characters behind makes {@link #add}
 * wait, since the other choice would be to lose a part of the conversation. After a failure it reports once and drops
 * the rest.
 */
public final class JournalWriter implements Recorder.Sink, AutoCloseable {
    private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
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

    /** The writer's thread owns these two. The second is what the first has passed on, and is not written yet. */
    private final StreamMasker masker;

    private final List<Traffic> masked = new ArrayList<>();

    private final CountDownLatch ended = new CountDownLatch(1);
    private List<Traffic> backlog = new ArrayList<>();
    private long backlogChars;
    private long flushesAsked;
    private long flushesTaken;
    private long flushesDone;
    private boolean closed;

    private JournalWriter(Masker masker) {
        this.masker = new StreamMasker(masker, masked::add);
    }

    /** What the writer does next. With {@code flush} somebody waits for it, and {@code last} follows the close. */
    private record Batch(List<Traffic> records, boolean flush, boolean last) {}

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
            backlogChars += traffic.text().length();
            if (backlog.size() == 1 || backlogChars >= BATCH_CHARS) {
                notifyAll();
            }
        }
    }

    /** Waits until the records so far are in the file, or for two seconds at most. */
    public synchronized void flush() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
        long wanted = ++flushesAsked;
        notifyAll();
        try {
            while (flushesDone < wanted && !closed && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Flushes, and has another masker go on from where the file ends, so that the two neither repeat nor lose a text's waiting
     * end. No record may be added meanwhile.
     */
    public synchronized void handOver(LiveMasker other) {
        flush();
        if (flushesDone == flushesAsked && backlog.isEmpty() && !closed) {
            other.goOnFrom(masker);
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
            long due = 0;
            Batch batch;
            do {
                batch = take(due);
                for (Traffic traffic : batch.records()) {
                    masker.accept(traffic);
                }
                if (batch.last()) {
                    masker.finish();
                } else if (batch.flush()) {
                    masker.flush();
                }
                due = masker.tick(System.nanoTime());
                for (Traffic traffic : masked) {
                    pen.record(traffic);
                }
                masked.clear();
                out.flush();
            } while (!batch.last());
            return null;
        } catch (IOException e) {
            return e;
        } catch (InterruptedException e) {
            return new InterruptedIOException();
        }
    }

    /** The next records. It waits no longer than the nanoseconds after which the masker is {@code due}, unless they are 0. */
    private synchronized Batch take(long due) throws InterruptedException {
        flushesDone = flushesTaken;
        notifyAll();
        while (due == 0 && backlog.isEmpty() && flushesAsked == flushesTaken && !closed) {
            wait();
        }
        if (backlogChars < BATCH_CHARS && flushesAsked == flushesTaken && !closed) {
            TimeUnit.NANOSECONDS.timedWait(this, due == 0 ? GATHER_NANOS : Math.min(due, GATHER_NANOS));
        }
        Batch batch = new Batch(backlog, flushesAsked > flushesTaken, closed);
        flushesTaken = flushesAsked;
        backlog = new ArrayList<>();
        backlogChars = 0;
        notifyAll();
        return batch;
    }
}
