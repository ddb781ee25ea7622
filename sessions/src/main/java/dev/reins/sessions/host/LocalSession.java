package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreResult;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Answer;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.host.SessionStatus.Phase;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.undo.RewindRequest;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.recent.LastChoices;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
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

    final Workbench workbench;
    final Face face;
    final PromptController prompts = new PromptController(this);
    /** Completes when it has been closed and saved. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    private final SessionHost host;
    private final String key;
    private final SessionListeners listeners = new SessionListeners();
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final AtomicLong revision = new AtomicLong();
    private final AtomicLong turnsEnded = new AtomicLong();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile SessionPlan plan;
    private volatile AgentProcess process;
    private volatile @Nullable OpenSession open;
    private volatile @Nullable ChosenOptions options;
    private volatile @Nullable SessionProblem problem;
    private volatile Instant since = Instant.now();
    private boolean starting;
    /** The agent runs, and has said that it no longer has the session. */
    private boolean forgotten;

    LocalSession(SessionHost host, String key, Face face, SessionPlan plan, AgentProcess process) {
        this.host = host;
        this.workbench = host.workbench();
        this.key = key;
        this.face = face;
        this.plan = plan;
        this.process = process;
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

    boolean answersTo(String id) {
        return key.equals(id) || id().equals(id);
    }

    public SessionPlan plan() {
        return plan;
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
            throw new UsageException("The session is not open yet.");
        }
        return now;
    }

    private Session session() {
        return open().session();
    }

    synchronized Phase phase() {
        if (starting) {
            return Phase.STARTING;
        } else if (open == null) {
            return Phase.FAILED;
        } else if (forgotten || !session().isAttached()) {
            return Phase.LOST;
        }
        return process.client().state() == ClientState.INITIALIZING ? Phase.RECONNECTING : Phase.OPEN;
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
                    starting || signIn != null || prompts.pending.isAnyUnderWay(),
                    now != null && now.checkpoints() != null,
                    session == null ? plan.spec().approve() : AgentProcessSpec.nameOf(session.permissions()),
                    prompts.pending.waiting(),
                    process.questionsOf(session),
                    problem,
                    signIn,
                    plan.shortfalls(),
                    turnsEnded.get(),
                    since);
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
        return new SessionStatus.WorkProgress(
                host.download(plan.spec().agent().id()),
                checkpoints == null ? null : checkpoints.underway(),
                checkpoints == null ? null : checkpoints.latest());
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
    public Subscription follow(Listener listener) {
        return listeners.add(listener);
    }

    @Override
    public synchronized void start() {
        if (!phase().isOpen()) {
            begin(false);
        }
    }

    @Override
    public void restart() {
        begin(true);
    }

    private synchronized void begin(boolean afresh) {
        requireOwnAgent();
        if (!starting && !isClosed()) {
            boolean replace = afresh || forgotten;
            starting = true;
            problem = null;
            since = Instant.now();
            prompts.pending.mark(Submission.State.HELD, Submission.State.QUEUED);
            Thread.ofPlatform().name("reins-open").daemon().start(() -> bringUp(replace));
        }
    }

    private void requireOwnAgent() {
        if (face == Face.ROOM) {
            throw new UsageException(OWNER_ONLY);
        }
    }

    /** Opens or resumes the session and sets its options. Only then do the prompts that have waited go out. */
    private void bringUp(boolean afresh) {
        changed();
        boolean attached = false;
        boolean inForce = false;
        try {
            if (open == null) {
                if (afresh) {
                    host.replan(this);
                }
                openFirst();
            } else if (afresh || !session().isAttached()) {
                process.resume(session(), afresh);
                listeners.tell(Listener::resumed);
            }
            attached = true;
            enforceOptions();
            inForce = true;
        } catch (RuntimeException e) {
            if (attached && !(e instanceof AgentGoneException)) {
                prompts.reportHeld(e, 1);
            } else {
                report(SessionProblem.of(SessionProblem.Kind.START, e));
            }
        } finally {
            started(attached, inForce);
        }
    }

    private void started(boolean attached, boolean optionsInForce) {
        synchronized (this) {
            starting = false;
            forgotten &= !attached;
            prompts.started(phase().isOpen() && !isClosed(), optionsInForce);
        }
        prompts.save(false);
        changed();
    }

    /** Needs the host's lock. */
    void moveTo(SessionPlan next, AgentProcess other) {
        subscriptions.forEach(Subscription::close);
        plan = next;
        process = other;
        watchProcess();
    }

    /** Opens the session on the calling thread, and throws what keeps it from that. Its options are not set yet. */
    public OpenSession openNow() {
        synchronized (this) {
            starting = true;
        }
        try {
            return openFirst();
        } finally {
            started(true, true);
        }
    }

    private OpenSession openFirst() {
        OpenSession opened = host.openOnAgent(this);
        Session session = opened.session();
        ChosenOptions chosen = new ChosenOptions(session, plan, opened.handedOver, workbench::warn);
        session.addHook(new OutgoingPrompts(prompts, chosen, opened));
        opened.equip(plan, process, face, workbench);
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
            opened.close();
            throw new AcpException("The session has been closed.");
        } else if (face != Face.HEADLESS) {
            subscriptions.add(session.on(Event.class, this::heard));
            listeners.opened(opened);
        }
        if (face.hasPerson() && plan.request().isFresh() && session.room().isEmpty()) {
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
        if (event instanceof Event.TurnEnded) {
            turnsEnded.incrementAndGet();
        } else if (event instanceof Event.ActivityChanged changed && changed.activity() == Activity.RUNNING) {
            since = Instant.now();
            clearProblem();
        } else if (event instanceof Event.Disconnected gone && phase() == Phase.LOST) {
            report(SessionProblem.lost(gone.reason()));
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

    void agentForgot() {
        synchronized (this) {
            forgotten = true;
        }
        report(SessionProblem.lost("The agent no longer has this session."));
    }

    void report(SessionProblem latest) {
        listeners.flush();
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
    public void send(Prompt prompt, boolean steer, Sender sender) {
        submit(prompt, steer, sender);
    }

    /** As {@link #send}, for a caller that follows the prompt. */
    public PendingPrompt submit(Prompt prompt, boolean steer, Sender sender) {
        return prompts.submit(prompt, steer, sender);
    }

    /** Sends a headless session's prompt and waits for its turn, which is cancelled when {@code stop} completes. */
    public TurnResult runTurn(Prompt prompt, CompletableFuture<?> stop) {
        enforceOptions();
        if (stop.isDone()) {
            throw new AcpException("The turn was stopped before it began.");
        }
        return prompts.runTurn(prompt, stop);
    }

    /** Withdraws a prompt that waits, or cancels its turn. */
    public void cancel(PendingPrompt prompt) {
        prompts.cancel(prompt);
    }

    /** Lets just these held prompts go. */
    public synchronized void release(List<PendingPrompt> held) {
        prompts.pending.release(held::contains);
    }

    @Override
    public void stop() {
        session().cancel();
    }

    @Override
    public void stop(Entry entry) {
        session().cancel(entry);
    }

    @Override
    public void resumeQueue(Sender sender) {
        SessionProblem last = problem;
        if (sender == Sender.OWNER && last != null && last.kind() == SessionProblem.Kind.PROMPTS_HELD) {
            requireNonNull(options).relent();
        }
        prompts.resume(sender);
    }

    @Override
    public synchronized void pauseQueue(boolean paused) {
        prompts.pending.pause(paused);
    }

    @Override
    public boolean edit(long promptId, String text, List<Content> moreAttachments, Sender editor) {
        return prompts.edit(promptId, text, moreAttachments, editor);
    }

    @Override
    public boolean move(long promptId, int position) {
        return prompts.change(() -> prompts.pending.move(promptId, position));
    }

    @Override
    public boolean remove(long promptId) {
        return prompts.change(() -> prompts.pending.remove(promptId));
    }

    @Override
    public void restore(long promptId) {
        prompts.change(() -> prompts.pending.restore(
                promptId, starting || (phase().isOpen() && session().activity() != Activity.IDLE), phase().isOpen()));
    }

    @Override
    public CompletableFuture<Void> setOption(String option, String value, Sender sender) {
        Session session = session();
        return requireNonNull(options)
                .choose(option, value)
                .thenRunAsync(
                        () -> {
                            SessionProblem last = problem;
                            if (last != null && last.kind() == SessionProblem.Kind.PROMPTS_HELD) {
                                problem = null;
                                changed();
                            }
                            if (sender == Sender.OWNER && face.hasPerson()) {
                                new LastChoices(workbench.environment())
                                        .remember(plan.agentName(process.agent()), session.options());
                            }
                        },
                        Thread::startVirtualThread);
    }

    @Override
    public Policy permissions() {
        return session().permissions();
    }

    @Override
    public void setApproval(String mode) {
        session().setPermissions(process.sideAgents.policy(mode, permissions().rules()));
        changed();
    }

    @Override
    public boolean answer(Question question, Answer answer, String window) {
        workbench.masker().rememberAnswer(question, answer);
        return process.client().answer(question, answer, window);
    }

    @Override
    public List<Rule> suggestRules(Question question) {
        Masker masker = workbench.masker();
        return process.client().suggestRules(question).stream()
                .filter(rule -> masker.text(rule.toString()).equals(rule.toString()))
                .toList();
    }

    @Override
    public String ruleReach(RuleScope scope) {
        return RuleBook.of(workbench, plan).reach(scope);
    }

    @Override
    public CompletableFuture<Void> saveRule(Rule rule, RuleScope scope) {
        return host.saveRule(plan, rule, scope);
    }

    @Override
    public void signIn(String methodId) {
        requireOwnAgent();
        AgentInfo agent = process.agent();
        boolean restarts = agent == null
                || agent.authMethods().stream()
                        .noneMatch(method -> method.id().equals(methodId) && method instanceof AuthMethod.Managed);
        if (restarts && process.sessions.stream().anyMatch(each -> each.status().isInTurn())) {
            throw new UsageException("This sign-in restarts the agent, which is in a turn. Wait for that, or stop it.");
        }
        process.signIn.begin(
                methodId,
                process.client(),
                line -> {
                    listeners.tell(listener -> listener.signInOutput(line));
                    changed();
                },
                this::signInEnded,
                this::changed);
        changed();
    }

    private void signInEnded(@Nullable RuntimeException failure) {
        if (failure == null) {
            listeners.tell(Listener::signedIn);
            begin(false);
        } else if (!(failure instanceof CancellationException)) {
            report(SessionProblem.of(SessionProblem.Kind.SIGN_IN_FAILED, failure));
        }
    }

    @Override
    public void enterSignIn(Map<String, String> values) {
        process.signIn.submit(values);
        changed();
    }

    @Override
    public boolean cancelSignIn() {
        return process.signIn.cancel();
    }

    @Override
    public void signOut() {
        process.signOut();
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
    public RestoreResult rewind(RewindRequest request) {
        return open().requireCheckpoints().rewind(request);
    }

    @Override
    public Inventory inventory() {
        return Inventory.take(
                plan, process.agent(), open == null ? null : permissions(), process.sideAgents.troubles(), workbench);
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
        Runnable both = savedId == null ? onAgent : () -> history.forget(history.find(savedId), onAgent);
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

    boolean isClosed() {
        return closed.isDone();
    }

    /** Ends all but the session itself, which it gives if that was opened. */
    @Nullable
    OpenSession detach() {
        synchronized (this) {
            closed.complete(true);
        }
        prompts.save(true);
        subscriptions.forEach(Subscription::close);
        listeners.clear();
        return open;
    }
}
