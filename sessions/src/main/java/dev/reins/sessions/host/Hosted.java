package dev.reins.sessions.host;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Subscription;
import dev.reins.client.model.Activity;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.store.input.UsageException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One session of a {@link Roster}, from before it is open. Any thread may use it. Its lock guards the way to being open,
 * and is never held while the agent is waited for.
 */
public final class Hosted {
    public enum Phase {
        STARTING,
        OPEN,
        /** It was open, and its agent has gone. */
        LOST,
        /** It could not be opened. */
        FAILED
    }

    private final String key;
    private final Plan plan;
    private final AgentLink link;
    private final Roster.@Nullable Owner owner;
    private final Runnable onChange;
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final AtomicLong revision = new AtomicLong();
    private final AtomicLong turnsEnded = new AtomicLong();

    private final Prompts prompts = new Prompts(this);
    private final SignIns signIns = new SignIns(this);
    private final CompletableFuture<Boolean> left = new CompletableFuture<>();

    private boolean starting;
    private boolean unresumed;

    private volatile @Nullable OpenSession open;
    private volatile @Nullable Problem problem;
    private volatile @Nullable Problem loss;

    private volatile Instant usedAt = Instant.now();

    Hosted(String key, Plan plan, AgentLink link, Roster.@Nullable Owner owner, Runnable onChange) {
        this.key = key;
        this.plan = plan;
        this.link = link;
        this.owner = owner;
        this.onChange = onChange;
        // A question may come before the session is open, or outside any.
        for (var type : List.of(Event.StateChanged.class, Event.QuestionAsked.class, Event.QuestionResolved.class)) {
            subscriptions.add(link.client().on(type, _ -> changed()));
        }
    }

    /** The saved session's id, and until there is one an id that lasts as long as this process. */
    public String id() {
        OpenSession now = open;
        return requireNonNullElse(now == null ? null : now.savedId(), key);
    }

    public boolean answersTo(String id) {
        return key.equals(id) || id().equals(id);
    }

    public Plan plan() {
        return plan;
    }

    public AgentLink link() {
        return link;
    }

    /** Whether the roster opened it, and so may restart and close it. */
    public boolean isOwned() {
        return owner != null;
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

    public synchronized Phase phase() {
        if (starting) {
            return Phase.STARTING;
        } else if (open == null) {
            return Phase.FAILED;
        }
        return unresumed || link.client().state() == ClientState.DISCONNECTED ? Phase.LOST : Phase.OPEN;
    }

    public @Nullable Problem problem() {
        Problem last = problem;
        // The agent may have been started again for another session, or by another owner.
        return last != null && last.equals(loss) && phase() == Phase.OPEN ? null : last;
    }

    public Prompts prompts() {
        return prompts;
    }

    public SignIns signIns() {
        return signIns;
    }

    /** Grows with every change. */
    public long revision() {
        return revision.get();
    }

    public long turnsEnded() {
        return turnsEnded.get();
    }

    /** When it was last started, or began to work. */
    public Instant usedAt() {
        return usedAt;
    }

    /** The questions that wait for a person. One that comes before the session is open, or outside any, counts too. */
    public List<Question> questions() {
        OpenSession now = open;
        return link.client().questions().stream()
                .filter(question -> question.sessionId() == null
                        || (now != null
                                ? question.sessionId().equals(now.session().id())
                                : link.client().sessions().stream()
                                        .noneMatch(other -> other.id().equals(question.sessionId()))))
                .toList();
    }

    /** What the session is doing; idle unless it is open. */
    public Activity activity() {
        OpenSession now = open;
        return now == null || phase() != Phase.OPEN
                ? Activity.IDLE
                : now.session().activity();
    }

    /** Opens the session, or starts its agent again and resumes it. It returns at once. */
    public synchronized void start() {
        Roster.Owner own = requireOwner();
        if (!starting && !hasLeft() && phase() != Phase.OPEN) {
            starting = true;
            problem = null;
            usedAt = Instant.now();
            Thread.ofPlatform().name("reins-open").daemon().start(() -> run(own));
            changed();
        }
    }

    Roster.Owner requireOwner() {
        if (owner == null) {
            throw new UsageException(
                    "Only the chat or the room that opened this session can start its agent or sign in.");
        }
        return owner;
    }

    private void run(Roster.Owner own) {
        boolean restarts = open != null;
        RuntimeException failure = null;
        try {
            if (restarts) {
                restart();
            } else {
                OpenSession opened = own.sessions.open(plan, link);
                if (attach(opened)) {
                    plan.setOptions(opened.session(), opened.session()::addNotice);
                } else {
                    own.sessions.close(opened);
                }
            }
        } catch (RuntimeException e) {
            failure = e;
        }
        started(restarts, failure);
    }

    /** Another session on the link may have restarted the agent already, and be in a turn. */
    private void restart() {
        boolean again;
        synchronized (this) {
            again = unresumed;
        }
        synchronized (link) {
            if (again || link.client().state() == ClientState.DISCONNECTED) {
                link.signedIn(link.client()::restart);
            }
        }
    }

    private synchronized void started(boolean restarted, @Nullable RuntimeException failure) {
        starting = false;
        unresumed = restarted && failure != null;
        problem = failure == null ? null : Problem.of(failure);
        if (phase() == Phase.OPEN && !hasLeft()) {
            // If the session is not set up as was asked, nothing goes out unchecked.
            prompts.handOver(failure == null);
        }
        changed();
    }

    /** False if it has left the roster meanwhile. */
    boolean attach(OpenSession opened) {
        opened.savedNow();
        synchronized (this) {
            if (!hasLeft()) {
                open = opened;
                subscriptions.add(opened.session().on(Event.class, this::heard));
            }
            return !hasLeft();
        }
    }

    synchronized @Nullable OpenSession detach() {

        left.complete(true);
        subscriptions.forEach(Subscription::close);
        signIns.giveUp();
        return open;
    }

    boolean hasLeft() {
        return left.isDone();
    }

    /** Runs an action, on a thread of its own, once the session has left the roster. */
    public void afterLeaving(Runnable action) {
        var _ = left.thenRunAsync(action, Thread::startVirtualThread);
    }

    private void heard(Event event) {
        if (event instanceof Event.TurnEnded) {
            turnsEnded.incrementAndGet();
        } else if (event instanceof Event.ActivityChanged changed && changed.activity() == Activity.RUNNING) {
            usedAt = Instant.now();
            problem = null;
        } else if (event instanceof Event.Disconnected gone) {
            loss = new Problem(gone.reason(), false);
            problem = loss;
            if (owner != null) {
                // A new session would connect the link without resuming this one.
                owner.sessions.retire(link);
            }
        }
        changed();
    }

    /** Puts the session under another approval mode, with the rules that it has. */
    public void approve(String mode) {
        link.approve(open().session(), mode);
        changed();
    }

    /** With null, all is well again. */
    void tell(@Nullable Problem latest) {
        problem = latest;
        changed();
    }

    void changed() {
        revision.incrementAndGet();
        onChange.run();
    }
}
