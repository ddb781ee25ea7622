package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.model.Submission;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.SessionStatus.Phase;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.History;
import dev.reins.store.history.LastChoices;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.ChangeCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The controller of a session whose agent runs in this process. Rooms and headless commands always run beside it, and use
 * the further methods here.
 *
 * <p>Its lock guards the phase and the prompts. It is taken before the client's lock, and is never held while the agent is
 * waited for.
 */
public final class LocalSession implements SessionController {
    static final String OWNER_ONLY =
            "Only the chat or the room that opened this session can start its agent or sign in.";

    static final String NOT_OPEN = "The session is not open yet.";

    final Workbench workbench;
    final Face face;
    private final PromptController prompts = new PromptController(this);
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    final SessionStarter starter;
    final WorkRecord work;
    volatile @Nullable SessionProblem problem;
    private final SessionHost host;
    private final String key;
    final SessionListeners listeners = new SessionListeners();
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final AtomicLong revision = new AtomicLong();
    private final AtomicLong turnsEnded = new AtomicLong();
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile SessionPlan plan;
    private volatile AgentProcess process;
    private volatile @Nullable OpenSession open;
    private volatile @Nullable ChosenOptions options;

    private volatile @Nullable Share share;
    private volatile boolean takesSnapshots = true;
    private volatile Instant since = Instant.now();
    private volatile Instant usedAt;

    LocalSession(SessionHost host, String key, Face face, SessionPlan plan, AgentProcess process) {
        this.host = host;
        this.starter = new SessionStarter(this, host);
        this.workbench = host.workbench();
        this.key = key;
        this.face = face;
        this.plan = plan;
        this.process = process;
        this.work = new WorkRecord(this, plan);
        this.usedAt =
                plan.resumes() == null ? since : requireNonNull(plan.saved()).updatedAt();
        watchProcess();
    }

    /** A question may come before the session is open, or outside any. */
    private void watchProcess() {
        if (face != Face.HEADLESS) {
            for (var type :
                    List.of(Event.StateChanged.class, Event.QuestionAsked.class, Event.QuestionResolved.class)) {
                subscriptions.add(process.client().on(type, _ -> changed()));
            }
        }
    }

    @Override
    public String id() {
        OpenSession now = open;
        return requireNonNullElse(now == null ? null : now.savedId(), key);
    }

    /** The id that it had before it was saved. */
    public String key() {
        return key;
    }

    boolean answersTo(String id) {
        return key.equals(id) || id().equals(id);
    }

    public SessionPlan plan() {
        return plan;
    }

    @Override
    public PlanOutline outline() {
        return plan.outline();
    }

    public AgentProcess process() {
        return process;
    }

    public @Nullable OpenSession opened() {
        return open;
    }

    /** As {@link #opened}, where none is a {@link UsageException}. */
    public OpenSession open() {
        OpenSession now = open;
        if (now == null) {
            throw new UsageException(NOT_OPEN);
        }
        return now;
    }

    Session session() {
        return open().session();
    }

    synchronized Phase phase() {
        return starter.phase();
    }

    @Override
    public SessionStatus status() {
        SessionStatus.SignInState signIn = process.signIn.state();
        synchronized (this) {
            Phase phase = phase();
            OpenSession now = open;
            Session session = now == null ? null : now.session();
            AgentInfo agent = process.agent();
            return new SessionStatus(
                    id(),
                    now == null ? null : now.savedId(),
                    session == null ? null : session.id(),
                    face,
                    phase,
                    plan.cwd(),
                    plan.spec().agent(),
                    plan.agentName(agent),
                    agent,
                    session != null && phase.isOpen() ? session.activity() : Activity.IDLE,
                    session == null ? null : session.room().orElse(null),
                    phase == Phase.STARTING || signIn != null || prompts.pending.isAnyUnderWay(),
                    now == null ? NOT_OPEN : now.whyNoSnapshots(),
                    session == null
                            ? plan.spec().approve()
                            : Words.of(session.permissions().mode()),
                    process.confinement.mode(),
                    prompts.pending.waiting(),
                    process.questionsOf(session),
                    // A sign-in for another session may have brought this one back.
                    phase.isOpen() && hasProblem(SessionProblem.Kind.AGENT_LOST) ? null : problem,
                    signIn,
                    plan.shortfalls(),
                    work.failure(),
                    work.usage(),
                    turnsEnded.get(),
                    since,
                    usedAt);
        }
    }

