package dev.reins.sessions.owner;

import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.model.Prompt;
import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.host.SettingsWatch;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.wire.OpenRequest;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.live.LiveRegistry;
import dev.reins.store.live.Owner;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The process that holds sessions for windows which may go away. It closes a session that has had no window, no work and no open
 * question for a while, and ends with its last. Its monitor guards it.
 */
public final class DetachedHost implements SessionServer.Hosting, AutoCloseable {
    /** Long enough for a follow-up to find the agent running, and short enough that idle agents do not pile up. */
    public static final Duration LINGER = Duration.ofSeconds(45);

    private static final Duration REST = Duration.ofSeconds(3);
    private static final Duration SETTINGS_POLL = Duration.ofMillis(400);

    private final SessionHost host;
    private final SessionServer server;
    private final SettingsWatch settings;
    private final Duration linger;
    private final Map<LocalSession, Long> idleSince = new HashMap<>();
    private final long started = System.nanoTime();
    /** The window has planned the same request, and has shown the warnings of that. */
    private final ThreadLocal<Boolean> planning = ThreadLocal.withInitial(() -> false);

    // The thread in run owns these, like idleSince.
    private long turnsSeen;
    private long lastWork = System.nanoTime();
    private boolean collected;

    private boolean used;
    private boolean ending;
    private boolean changed;

    /** An idle host does not look at the settings, so a prompt has it catch up. */
    private final class CurrentRules implements Hook {
        @Override
        public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
            settings.catchUp();
            return prompt;
        }
    }

    /** Starts to listen. {@code setUp} adds to each client, as in a {@link SessionHost}. */
    public DetachedHost(
            ProcessEnvironment environment,
            UnaryOperator<AcpClientBuilder> setUp,
            SessionHost.ShareMaker sharing,
            Duration linger)
            throws IOException {
        this.linger = linger;
        host = new SessionHost(
                new Workbench(environment.withWarnings(this::warn)),
                Face.BACKGROUND,
                builder -> setUp.apply(builder.hook(new CurrentRules())));
        settings = host.settings();
        host.shareThrough(sharing);
        server = new SessionServer(host, () -> false, this);
        server.begin();
    }

    public Owner owner() {
        return server.owner();
    }

    /** With no window to show it, a warning goes into the conversations, where the user finds it later. */
    public void warn(String message) {
        if (!planning.get() && !server.warnWindow(message)) {
            // The caller may be a journal's own thread.
            Threads.daemon("reins-warning", () -> {
                for (LocalSession session : host.sessions()) {
                    OpenSession open = session.opened();
                    if (open != null) {
                        open.session().addNotice(message);
                    }
                }
            });
        }
    }

    @Override
    public @Nullable LocalSession open(OpenRequest asked) {
        LocalSession session;
        settings.catchUp();
        planning.set(true);
        try {
            SessionPlan plan = new Planner(host.workbench()).plan(asked.request());
            synchronized (this) {
                session = ending ? null : host.add(plan, asked.face());
            }
        } finally {
            planning.remove();
            synchronized (this) {
                used = true;
                changed();
            }
        }
        String name = asked.name();
        if (session != null && name != null) {
            try {
                new LiveRegistry(host.workbench().folders()).claim(name, () -> server.name(session, name));
            } catch (RuntimeException taken) {
                SessionHost.await(session.close());
                throw taken;
            }
        }
        return session;
    }

    @Override
    public synchronized void changed() {
        changed = true;
        notifyAll();
    }

    @Override
    public synchronized boolean isEnding() {
        ending |= host.sessions().isEmpty() && (used || System.nanoTime() - started >= linger.toNanos());
        return ending;
    }

    /** Has {@link #run} return, as for a signal. */
    public synchronized void stop() {
        ending = true;
        changed();
    }

    /** Returns when it is time to close. */
    public void run() {
        while (!isEnding()) {
            Duration next = Collections.min(List.of(closeExpired(), returnMemory(), followSettings()));
            synchronized (this) {
                Threads.await(this, () -> changed || ending, used ? next : linger);
                changed = false;
            }
        }
    }

    /** Gives the time until it is to look again. */
    private Duration followSettings() {
        if (host.sessions().stream().allMatch(session -> session.status().isIdle())) {
            return Threads.FOREVER;
        }
        settings.poll();
        return SETTINGS_POLL;
    }

    /** Gives what work has taken back to the system, once that has been at rest for a while. It gives the time until then. */
    private Duration returnMemory() {
        long now = System.nanoTime();
        List<SessionStatus> all =
                host.sessions().stream().map(LocalSession::status).toList();
        long turns = all.stream().mapToLong(SessionStatus::turnsEnded).sum();
        boolean working = all.stream()
                .anyMatch(status -> status.working() && status.questions().isEmpty());
        if (working || turns != turnsSeen) {
            turnsSeen = turns;
            lastWork = now;
            collected = false;
        }
        Duration left = REST.minusNanos(now - lastWork);
        if (!collected && !left.isPositive()) {
            collected = true;
            System.gc();
        }
        return collected ? Threads.FOREVER : left;
    }

    /** Gives the time until it is to look again. */
    private Duration closeExpired() {
        long now = System.nanoTime();
        List<LocalSession> unwatched = host.sessions().stream()
                .filter(session -> server.windowsOf(session) == 0)
                .toList();
        List<LocalSession> idle = unwatched.stream().filter(this::isIdle).toList();
        idleSince.keySet().retainAll(idle);
        Duration next = unwatched.isEmpty() ? Threads.FOREVER : linger;
        for (LocalSession session : idle) {
            Duration left = linger.minusNanos(now - idleSince.computeIfAbsent(session, _ -> now));
            if (!left.isPositive()) {
                server.closeIfUnwatched(session, isIdle(session));
            }
            next = left.compareTo(next) < 0 ? left : next;
        }
        return next;
    }

    /** Once the socket has been removed, no answer can come. */
    private boolean isIdle(LocalSession session) {
        SessionStatus status = session.status();
        return status.isIdle() || (!status.questions().isEmpty() && Files.notExists(owner().socket()));
    }

    /** Cancels what still runs, and waits until all is saved. */
    @Override
    public void close() {
        try (server;
                host) {
            host.sessions().forEach(session -> session.work().interrupt());
        }
    }
}
