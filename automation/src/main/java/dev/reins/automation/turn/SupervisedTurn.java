package dev.reins.automation.turn;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Submission;
import dev.reins.client.system.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds an unattended start and turn to its time limits, for the driver and for {@code reins run}. One thread talks to the
 * agent while the one in {@link #perform} watches the time, so that even work that cannot be interrupted, such as a download,
 * does not hold up a stop. Any thread may end it, and the first ending counts.
 *
 * @param <E> how it ended
 */
public final class SupervisedTurn<E> {
    /** A time limit, and the ending that passing it brings. */
    public record TimeLimit<E>(@Nullable Duration time, Function<Duration, E> ending) {}

    private static final long POLL_MILLIS = 20;
    private static final long JOIN_MILLIS = 2000;

    private final TimeLimit<E> total;
    private final TimeLimit<E> idle;
    private final BooleanSupplier ownWait;
    private final CompletableFuture<E> ending = new CompletableFuture<>();
    private final CompletableFuture<Boolean> workDone = new CompletableFuture<>();
    private volatile @Nullable Session session;
    private volatile int turnsBefore;
    private volatile long lastOwnWait = System.nanoTime();
    private volatile Duration duration = Duration.ZERO;

    /** While {@code ownWait} holds, the work waits for something else than the agent. */
    public SupervisedTurn(TimeLimit<E> total, TimeLimit<E> idle, BooleanSupplier ownWait) {
        this.total = total;
        this.idle = idle;
        this.ownWait = ownWait;
    }

    public void end(E how) {
        ending.complete(how);
    }

    /** Completes with the first ending, at which the work has to cancel its turn. */
    public CompletableFuture<E> ending() {
        return ending;
    }

    /** The work has opened its session. */
    public void opened(Session opened) {
        turnsBefore = opened.turnNumber();
        session = opened;
    }

    public @Nullable Session session() {
        return session;
    }

    /** Whether a turn has begun since the session was opened. */
    public boolean prompted() {
        Session opened = session;
        return opened != null && opened.turnNumber() > turnsBefore;
    }

    /** From the start of the work to its ending. */
    public Duration duration() {
        return duration;
    }

    /** Does the work unless it has been ended already, stops the agent, and gives the ending. */
    public E perform(AcpClient client, Supplier<E> work, Runnable stopAgent) {
        long start = System.nanoTime();
        try {
            if (!ending.isDone()) {
                Threads.daemon("reins-turn", () -> runWork(work));
                while (!endsWithin(
                        ending, total.time() == null && idle.time() == null ? Long.MAX_VALUE : POLL_MILLIS)) {
                    enforce(total, Duration.ofNanos(System.nanoTime() - start));
                    enforce(idle, idle.time() == null ? Duration.ZERO : silence(client));
                }
                duration = Duration.ofNanos(System.nanoTime() - start);
                // The client bounds a cancel, but not a hook at the turn's end. Only stopping the agent gets past that.
                boolean busy = session != null;
                while (busy && !endsWithin(workDone, 5 * POLL_MILLIS)) {
                    busy = requireNonNull(session).activity() != Activity.IDLE || ownWait.getAsBoolean();
                }
            } else {
                workDone.complete(true);
            }
        } finally {
            stopAgent.run();
        }
        endsWithin(workDone, JOIN_MILLIS);
        return ending.join();
    }

    private void runWork(Supplier<E> work) {
        try {
            end(work.get());
        } catch (RuntimeException | Error fault) {
            ending.completeExceptionally(fault);
        } finally {
            workDone.complete(true);
        }
    }

    private void enforce(TimeLimit<E> limit, Duration spent) {
        if (limit.time() != null && spent.compareTo(limit.time()) >= 0) {
            end(limit.ending().apply(limit.time()));
        }
    }

    /** How long the agent has kept the work waiting without a word. The time of the hooks around the turn is not the agent's. */
    public Duration silence(AcpClient client) {
        long now = System.nanoTime();
        if (ownWait.getAsBoolean() || isInHooks()) {
            lastOwnWait = now;
        }
        return Duration.ofNanos(Math.min(client.silence().toNanos(), now - lastOwnWait));
    }

    private boolean isInHooks() {
        Session opened = session;
        if (opened == null || opened.activity() != Activity.IDLE) {
            return false;
        }
        List<Submission> waiting = opened.queue().waiting();
        return waiting.isEmpty() ? prompted() : waiting.get(0).state() == Submission.State.QUEUED;
    }

    private static boolean endsWithin(CompletableFuture<?> work, long millis) {
        try {
            work.get(millis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            // Only whether it is done matters. Neither caller's thread is ever interrupted.
        }
        return work.isDone();
    }
}
