package dev.reins.automation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The agent's part of a task: one session and one turn, held to the task's limits.
 *
 * <p>One thread talks to the agent, while the one in {@link #perform} watches the time, so that even a start that cannot
 * be interrupted, such as a download, does not hold up a stop. Any thread may stop it. The first ending counts.
 */
final class Attempt {
    private static final long LOOK_MILLIS = 100;
    private static final long LET_GO_MILLIS = 2000;

    private final Task task;
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private volatile @Nullable Session session;
    private volatile @Nullable Turn turn;
    private volatile Duration duration = Duration.ZERO;

    Attempt(Task task) {
        this.task = task;
    }

    /** Takes turns with {@link #send}, so that no prompt goes out after it. */
    synchronized void stop(@Nullable Ending why) {
        if (why != null) {
            ending.complete(why);
        }
    }

    boolean isOver() {
        return ending.isDone();
    }

    /** Waits until there is one. */
    Ending ending() {
        return ending.join();
    }

    @Nullable
    Session session() {
        return session;
    }

    boolean prompted() {
        return turn != null;
    }

    Duration duration() {
        return duration;
    }

    /** Has the agent work unless the attempt is over already, and closes the link. */
    void perform(Driver.Link link) {
        CompletableFuture<Void> talk = CompletableFuture.allOf();
        try (link) {
            if (!isOver()) {
                long start = System.nanoTime();
                talk = CompletableFuture.runAsync(
                        () -> talk(link),
                        work -> Thread.ofPlatform()
                                .name("reins-task-agent")
                                .daemon()
                                .start(work));
                watch(link, start);
                duration = Duration.ofNanos(System.nanoTime() - start);
                Turn running = turn;
                if (running != null) {
                    running.cancel();
                    awaitRest(talk);
                }
            }
        }
        talk.completeOnTimeout(null, LET_GO_MILLIS, MILLISECONDS).join();
    }

    /** The client bounds a cancel but not a hook at the turn's end. Only closing the link gets past that. */
    private void awaitRest(CompletableFuture<Void> talk) {
        boolean atRest = false;
        while (!atRest) {
            atRest = endsSoon(talk) || requireNonNull(session).activity() == Activity.IDLE;
        }
    }

    private void talk(Driver.Link link) {
        try {
            Session opened = link.open();
            session = opened;
            opened.on(Event.UsageChanged.class, event -> stop(Ending.overCap(event.usage(), task.maxCost())));
            task.options().forEach((option, value) -> link.setOption(opened, option, value));
            stop(Ending.of(prompt(link, opened)));
        } catch (RuntimeException | Error e) {
            stop(Ending.of(e, session != null));
        }
    }

    private StopReason prompt(Driver.Link link, Session opened) {
        try {
            return send(opened);
        } catch (AgentErrorException e) {
            if (!e.needsSignIn()) {
                throw e;
            }
            // The prompt that was turned away waits in the queue, and a stop must not wait for the sign-in.
            opened.queue().clear();
            turn = null;
            if (link.signIn()) {
                return send(opened);
            }
            throw e;
        }
    }

    private StopReason send(Session opened) {
        Turn sent;
        synchronized (this) {
            sent = isOver() ? null : opened.prompt(task.prompt());
            turn = sent;
        }
        return sent == null ? StopReason.CANCELLED : sent.await().stopReason();
    }

    private void watch(Driver.Link link, long start) {
        Duration limit = task.timeout();
        Duration idle = task.idleTimeout();
        long lastAtRest = start;
        while (!endsSoon(ending)) {
            long now = System.nanoTime();
            if (limit != null && Duration.ofNanos(now - start).compareTo(limit) >= 0) {
                stop(Ending.late(limit));
            }
            // The time in which a hook holds the turn up is not the agent's.
            Session opened = session;
            if (opened != null && prompted() && opened.activity() == Activity.IDLE) {
                lastAtRest = now;
            }
            if (idle != null
                    && Duration.ofNanos(now - lastAtRest).compareTo(idle) >= 0
                    && link.client().silence().compareTo(idle) >= 0) {
                stop(Ending.silent(idle));
            }
        }
    }

    private static boolean endsSoon(CompletableFuture<?> work) {
        CompletableFuture<Void> look = new CompletableFuture<Void>().completeOnTimeout(null, LOOK_MILLIS, MILLISECONDS);
        CompletableFuture.anyOf(work, look).join();
        return work.isDone();
    }
}
