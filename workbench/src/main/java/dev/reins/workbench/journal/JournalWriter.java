package dev.reins.workbench.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.workbench.masking.Masker;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Masks records and appends them to a file, on a thread of its own. A record reaches the system within 100 ms.
 *
 * <p>Its lock guards the backlog. Only a disk that is {@value #MAX_BACKLOG_CHARS} characters behind makes {@link #add}
 * wait, since the other choice would be to lose a part of the conversation. After a failure it reports once and drops
 * the rest.
 */
public final class JournalWriter implements Recorder.Sink, AutoCloseable {
    private static final long GATHER_MILLIS = 20;
    private static final int BATCH_CHARS = 64 << 10;
    private static final int MAX_BACKLOG_CHARS = 4 << 20;

    /** Opens the file, on the writer's thread. */
    @FunctionalInterface
    public interface Opener {
        OutputStream open() throws IOException;
    }

    private final Masker masker;
    private final CountDownLatch ended = new CountDownLatch(1);
    private List<Traffic> backlog = new ArrayList<>();
    private long backlogChars;
    private boolean closed;

    private JournalWriter(Masker masker) {
        this.masker = masker;
    }

    /** Starts a new file, whose first line also holds the fields of {@code header}. Those are not masked. */
    public static JournalWriter start(
            Opener file, Instant now, Json header, Masker masker, Consumer<IOException> onFailure) {
        JournalWriter writer = new JournalWriter(masker);
        Thread.ofPlatform()
                .name("reins-journal")
                .daemon()
                .start(() -> writer.run(file, Lines.header(now, header), onFailure));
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

    private void run(Opener file, String header, Consumer<IOException> onFailure) {
        try (OutputStream out = new BufferedOutputStream(file.open(), 2 * BATCH_CHARS)) {
            out.write(header.getBytes(UTF_8));
            for (List<Traffic> batch = take(); !batch.isEmpty(); batch = take()) {
                for (Traffic traffic : batch) {
                    Lines.write(masker.traffic(traffic), out);
                }
                out.flush();
            }
        } catch (IOException e) {
            close();
            onFailure.accept(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            close();
            ended.countDown();
        }
    }

    /** The next records; none once it is closed and all are written. */
    private synchronized List<Traffic> take() throws InterruptedException {
        while (backlog.isEmpty() && !closed) {
            wait();
        }
        if (backlogChars < BATCH_CHARS && !closed) {
            TimeUnit.MILLISECONDS.timedWait(this, GATHER_MILLIS);
        }
        List<Traffic> batch = backlog;
        backlog = new ArrayList<>();
        backlogChars = 0;
        notifyAll();
        return batch;
    }
}
