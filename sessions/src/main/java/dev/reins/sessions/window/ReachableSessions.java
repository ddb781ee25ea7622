package dev.reins.sessions.window;

import dev.reins.client.failure.AcpException;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every live session on this machine, for a process that shows many and acts on any: its own, and those of other owners. It
 * attaches to another's only while that is being used, since an attached window keeps a host alive. Any thread may use it.
 */
public final class ReachableSessions implements AutoCloseable {
    private static final long KEPT_NANOS = TimeUnit.SECONDS.toNanos(3);

    private record Used(RemoteSession session, long at) {}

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
        Used used = attached.compute(live.key(), (_, known) -> {
            try {
                boolean usable = known != null && !known.session().isClosed();
                return new Used(
                        usable ? known.session() : RemoteSession.attach(host.workbench(), live, changed),
                        System.nanoTime());
            } catch (AcpException endedOrOtherVersion) {
                return null;
            }
        });
        return used == null ? null : used.session();
    }

    /** For a session whose journal is locked: whether its owner is none that this Reins can attach to. */
    public boolean isOutOfReach(String id) {
        refresh();
        LiveEntry live = other(id);
        boolean closingHere =
                host.sessionsHeld().stream().anyMatch(session -> session.id().equals(id));
        return !closingHere && (live == null || live.owner().protocol() != WindowChannel.PROTOCOL);
    }

    /** Leaves the sessions that nobody has asked for lately. */
    public void detachUnused() {
        attached.forEach((key, used) -> {
            if (System.nanoTime() - used.at() > KEPT_NANOS && attached.remove(key, used)) {
                var _ = used.session().leave(Departure.KEEP);
            }
        });
    }

    @Override
    public void close() {
        attached.values().forEach(used -> used.session().detach());
    }
}
