package dev.reins.sessions.side;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.system.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection ready, and gives it one job at a time, so that a job's time limit need not cover a start. A
 * connection whose job fails or is given up is replaced, since there is no telling what it still does. Any thread may use it.
 */
public final class WarmConnection<C extends WarmConnection.SideConnection> implements AutoCloseable {
    /** How long after a start began a job still waits for it. Real agents take up to 7 s on a busy machine. */
    private static final Duration START = Duration.ofSeconds(15);

    /** Stopping a process takes a second at most. Whatever is left after this ends with the JVM. */
    private static final Duration STOP = Duration.ofSeconds(2);

    /** What is kept ready. */
    public interface SideConnection {
        /** Blocks until it can take a job. It is called before each. */
        void prepare();

        boolean isAlive();

        /** Any thread may call this, also while another is in {@link #prepare} or a job. */
        void close();
    }

    private final Supplier<C> connect;
    private final ReentrantLock oneJob = new ReentrantLock(true);

    // The monitor guards these.
    private final List<CompletableFuture<Void>> stopping = new ArrayList<>();
    private @Nullable C connection;
    private @Nullable Future<C> ready;
    private long began;
    private boolean closed;

    private volatile @Nullable String trouble;

    /** {@code connect} may block and throw, but leaves it to {@link SideConnection#prepare} to start anything. */
    public WarmConnection(Supplier<C> connect) {
        this.connect = connect;
    }

    /** Starts to get ready, and returns at once. */
    public synchronized void warmUp() {
        if (ready == null && !closed) {
            var _ = prepare();
        }
    }

    /** Why the latest start or job failed; null if it did not. */
    public @Nullable String trouble() {
        return trouble;
    }

    /**
     * Does a job, after those that came before it.
     *
     * @throws AcpException if it fails or takes too long
     */
    public <T> T use(Duration limit, Function<C, T> job) throws InterruptedException {
        oneJob.lockInterruptibly();
        try {
            T result = perform(awaitReady(limit), limit, job);
            trouble = null;
            return result;
        } catch (AcpException e) {
            trouble = e.reason();
            throw e;
        } finally {
            oneJob.unlock();
        }
    }

    /** A start that is too slow for one job goes on, for the next. */
    private C awaitReady(Duration limit) throws InterruptedException {
        Future<C> awaited;
        long nanos;
        synchronized (this) {
            if (closed) {
                throw new AcpException("It has been stopped.");
            }
            awaited = ready;
            if (awaited == null || (awaited.isDone() && (connection == null || !connection.isAlive()))) {
                discard();
                awaited = prepare();
            }
            nanos = Math.max(limit.toNanos(), began + START.toNanos() - System.nanoTime());
        }
        return await(awaited, nanos, "It is still starting.");
    }

    private <T> T perform(C prepared, Duration limit, Function<C, T> job) throws InterruptedException {
        Future<T> running = inBackground(() -> job.apply(prepared));
        boolean done = false;
        try {
            T result = await(running, limit.toNanos(), "It timed out after " + Words.seconds(limit) + ".");
            done = true;
            return result;
        } finally {
            running.cancel(true);
            synchronized (this) {
                if (!done) {
                    discard();
                }
                if (!closed) {
                    var _ = prepare();
                }
            }
        }
    }

    private static <T> T await(Future<T> future, long nanos, String late) throws InterruptedException {
        try {
            return future.get(nanos, NANOSECONDS);
        } catch (TimeoutException e) {
            throw new TimedOutException(late);
        } catch (ExecutionException e) {
            throw new AcpException(reason(requireNonNullElse(e.getCause(), e)), e);
        }
    }

    private static String reason(Throwable failure) {
        return failure instanceof AcpException known
                ? known.reason()
                : requireNonNullElse(failure.getMessage(), failure.toString());
    }

    private synchronized Future<C> prepare() {
        C kept = connection;
        began = System.nanoTime();
        Future<C> preparing = inBackground(() -> {
            try {
                C next = kept != null ? kept : adopt(connect.get());
                next.prepare();
                return next;
            } catch (RuntimeException e) {
                trouble = reason(e);
                discard();
                throw e;
            }
        });
        ready = preparing;
        return preparing;
    }

    private synchronized C adopt(C fresh) {
        connection = fresh;
        if (closed) {
            throw new AcpException("It has been stopped.");
        }
        return fresh;
    }

    private synchronized void discard() {
        if (connection != null) {
            stopping.removeIf(CompletableFuture::isDone);
            stopping.add(CompletableFuture.runAsync(connection::close, Threads.named("reins-side")));
            connection = null;
        }
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Threads.daemon("reins-side", task);
        return task;
    }

    /** Takes no more jobs, and begins to stop the connection. It returns at once. */
    public synchronized void dismiss() {
        closed = true;
        discard();
    }

    @Override
    public void close() {
        List<CompletableFuture<Void>> all;
        synchronized (this) {
            dismiss();
            all = List.copyOf(stopping);
        }
        Threads.awaitAll(all, STOP);
    }
}
