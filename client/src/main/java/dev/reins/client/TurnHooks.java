package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.SerialExecutor;
import dev.reins.client.system.Threads;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a session's hooks off the lock, and tells the dispatcher when they are done. The client's lock guards it. */
final class TurnHooks {
    /** Calls one method of a hook. */
    @FunctionalInterface
    private interface TurnHookCall {
        void on(Hook hook) throws Exception;
    }

    /** A prompt that the hooks are preparing. */
    private static final class PromptInHooks {
        final Turn turn;
        final Prompt given;
        final int number;
        final boolean steers;
        boolean cancelled;

        @Nullable
        Thread thread;

        @Nullable
        Prompt result;

        PromptInHooks(Turn turn, int number, boolean steers) {
            this.steers = steers;
            this.turn = turn;
            this.given = turn.prompt;
            this.number = number;
        }

        boolean isFor(Turn wanted, int turnNumber, boolean steering) {
            return turn == wanted && number == turnNumber && steers == steering && !cancelled;
        }
    }

    private final ClientCore core;
    private final LiveSession session;
    private final SerialExecutor executor;
    private final List<Hook> hooks = new ArrayList<>();

    /** The hooks that were told of the running turn. */
    private List<Hook> told = List.of();

    private @Nullable PromptInHooks current;
    private int number;
    private int pending;

    /** The thread that is in a hook, and whether that hook is closing the session and so cannot be waited for. */
    private @Nullable Thread caller;

    private boolean skipsCaller;

    TurnHooks(ClientCore core, LiveSession session) {
        this.core = core;
        this.session = session;
        this.executor = new SerialExecutor(core.workers);
        if (core.hooks != null) {
            hooks.addAll(core.hooks.all);
        }
    }

    void add(Hook hook) {
        hooks.add(hook);
    }

    boolean isBusy() {
        return pending > 0;
    }

    boolean isCaller() {
        return Thread.currentThread().equals(caller);
    }

    /** If a hook of this session is the caller, {@link #awaitIdle} does not wait for it. */
    void skipWaitForCaller() {
        if (isCaller()) {
            skipsCaller = true;
            core.lock.notifyAll();
        }
    }

    /** What to send for a prompt or a steer whose turn has come; null if the hooks have yet to see it, which they now do. */
    @Nullable
    Prompt prepare(Turn turn) {
        boolean steers = session.timeline.inTurn();
        int next = session.timeline.turnNumber() + (steers ? 0 : 1);
        if (hooks.isEmpty()) {
            return turn.prompt;
        } else if (current != null && current.isFor(turn, next, steers)) {
            return current.result;
        }
        PromptInHooks begun = new PromptInHooks(turn, next, steers);
        List<Hook> each = List.copyOf(hooks);
        current = begun;
        pending++;
        executor.execute(() -> runBeforeHooks(begun, each));
        return null;
    }

    private void runBeforeHooks(PromptInHooks begun, List<Hook> each) {
        Prompt prompt = begun.given;
        AcpException failure = null;
        boolean wanted = core.locked(() -> {
            begun.thread = Thread.currentThread();
            caller = begun.thread;
            return !begun.cancelled;
        });
        try {
            for (Hook hook : wanted ? each : List.<Hook>of()) {
                Prompt changed = begun.steers
                        ? hook.beforeSteer(session.handle, begun.number, prompt)
                        : hook.beforePrompt(session.handle, begun.number, prompt);
                prompt = requireNonNull(changed, "it returned null");
            }
        } catch (Throwable e) {
            failure = ClientHooks.failure("The prompt was not sent", e);
        }
        synchronized (core.lock) {
            begun.thread = null;
            Thread.interrupted();
            begun.result = prompt;
            returned();
            if (failure != null && !begun.cancelled) {
                session.dispatcher.refuse(begun.turn, failure);
            }
            session.dispatcher.advance();
            // What the hooks did holds for this moment only.
            current = current == begun ? null : current;
        }
    }

    private void returned() {
        pending--;
        caller = null;
        skipsCaller = false;
        core.lock.notifyAll();
    }

    /** Cancels the hooks' work, unless they are looking at this very prompt or steer, the next in the queue. */
    void cancelUnlessNext(@Nullable Turn nextPrompt, @Nullable Turn nextSteer) {
        PromptInHooks begun = current;
        Turn next = begun != null && begun.steers ? nextSteer : nextPrompt;
        if (begun != null && !begun.cancelled && (begun.turn != next || !begun.given.equals(begun.turn.prompt))) {
            begun.cancelled = true;
            if (begun.thread != null && !isCaller()) {
                begun.thread.interrupt();
            }
        }
    }

    /** Tells the hooks that a turn has begun, unless they know. */
    void inTurn() {
        int now = session.timeline.turnNumber();
        if (now != number) {
            number = now;
            told = List.copyOf(hooks);
            tell(hook -> hook.turnBegan(session.handle, now), () -> {});
        }
    }

    /** {@code then} runs under the lock, once the hooks have returned. */
    void ended(TurnResult result, Runnable then) {
        int ended = number;
        tell(hook -> hook.afterPrompt(session.handle, ended, result), then);
        told = List.of();
    }

    private void tell(TurnHookCall call, Runnable then) {
        List<Hook> each = told;
        if (each.isEmpty()) {
            then.run();
            return;
        }
        pending++;
        executor.execute(() -> {
            synchronized (core.lock) {
                caller = Thread.currentThread();
            }
            for (Hook hook : each) {
                try {
                    call.on(hook);
                } catch (Throwable e) {
                    ClientCore.logFault("A hook", e);
                }
            }
            synchronized (core.lock) {
                Thread.interrupted();
                returned();
                then.run();
                session.dispatcher.advance();
            }
        });
    }

    /** Waits for the hooks that are under way, which gives the lock up meanwhile. */
    void awaitIdle() {
        core.runLocked(() -> Threads.await(core.lock, () -> pending <= 0 || skipsCaller, ClientHooks.CLOSE_TIMEOUT));
    }
}
