package dev.reins.sessions.window;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClientBuilder;
import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.owner.SessionServer;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.live.LiveEntry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of one chat, wherever they run. It opens new ones in a host, or with none in this process, and attaches to those
 * that are live already. Any thread may use it.
 */
public final class ChatSessions implements AutoCloseable {
    private static final Duration LAST_WORK = Duration.ofSeconds(20);

    private final Workbench workbench;
    private final @Nullable HostedSessions hosted;
    private final @Nullable SessionHost local;
    private final @Nullable SessionServer server;
    private final Set<RemoteSession> remote = ConcurrentHashMap.newKeySet();
    private final List<CompletableFuture<?>> background = new CopyOnWriteArrayList<>();
    private volatile Departure departure = Departure.CLOSE_IF_IDLE;

    /** For sessions that outlive the chat. */
    public ChatSessions(Workbench workbench, HostLauncher launcher) {
        this.workbench = workbench;
        this.hosted = new HostedSessions(workbench, launcher, Face.CHAT);
        this.local = null;
        this.server = null;
    }

    /** For sessions that end with the chat. {@code setUp} adds to each client. */
    public ChatSessions(Workbench workbench, UnaryOperator<AcpClientBuilder> setUp, SessionHost.ShareMaker sharing) {
        this.workbench = workbench;
        this.hosted = null;
        this.local = new SessionHost(workbench, Face.CHAT, setUp);
        local.shareThrough(sharing);
        this.server = SessionServer.start(local, () -> true);
    }

    /** Returns at once, with a session that has not started. A copy of the session {@code beside} is opened in that one's host, whose agent may be the only one that knows it. */
    public SessionController open(SessionPlan plan, @Nullable SessionController beside) {
        if (hosted == null) {
            return requireNonNull(local).add(plan);
        }
        RemoteSession other =
                beside instanceof RemoteSession session && plan.request().copy() == CopyMode.FORK ? session : null;
        return keep(hosted.open(plan, null, other));
    }

    /** It blocks. See {@link RemoteSession#attach}. */
    public SessionController attach(LiveEntry live) {
        SessionController own = local == null ? null : local.find(live.key());
        return own != null ? own : keep(RemoteSession.attach(workbench, live, () -> {}));
    }

    private RemoteSession keep(RemoteSession session) {
        remote.removeIf(RemoteSession::isClosed);
        remote.add(session);
        return session;
    }

    /** Gives a session up, and waits for that. It is closed unless it has work or another window. */
    public static void release(SessionController session) {
        SessionHost.await(
                session instanceof RemoteSession remote ? remote.leave(Departure.CLOSE_IF_IDLE) : session.close());
    }

    /** Whether a session can go on after the chat has ended. */
    public static boolean outlivesChat(SessionController session) {
        return session instanceof RemoteSession;
    }

    /** Does work that {@link #close} waits for. */
    public CompletableFuture<Void> inBackground(Runnable work) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, Threads.named("reins-background"));
        background.removeIf(CompletableFuture::isDone);
        background.add(done);
        return done;
    }

    /** Waits for that work, such as the closing of a session that is to be resumed. */
    public void awaitBackground() {
        Threads.awaitAll(background, LAST_WORK);
    }

    /** Says what {@link #close} does with the sessions that could go on. By default it closes those that have no work. */
    public void leaveBy(Departure how) {
        departure = how;
    }

    /** Stops the agents that are to end, and waits until all is saved. */
    @Override
    public void close() {
        awaitBackground();
        Threads.awaitAll(
                remote.stream().map(session -> session.leave(departure)).toList(), LAST_WORK);
        try (server) {
            if (local != null) {
                local.close();
            }
        }
    }
}
