package dev.reins.diagnostics.frames;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.RecordingFile;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a recording on a thread of its own, and then whatever is added to it, until it is closed. */
public final class RecordingFollower implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    /**
     * How the reading stands.
     *
     * @param loading whether the end has yet to be reached for the first time
     * @param failure why the reading has stopped
     */
    public record FollowerStatus(
            boolean loading, int damaged, @Nullable String failure) {}

    private final RecordingFile recording;
    private final Consumer<Traffic> records;
    private final Runnable changed;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<@Nullable RuntimeException> begun = new CompletableFuture<>();
    private volatile FollowerStatus status = new FollowerStatus(true, 0, null);

    private RecordingFollower(RecordingFile recording, Consumer<Traffic> records, Runnable changed) {
        this.recording = recording;
        this.records = records;
        this.changed = changed;
    }

    /** {@code changed} runs after each change of the {@link #status}. */
    public static RecordingFollower start(RecordingFile recording, Consumer<Traffic> records, Runnable changed) {
        RecordingFollower follower = new RecordingFollower(recording, records, changed);
        Threads.daemon("reins-follow", follower::run);
        return follower;
    }

    /** Waits for the first record or the end of the file, and throws what came instead. */
    public void awaitBeginning() {
        RuntimeException failure = begun.join();
        if (failure != null) {
            throw failure;
        }
    }

    public FollowerStatus status() {
        return status;
    }

    private void run() {
        try {
            do {
                boolean grown = recording.read(this::take);
                begun.complete(null);
                // The last line of a file that grows is often torn, and only for a moment.
                report(new FollowerStatus(false, grown ? status.damaged() : recording.damaged(), null));
            } while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS));
        } catch (UsageException | AcpException e) {
            begun.complete(e);
            report(new FollowerStatus(false, status.damaged(), e.getMessage()));
        } catch (InterruptedException | CancellationException closing) {
            // Nobody wants the rest.
        } finally {
            begun.complete(null);
        }
    }

    private void take(Traffic traffic) {
        if (closed.getCount() == 0) {
            throw new CancellationException();
        }
        records.accept(traffic);
        begun.complete(null);
    }

    private void report(FollowerStatus next) {
        if (!next.equals(status)) {
            status = next;
            changed.run();
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