    @Override
    public long revision() {
        return revision.get();
    }

    @Override
    public SessionStatus.WorkProgress progress() {
        OpenSession now = open;
        Checkpoints checkpoints = now == null ? null : now.checkpoints();
        Changes latest = checkpoints == null ? null : checkpoints.latest();
        return new SessionStatus.WorkProgress(
                host.download(plan.spec().agent().id()),
                checkpoints == null ? null : checkpoints.underway(),
                latest == null ? null : ChangeCounts.of(latest));
    }

    @Override
    public Duration silence() {
        return process.client().silence();
    }

    @Override
    public String stderr() {
        return process.client().stderrTail();
    }

    @Override
    public SessionState state() {
        return session().state();
    }

    @Override
    public void follow(Listener listener) {
        listeners.add(listener);
    }

    public void unfollow(Listener listener) {
        listeners.remove(listener);
    }

    public WorkRecord work() {
        return work;
    }

    @Override
    public synchronized void start() {
        if (!phase().isOpen()) {
            starter.begin(false);
        }
    }

    @Override
    public void restart() {
        starter.begin(true);
    }

    /** Needs the lock. */
    void startBegan() {
        problem = null;
        since = Instant.now();
        prompts.pending.mark(Submission.State.HELD, Submission.State.QUEUED);
    }

    void requireOwnAgent() {
        if (!face.hasPerson()) {
            throw new UsageException(OWNER_ONLY);
        }
    }

    /** Needs the host's lock. */
    void moveTo(SessionPlan next, AgentProcess other) {
        subscriptions.forEach(Subscription::close);
        plan = next;
        process = other;
        watchProcess();
    }

    /** For a caller that takes snapshots around the session's work itself. Call it before the session opens. */
    public void leaveSnapshotsToCaller() {
        takesSnapshots = false;
    }

    /** Opens the session on the calling thread, and throws what keeps it from that. Its options are not set yet. */
    public OpenSession openNow() {
        return starter.openOnThisThread();
    }

    OpenSession openFirst() {
        OpenSession opened = host.openOnAgent(this);
        Session session = opened.session();
        ChosenOptions chosen = new ChosenOptions(opened, plan, workbench::warn);
        session.addHook(new OutgoingPrompts(prompts, chosen, opened));
        opened.equip(plan, process, face, takesSnapshots, workbench);
        SavedQueue queue = face.hasPerson() ? opened.savedQueue() : null;
        List<SavedQueue.SavedPrompt> earlier = queue == null ? List.of() : queue.load();
        boolean wanted;
        synchronized (this) {
            wanted = !isClosed();
            if (wanted) {
                options = chosen;
                open = opened;
                prompts.attach(session, queue, earlier);
            }
        }
        if (!wanted) {
            Thread.interrupted();
            opened.close();
            throw new AcpException("The session has been closed.");
        } else if (face != Face.HEADLESS) {
            subscriptions.add(session.on(Event.class, this::heard));
        }
        listeners.opened(opened);
        if ((face == Face.CHAT || face == Face.PAGE)
                && plan.request().isFresh()
                && session.room().isEmpty()) {
            chosen.recall(new LastChoices(workbench.environment()), plan.agentName(process.agent()));
        }
        return opened;
    }

    /** Blocks until the chosen options are in force, and throws what keeps one from it. Every prompt waits for this. */
    public void enforceOptions() {
        ChosenOptions chosen = requireNonNull(options);
        process.signedIn(() -> {
            chosen.enforce();
            return chosen;
        });
    }

    private void heard(Event event) {
        if (event instanceof Event.TurnEnded ended) {
            work.turnEnded(ended.result());
            turnsEnded.incrementAndGet();
        } else if (event instanceof Event.QuestionResolved resolved) {
            open().decided(resolved.decision());
        } else if (event instanceof Event.UsageChanged) {
            var _ = work.refreshUsage();
        } else if (event instanceof Event.ActivityChanged changed && changed.activity() == Activity.RUNNING) {
            since = Instant.now();
            usedAt = since;
            clearProblem();
        } else if (event instanceof Event.Disconnected gone) {
            starter.agentLost(gone.reason());
        }
        if (event instanceof Event.QueueChanged || event instanceof Event.ActivityChanged) {
            prompts.save(false);
        }
        if (event instanceof Event.Chunk) {
            revision.incrementAndGet();
            host.changed();
        } else {
            changed();
        }
    }

