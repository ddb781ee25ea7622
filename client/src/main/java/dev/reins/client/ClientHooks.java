package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Futures;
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
final class ClientHooks {
    /** How long a hook may hold up a close. */
    static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    /** Calls one method of a hook. */
    @FunctionalInterface
    interface HookCall {
        void on(Hook hook, AcpClient client) throws Exception;
    }

    /** Calls a method that may replace what its step is about. */
    @FunctionalInterface
    interface ReplacingHookCall<T> {
        T on(Hook hook, AcpClient client, T given) throws Exception;
    }

    /** One step's calls of all hooks. */
    private final class HookRun<T> {
        final CompletableFuture<T> done = new CompletableFuture<>();
        final long deadline = System.nanoTime() + CLOSE_TIMEOUT.toNanos();
        private final T given;
        private final @Nullable String refusal;
        private @Nullable Thread thread;

        /** {@code refusal} says what a hook's fault prevents; with null it prevents nothing. */
        HookRun(T given, @Nullable String refusal) {
            this.given = given;
            this.refusal = refusal;
        }

        void run(ReplacingHookCall<T> change) {
            enter(Thread.currentThread());
            T value = given;
            for (Hook hook : all) {
                try {
                    if (refusal == null || !done.isDone()) {
                        value = requireNonNull(change.on(hook, client, value), "it returned null");
                    }
                } catch (Throwable e) {
                    if (refusal == null) {
                        ClientCore.logFault("A hook", e);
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
    private final ClientCore core;
    private final AcpClient client;
    private final Set<HookRun<?>> awaited = ConcurrentHashMap.newKeySet();

    /** Whether the hooks have yet to hear that the connection is about to end, and that it has ended. */
    private final AtomicBoolean beforeDisconnectDue = new AtomicBoolean();

    private final AtomicBoolean afterDisconnectDue = new AtomicBoolean();
    private volatile @Nullable HookRun<?> afterDisconnect;

    ClientHooks(ClientCore core, AcpClient client, List<Hook> hooks) {
        this.client = client;
        this.core = core;
        this.all = List.copyOf(hooks);
    }

    static AcpException failure(String refusal, Throwable fault) {
        return new AcpException(refusal + ", because a hook failed: " + fault, fault);
    }

    /** Makes a call between its hooks. Cancelling the future reaches the hook or the call that is under way. */
    <T, R> CompletableFuture<R> around(
            String refusal,
            T given,
            ReplacingHookCall<T> before,
            Function<T, CompletableFuture<R>> call,
            Function<R, HookCall> after) {
        return core.onWorker(() -> {
            R result = Futures.await(call.apply(await(new HookRun<>(given, refusal), before)));
            after(after.apply(result));
            return result;
        });
    }

    private void before(String refusal, HookCall call) {
        await(new HookRun<>(true, refusal), unchanging(call));
    }

    void after(HookCall call) {
        await(new HookRun<>(true, null), unchanging(call));
    }

    private <T> T await(HookRun<T> run, ReplacingHookCall<T> change) {
        awaited.add(run);
        try {
            core.workers.execute(() -> run.run(change));
            return Futures.await(run.done);
        } finally {
            awaited.remove(run);
            if (run.done.isCancelled()) {
                run.interrupt();
            }
        }
    }

    static <T> ReplacingHookCall<T> unchanging(HookCall call) {
        return (hook, client, given) -> {
            call.on(hook, client);
            return given;
        };
    }

    void beforeConnect() {
        awaitAfterDisconnect();
        before("The agent was not started", Hook::beforeConnect);
    }

    void connected() {
        beforeDisconnectDue.set(true);
        afterDisconnectDue.set(true);
        after(Hook::afterConnect);
        if (beforeDisconnectDue.get()) {
            before("The handshake was not begun", Hook::beforeInitialize);
        }
    }

    /** The client is about to end the connection, or to give up making one. */
    void beforeDisconnect(boolean stillRuns) {
        if (beforeDisconnectDue.getAndSet(false) && stillRuns) {
            HookRun<Boolean> run = new HookRun<>(true, null);
            core.workers.execute(() -> run.run(unchanging(Hook::beforeDisconnect)));
            awaitBriefly(run);
        }
        releaseOthers();
    }

    /** Returns at once. */
    void disconnected() {
        beforeDisconnectDue.set(false);
        if (afterDisconnectDue.getAndSet(false)) {
            releaseOthers();
            HookRun<Boolean> run = new HookRun<>(true, null);
            afterDisconnect = run;
            core.workers.execute(() -> run.run(unchanging(Hook::afterDisconnect)));
        }
    }

    /** A hook that restarts the agent itself means its step to go on. */
    private void releaseOthers() {
        awaited.stream().filter(run -> !run.isCaller()).forEach(HookRun::release);
    }

    void awaitAfterDisconnect() {
        HookRun<?> run = afterDisconnect;
        if (run != null && !run.isCaller()) {
            awaitBriefly(run);
        }
    }

    private static void awaitBriefly(HookRun<?> run) {
        long left = Math.max(0, run.deadline - System.nanoTime());
        CompletableFuture<Boolean> inTime = run.done.thenApply(value -> true);
        if (!inTime.completeOnTimeout(false, left, TimeUnit.NANOSECONDS).join()) {
            run.interrupt();
        }
    }
}
