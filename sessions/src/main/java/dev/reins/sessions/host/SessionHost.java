package dev.reins.sessions.host;

import dev.reins.agents.Download;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.share.Share;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.StorageLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that are live in this process. It opens, finds and closes them, shares one {@link AgentProcess} among those
 * with equal specs, and stops that with the last of them. Any thread may use it. Its lock guards the lists.
 */
public final class SessionHost implements AutoCloseable {
    public static final int MAX_SESSIONS = 64;
    private static final Duration LAST_WORK = Duration.ofSeconds(10);

    /** Makes the one share of a session. */
    @FunctionalInterface
    public interface ShareMaker {
        Share of(SessionHost host, String sessionId);
    }

    private final Workbench workbench;
    private final Face face;
    private final UnaryOperator<AcpClientBuilder> setUp;
    private final JournalRouter journals = new JournalRouter();
    private final List<LocalSession> sessions = new CopyOnWriteArrayList<>();
    private final List<LocalSession> closing = new CopyOnWriteArrayList<>();
    /** Those that serve the host's own sessions. A room has its own. */
    private final List<AgentProcess> processes = new ArrayList<>();

    private final List<CompletableFuture<?>> background = new CopyOnWriteArrayList<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, Download> downloads = new ConcurrentHashMap<>();
    private volatile @Nullable ShareMaker sharing;
    private @Nullable SettingsWatch settings;
    private @Nullable CompletableFuture<Void> pruning;
    private boolean closed;

    /** {@code setUp} adds to each client what is the face's own, such as a recorder. */
    public SessionHost(Workbench workbench, Face face, UnaryOperator<AcpClientBuilder> setUp) {
        this.workbench = workbench;
        this.face = face;
        this.setUp = setUp;
    }

    /** Lets its sessions be shared. */
    public void shareThrough(ShareMaker maker) {
        sharing = maker;
    }

    Share newShare(LocalSession session) {
        ShareMaker maker = sharing;
        if (maker == null) {
            throw new UsageException("Only a session that a chat or `reins start` has opened can be shared.");
        }
        return maker.of(this, session.id());
    }

    public Workbench workbench() {
        return workbench;
    }

    public synchronized SettingsWatch settings() {
        if (settings == null) {
            settings = new SettingsWatch(workbench, sessions);
        }
        return settings;
    }

    /** The listener runs after any change to any session, from any thread, and must not block. This gives its removal. */
    public Runnable onChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    void changed() {
        listeners.forEach(Runnable::run);
    }

    public List<LocalSession> sessions() {
        return List.copyOf(sessions);
    }

    /** As {@link #sessions}, with those that are closing, whose journals are still locked. */
    public synchronized List<LocalSession> sessionsHeld() {
        return Stream.concat(sessions.stream(), closing.stream()).toList();
    }

    /** By {@link SessionController#id}, or by the id that it had before it was saved. */
    public @Nullable LocalSession find(String id) {
        return sessions.stream()
                .filter(session -> session.answersTo(id))
                .findFirst()
                .orElse(null);
    }

    /** Adds a session that has not started yet, so that it can be followed first. For one that is live, this gives that. */
    public LocalSession add(SessionPlan plan) {
        return add(plan, face);
    }

    /** As {@link #add(SessionPlan)}, for a window of another face than the host's own. */
    public synchronized LocalSession add(SessionPlan plan, Face opener) {
        LocalSession known = plan.resumes() == null ? null : find(plan.resumes());
        if (known != null) {
            return known;
        } else if (sessions.stream().filter(each -> each.face != Face.ROOM).count() >= MAX_SESSIONS) {
            throw new UsageException(MAX_SESSIONS + " sessions are live, which is the limit. Close one first.");
        }
        return add(plan, opener, processFor(plan));
    }

    /** Adds a room's session, on the agent that {@link #newProcess} has given the room. */
    public LocalSession addRoom(SessionPlan plan, AgentProcess process) {
        return add(plan, Face.ROOM, process);
    }

    private synchronized LocalSession add(SessionPlan plan, Face opener, AgentProcess process) {
        if (closed) {
            throw new UsageException("Reins is shutting down.");
        } else if (opener.hasPerson()) {
            workbench.catalogue().onDownload(this::downloaded);
        }
        // The id is no secret, and a secure one would cost a run its start-up time.
        String key = opener != Face.ROOM && plan.resumes() != null
                ? plan.resumes()
                : "new-"
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        LocalSession session = new LocalSession(this, key, opener, plan, process);
        process.sessions.add(session);
        // One that failed to resume may stand under the id that a room's gets.
        sessions.add(opener == Face.ROOM ? 0 : sessions.size(), session);
        return session;
    }

    private AgentProcess processFor(SessionPlan plan) {
        for (AgentProcess process : processes) {
            if (process.spec.equals(plan.spec()) && process.confinement.canServe(plan, process.agent())) {
                return process;
            }
        }
        processes.add(newProcess(plan, setUp, UnaryOperator.identity()));
        return processes.getLast();
    }

