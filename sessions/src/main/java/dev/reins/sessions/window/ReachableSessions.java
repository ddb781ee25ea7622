package dev.reins.sessions.window;

import dev.reins.client.system.Threads;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every live session on this machine, for a process that shows many and acts on any: its own, and those of other owners. It
 * attaches to another's only while that is being used, since an attached window keeps a host alive. Any thread may use it.
 */
public final class ReachableSessions implements AutoCloseable {
    private static final long KEPT_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** How long a caller waits for an owner. One that has stalled then holds no view up. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** An attachment that was begun {@code since} and last wanted {@code at}, both by {@link System#nanoTime}. */
    private record Used(CompletableFuture<RemoteSession> attaching, long since, long at) {
        boolean isOver(long now) {
            return switch (attaching.state()) {
                case RUNNING -> false;
                case SUCCESS -> attaching.resultNow().isClosed();
                case FAILED, CANCELLED -> now - since > PATIENCE.toNanos();
            };
        }

        void detach() {
            var _ = attaching.thenAccept(RemoteSession::detach);
        }
    }

    private final SessionHost host;
    private final LiveRegistry registry;
    private final Runnable changed;
    private final Map<String, Used> attached = new ConcurrentHashMap<>();
    private volatile List<LiveEntry> others = List.of();

    /** {@code changed} runs after any change to another owner's session, and must not block. */
    public ReachableSessions(SessionHost host, Runnable changed) {
        this.host = host;
        this.registry = new LiveRegistry(host.workbench().folders());
        this.changed = changed;
    }

    /** The sessions of other owners, as of the last {@link #refresh}. */
    public List<LiveEntry> others() {
        return others;
    }

    public @Nullable LiveEntry other(String id) {
        return others.stream()
                .filter(entry -> entry.id().equals(id) || entry.key().equals(id))
                .findFirst()
                .orElse(null);
    }

    public synchronized void refresh() {
        Set<String> own = host.sessionsHeld().stream().map(LocalSession::key).collect(Collectors.toSet());
        List<LiveEntry> now = registry.list().stream()
                .filter(entry -> !own.contains(entry.key()))
                .toList();
        if (!now.equals(others)) {
            others = now;
            changed.run();
        }
    }

    /** Null unless it is live, under an owner that this Reins can attach to. */
    public @Nullable SessionController find(String id) {
        SessionController own = host.find(id);
        LiveEntry live = own == null ? other(id) : null;
        if (live == null) {
            return own;
        }
        long now = System.nanoTime();
        Used used = attached.compute(
                live.key(),
                (_, known) -> known != null && !known.isOver(now)
                        ? new Used(known.attaching(), known.since(), now)
                        : new Used(
                                CompletableFuture.supplyAsync(
                                        () -> RemoteSession.attach(host.workbench(), live, changed),
                                        Threads.named("reins-attach")),
                                now,
                                now));
        Threads.awaitAll(List.of(used.attaching()), PATIENCE.minusNanos(now - used.since()));
        return used.attaching().state() == Future.State.SUCCESS
                ? used.attaching().resultNow()
                : null;
    }

    /** Whether a session for which {@link #find} gives none is open all the same, in a Reins that cannot be attached to. */
    public boolean isOutOfReach(String id) {
        return host.workbench().history().isOpen(id)
                && host.sessionsHeld().stream()
                        .noneMatch(session -> session.id().equals(id));
    }

    /** Leaves the sessions that nobody has asked for lately. */
    public void detachUnused() {
        attached.forEach((key, used) -> {
            if (System.nanoTime() - used.at() > KEPT_NANOS && attached.remove(key, used)) {
                used.detach();
            }
        });
    }

    @Override
    public void close() {
        attached.values().forEach(Used::detach);
    }
}
