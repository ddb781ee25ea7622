package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.TurnResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a session's hooks off the lock, and tells the dispatcher when they are done. The client's lock guards it. */
final class TurnHooks {
    /** Calls one method of a hook. */
    @FunctionalInterface
    private interface News {
        void tell(Hook hook) throws Exception;
    }

    /** One prompt on its way through the hooks. */
    private static final class Passage {
        final Turn turn;
        final Prompt given;
        final int number;
        final boolean steers;
        boolean calledOff;

        @Nullable
        Thread thread;

        @Nullable
        Prompt cleared;

        Passage(Turn turn, int number, boolean steers) {
            this.steers = steers;
            this.turn = turn;
            this.given = turn.prompt;
            this.number = number;
        }
    }

    private final Core core;
    private final LiveSession session;
    private final Lane lane;
    private final List<Hook> hooks = new ArrayList<>();

    /** The hooks that were told of the running turn. */
    private List<Hook> told = List.of();

    private @Nullable Passage passage;
    private int number;
    private int pending;

    /** The thread that is in a hook, and whether that hook is closing the session and so cannot be waited for. */
    private @Nullable Thread caller;

    private boolean excused;

    TurnHooks(Core core, LiveSession session) {
        this.core = core;
        this.session = session;
        this.lane = new Lane(core.workers);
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

    /** If a hook of this session is the caller, {@link #finish} does not wait for it. */
    void excuseCaller() {
        if (isCaller()) {
            excused = true;
            core.lock.notifyAll();
        }
    }

    /** What to send for a prompt or a steer whose turn has come; null if the hooks have yet to see it, which they now do. */
    @Nullable
    Prompt clear(Turn turn) {
        boolean steers = session.timeline.inTurn();
        int next = session.timeline.turnNumber() + (steers ? 0 : 1);
        if (hooks.isEmpty()) {
            return turn.prompt;
        } else if (passage != null
                && passage.turn == turn
                && passage.number == next
                && passage.steers == steers
                && !passage.calledOff) {
            return passage.cleared;
        }
        Passage begun = new Passage(turn, next, steers);
        List<Hook> each = List.copyOf(hooks);
        passage = begun;
        pending++;
        lane.execute(() -> pass(begun, each));
        return null;
    }

    private void pass(Passage begun, List<Hook> each) {
        Prompt prompt = begun.given;
        AcpException failure = null;
        boolean wanted = core.locked(() -> {
            begun.thread = Thread.currentThread();
            caller = begun.thread;
            return !begun.calledOff;
        });
        try {
            for (Hook hook : wanted ? each : List.<Hook>of()) {
                prompt = requireNonNull(
                        begun.steers
                                ? hook.beforeSteer(session.handle, begun.number, prompt)
                                : hook.beforePrompt(session.handle, begun.number, prompt),
                        "it returned null");
            }
        } catch (Throwable e) {
            failure = Hooks.failure("The prompt was not sent", e);
        }
        synchronized (core.lock) {
            begun.thread = null;
            Thread.interrupted();
            begun.cleared = prompt;
            returned();
            if (failure != null && !begun.calledOff) {
                session.dispatcher.refuse(begun.turn, failure);
            }
            session.dispatcher.advance();
            // What the hooks did holds for this moment only.
            passage = passage == begun ? null : passage;
        }
    }

    private void returned() {
        pending--;
        caller = null;
        excused = false;
        core.lock.notifyAll();
    }

    /** Calls the hooks off, unless they are looking at this very prompt or steer, the next in the queue. */
    void expectOnly(@Nullable Turn nextPrompt, @Nullable Turn nextSteer) {
        Passage begun = passage;
        Turn next = begun != null && begun.steers ? nextSteer : nextPrompt;
        if (begun != null && !begun.calledOff && (begun.turn != next || !begun.given.equals(begun.turn.prompt))) {
            begun.calledOff = true;
            if (begun.thread != null && !isCaller()) {
                begun.thread.interrupt();
            }
        }
    }

    /** The session is in a turn, which may be news. */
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

    private void tell(News news, Runnable then) {
        List<Hook> each = told;
        if (each.isEmpty()) {
            then.run();
            return;
        }
        pending++;
        lane.execute(() -> {
            synchronized (core.lock) {
                caller = Thread.currentThread();
            }
            for (Hook hook : each) {
                try {
                    news.tell(hook);
                } catch (Throwable e) {
                    Core.report("A hook", e);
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
    void finish() {
        long deadline = System.nanoTime() + Hooks.LAST_HOOKS.toNanos();
        synchronized (core.lock) {
            try {
                while (pending > 0 && !excused && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(core.lock, deadline - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
