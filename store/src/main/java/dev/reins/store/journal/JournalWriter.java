package dev.reins.store.journal;

import dev.reins.client.Recorder;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.store.masking.LiveMasker;
import dev.reins.store.masking.Masker;
import dev.reins.store.masking.StreamMasker;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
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
 * wait, since the other choice would be to lose a part of the conversation.
 */
public final class JournalWriter implements Recorder.Sink, AutoCloseable {
    private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int BATCH_CHARS = 64 << 10;

    /** Less in a small heap, since a record waits in its parsed form, which takes several times its text. */
    private static final int MAX_BACKLOG_CHARS = Math.min(4 << 20, Transport.MAX_FRAME_BYTES / 16);

    /** How much a target should gather before it writes. */
    public static final int BUFFER_BYTES = 2 * BATCH_CHARS;

    /** Where the masked records go. It is called on the writer's thread, and gets no more of them once it has thrown. */
    public interface JournalTarget {
        /** Writes what comes before the records. */
        void begin() throws IOException;

        void write(Traffic traffic) throws IOException;

        /**
         * Hands the records so far to the system.
         *
         * @param awaited whether somebody waits for it, as for the last one
         * @return the nanoseconds after which to call it again even if no record comes
         */
        long flush(boolean awaited) throws IOException;

        /** Closes the file, after the last record or the first failure. */
        void end(@Nullable IOException failure);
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
    private record RecordBatch(List<Traffic> records, boolean flush, boolean last) {}

    public static JournalWriter start(JournalTarget target, Masker masker) {
        JournalWriter writer = new JournalWriter(masker);
        Threads.daemon("reins-journal", () -> writer.run(target));
        return writer;
    }

    @Override
    public synchronized void add(Traffic traffic) {
        if (backlogChars > MAX_BACKLOG_CHARS) {
            Threads.await(this, () -> backlogChars <= MAX_BACKLOG_CHARS || closed, Threads.FOREVER);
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
        long wanted = ++flushesAsked;
        notifyAll();
        Threads.await(this, () -> flushesDone >= wanted || closed, Duration.ofSeconds(2));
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
        Threads.await(ended, Threads.FOREVER);
    }

    private void run(JournalTarget target) {
        IOException failure = new IOException("Reins has a fault");
        try {
            write(target);
            failure = null;
        } catch (IOException e) {
            failure = e;
        } catch (InterruptedException e) {
            failure = new InterruptedIOException();
        } finally {
            close();
            try {
                target.end(failure);
            } finally {
                ended.countDown();
            }
        }
    }

    private void write(JournalTarget target) throws IOException, InterruptedException {
        target.begin();
        long due = target.flush(false);
        RecordBatch batch;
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
            long held = masker.tick(System.nanoTime());
            for (Traffic traffic : masked) {
                target.write(traffic);
            }
            masked.clear();
            due = Math.min(target.flush(batch.flush() || batch.last()), held == 0 ? Long.MAX_VALUE : held);
        } while (!batch.last());
    }

    /** The next records, which may be none once {@code due} nanoseconds have passed. */
    private synchronized RecordBatch take(long due) throws InterruptedException {
        flushesDone = flushesTaken;
        notifyAll();
        long start = System.nanoTime();
        long left = due;
        while (left > 0 && backlog.isEmpty() && flushesAsked == flushesTaken && !closed) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
            left = due - (System.nanoTime() - start);
        }
        if (backlogChars < BATCH_CHARS && flushesAsked == flushesTaken && !closed) {
            TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, GATHER_NANOS));
        }
        RecordBatch batch = new RecordBatch(backlog, flushesAsked > flushesTaken, closed);
        flushesTaken = flushesAsked;
        backlog = new ArrayList<>();
        backlogChars = 0;
        notifyAll();
        return batch;
    }
}
