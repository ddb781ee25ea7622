package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a client's hooks for the steps outside a turn. They run on workers, so that whoever waits for one can be let go when
 * it is stuck. Only {@link #disconnected} may be called under the client's lock.
 */
final class Hooks {
    /** How long a hook may hold up a close. */
    static final Duration LAST_HOOKS = Duration.ofSeconds(10);

    /** Calls one method of a hook. */
    @FunctionalInterface
    interface Call {
        void on(Hook hook, AcpClient client) throws Exception;
    }

    /** Calls a method that may replace what its step is about. */
    @FunctionalInterface
    interface Change<T> {
        T on(Hook hook, AcpClient client, T given) throws Exception;
    }

    /** One step's calls of all hooks. */
    private final class Round<T> {
        final CompletableFuture<T> done = new CompletableFuture<>();
        final long deadline = System.nanoTime() + LAST_HOOKS.toNanos();
        private final T given;
        private final @Nullable String refusal;
        private @Nullable Thread thread;

        /** {@code refusal} says what a hook's fault prevents; with null it prevents nothing. */
        Round(T given, @Nullable String refusal) {
            this.given = given;
            this.refusal = refusal;
        }

        void run(Change<T> change) {
            enter(Thread.currentThread());
            T value = given;
            for (Hook hook : all) {
                try {
                    if (refusal == null || !done.isDone()) {
                        value = requireNonNull(change.on(hook, requireNonNull(client), value), "it returned null");
                    }
                } catch (Throwable e) {
                    if (refusal == null) {
                        Core.report("A hook", e);
                    } else {
                        done.completeExceptionally(failure(refusal, e));
                    }
                }
            }
            enter(null);
            Thread.interrupted();
            done.complete(value);
        }

        private synchronized void enter(@Nullable Thread running) {
            thread = running;
        }

        synchronized boolean isCaller() {
            return Thread.currentThread().equals(thread);
        }

        synchronized void interrupt() {
            if (thread != null) {
                thread.interrupt();
            }
        }

        /** Lets go of whoever waits. Only a hook whose step has yet to happen is told to stop. */
        void release() {
            if (refusal == null) {
                done.complete(given);
            } else if (done.completeExceptionally(new AcpException(refusal + ", because the client disconnected."))) {
                interrupt();
            }
        }
    }

    final List<Hook> all;
    private final Core core;
    private final Set<Round<?>> awaited = ConcurrentHashMap.newKeySet();

    /** Whether the hooks have yet to hear that the connection is about to end, and that it has ended. */
    private final AtomicBoolean owesWarning = new AtomicBoolean();

    private final AtomicBoolean owesFarewell = new AtomicBoolean();
    private volatile @Nullable Round<?> farewell;
    private volatile @Nullable AcpClient client;

    Hooks(Core core, List<Hook> hooks) {
        this.core = core;
        this.all = List.copyOf(hooks);
    }

    static AcpException failure(String refusal, Throwable fault) {
        return new AcpException(refusal + ", because a hook failed: " + fault, fault);
    }

    void serve(AcpClient served) {
        client = served;
    }

    /** Makes a call between its hooks. Cancelling the future reaches the hook or the call that is under way. */
    <T, R> CompletableFuture<R> around(
            String refusal,
            T given,
            Change<T> before,
            Function<T, CompletableFuture<R>> call,
            Function<R, Call> after) {
        return core.onWorker(() -> {
            R result = Futures.await(call.apply(await(new Round<>(given, refusal), before)));
            after(after.apply(result));
            return result;
        });
    }

    private void before(String refusal, Call call) {
        await(new Round<>(true, refusal), unchanging(call));
    }

    void after(Call call) {
        await(new Round<>(true, null), unchanging(call));
    }

    private <T> T await(Round<T> round, Change<T> change) {
        awaited.add(round);
        try {
            core.workers.execute(() -> round.run(change));
            return Futures.await(round.done);
        } finally {
            awaited.remove(round);
            if (round.done.isCancelled()) {
                round.interrupt();
            }
        }
    }

    static <T> Change<T> unchanging(Call call) {
        return (hook, client, given) -> {
            call.on(hook, client);
            return given;
        };
    }

    void beforeConnect() {
        awaitFarewell();
        before("The agent was not started", Hook::beforeConnect);
    }

    void connected() {
        owesWarning.set(true);
        owesFarewell.set(true);
        after(Hook::afterConnect);
        if (owesWarning.get()) {
            before("The handshake was not begun", Hook::beforeInitialize);
        }
    }

    /** The client is about to end the connection, or to give up making one. */
    void beforeDisconnect(boolean stillRuns) {
        if (owesWarning.getAndSet(false) && stillRuns) {
            Round<Boolean> round = new Round<>(true, null);
            core.workers.execute(() -> round.run(unchanging(Hook::beforeDisconnect)));
            awaitBriefly(round);
        }
        releaseOthers();
    }

    /** Returns at once. */
    void disconnected() {
        owesWarning.set(false);
        if (owesFarewell.getAndSet(false)) {
            releaseOthers();
            Round<Boolean> round = new Round<>(true, null);
            farewell = round;
            core.workers.execute(() -> round.run(unchanging(Hook::afterDisconnect)));
        }
    }

    /** A hook that restarts the agent itself means its step to go on. */
    private void releaseOthers() {
        awaited.stream().filter(round -> !round.isCaller()).forEach(Round::release);
    }

    void awaitFarewell() {
        Round<?> round = farewell;
        if (round != null && !round.isCaller()) {
            awaitBriefly(round);
        }
    }

    private static void awaitBriefly(Round<?> round) {
        long left = Math.max(0, round.deadline - System.nanoTime());
        if (!round.done
                .thenApply(value -> true)
                .completeOnTimeout(false, left, TimeUnit.NANOSECONDS)
                .join()) {
            round.interrupt();
        }
    }
}