    /** The event of a turn's start may be heard after the failure of that turn. */
    private synchronized void clearProblem() {
        if (session().activity() != Activity.IDLE) {
            problem = null;
        }
    }

    boolean hasProblem(SessionProblem.Kind kind) {
        SessionProblem last = problem;
        return last != null && last.kind() == kind;
    }

    /** The owner has seen why the prompts are held, and wants them to go all the same. */
    void waiveOptions() {
        if (hasProblem(SessionProblem.Kind.PROMPTS_HELD)) {
            requireNonNull(options).waive();
        }
    }

    void report(SessionProblem latest) {
        listeners.flush();
        if (latest.kind() != SessionProblem.Kind.AGENT_LOST && latest.kind() != SessionProblem.Kind.SIGN_IN_FAILED) {
            work.fail(latest.toFailure());
        }
        if (latest.kind() != SessionProblem.Kind.TURN_FAILED) {
            problem = latest;
        }
        listeners.tell(listener -> listener.problem(latest));
        changed();
    }

    void changed() {
        revision.incrementAndGet();
        listeners.tell(Listener::changed);
        host.changed();
    }

    @Override
    public PromptController prompts() {
        return prompts;
    }

    @Override
    public ApprovalCommands approvals() {
        return new SessionApprovals(this, host);
    }

    @Override
    public SignInCommands signIn() {
        return new SessionSignIn(this);
    }

    @Override
    public Share share() {
        synchronized (subscriptions) {
            Share known = share;
            share = known != null ? known : host.newShare(this);
            return requireNonNull(share);
        }
    }

    @Override
    public void stop() {
        synchronized (this) {
            prompts.pending.holdExplanations();
        }
        session().cancel();
    }

    @Override
    public void stop(Entry entry) {
        session().cancel(entry);
    }

    @Override
    public CompletableFuture<Void> setOption(String option, String value, Sender sender) {
        return new OptionChange(this, session(), requireNonNull(options)).set(option, value, sender);
    }

    @Override
    public SavedSession saved() {
        String id = open().savedNow();
        if (id == null) {
            throw new UsageException("That needs a saved session, and this one is not being saved.");
        }
        return workbench.history().find(id);
    }

    @Override
    public Ledger snapshots() {
        return open().requireCheckpoints().ledger();
    }

    @Override
    public RestoreResult restore(RestoreRequest request) {
        return open().requireCheckpoints().restore(request);
    }

    @Override
    public RestoreResult restoreLines(LineRequest request) {
        return open().requireCheckpoints().restoreLines(request);
    }

    @Override
    public void addNotice(String text) {
        session().addNotice(text);
    }

    @Override
    public Inventory inventory() {
        Policy policy = open == null ? null : session().permissions();
        return Inventory.take(
                plan, process.agent(), policy, process.confinement.mode(), process.sideAgents.troubles(), workbench);
    }

    @Override
    public List<SessionSummary> unsavedSessions() {
        Set<String> live = process.client().sessions().stream().map(Session::id).collect(Collectors.toSet());
        return AgentSessions.unsaved(process, plan.cwd(), workbench.history().list()).stream()
                .filter(listed -> !live.contains(listed.id()))
                .toList();
    }

    @Override
    public void deleteOnAgent(String agentSessionId, @Nullable String savedId) {
        History history = workbench.history();
        Runnable onAgent = () -> process.client().deleteSession(agentSessionId);
        Runnable both = savedId == null ? onAgent : () -> history.delete(history.find(savedId), onAgent);
        if (open != null && session().id().equals(agentSessionId)) {
            SessionHost.await(host.close(this, both));
        } else {
            both.run();
        }
        workbench.search().dropDeleted();
    }

    @Override
    public CompletableFuture<Void> close() {
        return host.close(this, () -> {});
    }

    /** Runs an action, on a thread of its own, once the session has left its host. */
    public void afterClosing(Runnable action) {
        var _ = closed.thenRunAsync(action, Thread::startVirtualThread);
    }

    /** Completes when it has been closed and saved. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    public boolean isClosed() {
        return closed.isDone();
    }

    /** Ends all but the session itself, which it gives if that was opened.  */
    @Nullable
    OpenSession detach() {
        synchronized (this) {
            closed.complete(true);
        }
        Share shared = share;
        if (shared != null) {
            shared.close();
        }
        prompts.save(true);
        subscriptions.forEach(Subscription::close);
        listeners.tell(listener -> listener.closed("The session has been closed."));
        listeners.clear();
        starter.abandon();
        return open;
    }
}
