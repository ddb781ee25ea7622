package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import dev.reins.client.timeline.LocalEvents;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a lost connection back. Meanwhile the sessions are suspended: they take prompts, and send none. The attempts run on a
 * thread of their own, which holds the client's lock only between its waits.
 */
final class Reconnector {
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 4000;
    private static final Duration SHORTEST_ATTEMPT = Duration.ofSeconds(20);

    private final ClientCore core;
    private final Duration window;
    private final Consumer<Duration> connecting;
    private @Nullable Thread thread;

    /** {@code connecting} makes a connection and shakes hands on it, within a limit. */
    Reconnector(ClientCore core, Duration window, Consumer<Duration> connecting) {
        this.core = core;
        this.window = window;
        this.connecting = connecting;
    }

    /** Takes over the end of a connection, and says whether it did. Needs the lock. */
    boolean takeOver(String reason, boolean lost) {
        if (thread == null) {
            if (!lost || window.isZero() || core.phase() != ClientState.AUTHENTICATED) {
                return false;
            } else if (core.sharing.ownsAgent()
                    && !core.sessions.isEmpty()
                    && !core.dialect().canResume()) {
                return false;
            }
            thread = Threads.daemon("reins-reconnect", () -> run(reason));
        }
        core.enter(ClientState.INITIALIZING);
        core.questions.cancelAll();
        for (LiveSession session : core.sessions.all()) {
            session.suspend(new AgentGoneException(reason, null, ""), core.sharing.keepsTurn());
        }
        return true;
    }

    /** Ends the attempts, and waits for that. The sessions that are still suspended are the caller's. */
    void stop() {
        Thread running = core.locked(() -> thread);
        if (running != null) {
            running.interrupt();
            Waits.upTo(SHORTEST_ATTEMPT, (time, unit) -> running.join(Duration.ofNanos(unit.toNanos(time))));
        }
    }

    private void run(String reason) {
        long deadline = System.nanoTime() + window.toNanos();
        String obstacle = "";
        try {
            for (long pause = FIRST_PAUSE_MILLIS;
                    deadline - System.nanoTime() > 0;
                    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                // The peers of a hub that has restarted should not all come back in one instant.
                Thread.sleep(pause + ThreadLocalRandom.current().nextLong(pause / 2));
                try {
                    if (attempt(Duration.ofNanos(Math.max(deadline - System.nanoTime(), SHORTEST_ATTEMPT.toNanos())))) {
                        return;
                    }
                } catch (AcpException e) {
                    obstacle = " " + e.reason();
                    core.locked(core::connection).close(false);
                }
            }
            if (!Thread.currentThread().isInterrupted()) {
                giveUp(reason + " Reins gave up reconnecting after " + Lifecycle.formatDuration(window) + "."
                        + obstacle);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            core.runLocked(() -> thread = Thread.currentThread().equals(thread) ? null : thread);
        }
    }

    /** Whether the connection stands, with each session resumed or given up. */
    private boolean attempt(Duration limit) throws InterruptedException {
        connecting.accept(limit);
        for (LiveSession session : core.locked(core.sessions::all)) {
            CompletableFuture<Session> resumed =
                    core.locked(() -> session.isSuspended() ? core.sessions.reopen(session) : null);
            try {
                if (resumed != null) {
                    resumed.get(limit.toNanos(), TimeUnit.NANOSECONDS);
                }
            } catch (TimeoutException e) {
                throw new AcpException("The agent did not resume the session in time.");
            } catch (ExecutionException e) {
                AcpException failure = (AcpException) requireNonNull(e.getCause());
                if (failure instanceof AgentGoneException) {
                    throw failure;
                }
                abandon(session, "The connection is back, but the session could not be resumed. " + failure.reason());
            }
        }
        synchronized (core.lock) {
            boolean stands = !core.connection().isEnded();
            thread = stands ? null : thread;
            return stands;
        }
    }

    private void giveUp(String reason) {
        synchronized (core.lock) {
            thread = null;
            core.enter(ClientState.DISCONNECTED);
            core.sessions.all().forEach(session -> abandon(session, reason));
            core.subscribers.emit(new Event.Disconnected(reason, null));
        }
    }

    private void abandon(LiveSession session, String reason) {
        synchronized (core.lock) {
            if (session.isSuspended()) {
                session.detach(
                        core.connection().local(LocalEvents.detached(reason)),
                        new AgentGoneException(reason, null, ""));
                session.subscribers.emit(new Event.Disconnected(reason, null));
            }
        }
    }
}