    /** An agent that is not shared, and has not started. {@code wrap} goes around the way to it. The caller stops it. */
    public AgentProcess newProcess(
            SessionPlan plan, UnaryOperator<AcpClientBuilder> own, UnaryOperator<Transport> wrap) {
        UnaryOperator<AcpClientBuilder> asks = face == Face.HEADLESS ? it -> it : AcpClientBuilder::attended;
        return new AgentProcess(plan, workbench, it -> own.apply(asks.apply(it.recorder(journals))), wrap);
    }

    /** Needs the lock. Gives the process if it was the session's alone, and is now to be stopped. */
    private @Nullable AgentProcess leaveProcess(LocalSession session) {
        AgentProcess process = session.process();
        process.sessions.remove(session);
        return process.sessions.isEmpty() && processes.remove(process) ? process : null;
    }

    /** Gives a session that could not be opened a plan under the settings and the sign-ins as they are now. */
    void replan(LocalSession session) {
        settings().reload();
        SessionPlan plan = new Planner(workbench).plan(session.plan().request());
        AgentProcess unused;
        synchronized (this) {
            if (!sessions.contains(session)) {
                throw new AcpException("The session has been closed.");
            }
            unused = leaveProcess(session);
            session.moveTo(plan, processFor(plan));
            session.process().sessions.add(session);
        }
        if (unused != null) {
            unused.stop();
        }
    }

    OpenSession openOnAgent(LocalSession session) {
        SessionPlan plan = session.plan();
        for (LocalSession earlier : closing) {
            if (plan.saved() != null && earlier.answersTo(plan.saved().id())) {
                earlier.ended.join();
            }
        }
        session.process().sideAgents.warmUp(plan);
        OpenSession open = new SessionOpener(plan, session.process(), workbench, journals).open();
        enforceLimits();
        return open;
    }

    /** {@code alsoOnAgent} runs once the session is closed, while its agent still runs. */
    CompletableFuture<Void> close(LocalSession session, Runnable alsoOnAgent) {
        AgentProcess unused;
        synchronized (this) {
            if (!sessions.remove(session)) {
                return session.ended;
            }
            closing.add(session);
            session.closed.complete(true);
            unused = leaveProcess(session);
        }
        changed();
        return inBackground(() -> {
            try {
                closeSession(session);
                alsoOnAgent.run();
            } finally {
                changed();
                if (unused != null) {
                    unused.stop();
                }
            }
        });
    }

    private void closeSession(LocalSession session) {
        try {
            OpenSession open = session.detach();
            if (open != null) {
                open.close();
                var _ = inBackground(() -> open.finishHooks(System.nanoTime()));
            }
        } finally {
            closing.remove(session);
            session.ended.complete(null);
        }
    }

    /** Does work that {@link #close} waits for. */
    public CompletableFuture<Void> inBackground(Runnable work) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, Threads.named("reins-background"));
        background.removeIf(CompletableFuture::isDone);
        background.add(done);
        return done;
    }

    /** Waits for a command's future, and throws its failure as it is. */
    public static void await(CompletableFuture<?> command) {
        try {
            command.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Nullable
    Download download(@Nullable String agentId) {
        return agentId == null ? null : downloads.get(agentId);
    }

    private void downloaded(Download download) {
        downloads.compute(download.agent(), (_, _) -> download.stage() == Download.Stage.ENDED ? null : download);
        sessions.forEach(LocalSession::changed);
    }

    private synchronized void enforceLimits() {
        StorageLimits limits = workbench.settings().storage();
        if ((limits.maxBytes() != null || limits.retention() != null) && (pruning == null || pruning.isDone())) {
            pruning = CompletableFuture.runAsync(() -> prune(limits), Threads.named("reins-prune"));
        }
    }

    private void prune(StorageLimits limits) {
        try {
            workbench.history().prune(limits, false);
        } catch (RuntimeException e) {
            workbench.warn("The storage limits could not be enforced: " + e.getMessage());
        }
    }

    /** Waits until the journals are written, and leaves the agents running. It is for a process that has to end now. */
    public void saveJournals() {
        sessions.stream().map(LocalSession::opened).filter(Objects::nonNull).forEach(OpenSession::closeJournal);
    }

    /** Stops every agent, and waits until all is saved and the hook commands have run. */
    @Override
    public void close() {
        Threads.awaitAll(background, LAST_WORK);
        List<AgentProcess> running;
        List<LocalSession> last;
        CompletableFuture<Void> pruned;
        synchronized (this) {
            closed = true;
            running = List.copyOf(processes);
            last = List.copyOf(sessions);
            pruned = pruning;
            processes.clear();
        }
        List<OpenSession> open = new ArrayList<>();
        for (LocalSession session : last) {
            OpenSession opened = session.detach();
            if (opened != null) {
                open.add(opened);
            }
        }
        if (running.size() == 1) {
            running.getFirst().stop();
        } else {
            running.stream()
                    .map(process -> inBackground(process::stop))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        open.forEach(OpenSession::finish);
        last.forEach(session -> session.ended.complete(null));
        long since = System.nanoTime();
        open.forEach(session -> session.finishHooks(since));
        Threads.awaitAll(background, LAST_WORK);
        if (pruned != null) {
            pruned.join();
        }
    }
}
