package dev.reins.sessions.host;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Session;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.ClientState;
import dev.reins.client.system.Threads;
import dev.reins.sessions.host.SessionController.Listener;
import dev.reins.sessions.host.SessionProblem.Kind;
import dev.reins.sessions.host.SessionStatus.Phase;
import dev.reins.store.history.SavedSession;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The phase of a {@link LocalSession}. It opens the session, and resumes it after the loss of its agent, one start at a time and
 * each on a thread of its own. The session's lock guards it.
 */
final class SessionStarter {
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final LocalSession owner;
    private final SessionHost host;
    private boolean starting;
    /** The thread of the latest start. */
    private @Nullable Thread thread;
    /** The running start has been given up for a fresh one. */
    private boolean superseded;
    /** The agent runs, and has said that it no longer has the session. */
    private boolean forgotten;

    private String lossReason = "The agent has gone.";

    SessionStarter(LocalSession owner, SessionHost host) {
        this.owner = owner;
        this.host = host;
    }

    /** Needs the lock. */
    Phase phase() {
        if (starting) {
            return Phase.STARTING;
        } else if (owner.opened() == null) {
            return Phase.FAILED;
        } else if (forgotten || !owner.session().isAttached()) {
            return Phase.LOST;
        }
        return owner.process().client().state() == ClientState.INITIALIZING ? Phase.RECONNECTING : Phase.OPEN;
    }

    /** Begins a start, unless one is under way. With {@code afresh} the agent is replaced, and such a start is given up. */
    void begin(boolean afresh) {
        owner.requireOwnAgent();
        synchronized (owner) {
            if (starting && afresh && thread != null) {
                superseded = true;
                thread.interrupt();
            } else if (!starting && !owner.isClosed()) {
                boolean replace = afresh || forgotten;
                starting = true;
                owner.startBegan();
                thread = Threads.daemon("reins-open", () -> run(replace));
            }
        }
    }

    /** Opens or resumes the session and sets its options. Only then do the prompts that have waited go out. */
    private void run(boolean afresh) {
        owner.changed();
        boolean attached = false;
        boolean inForce = false;
        try {
            if (owner.opened() == null) {
                if (afresh) {
                    host.replan(owner);
                }
                owner.openFirst();
            } else if (afresh || !owner.session().isAttached()) {
                resume(owner.open(), afresh);
                owner.listeners.tell(Listener::resumed);
            }
            attached = true;
            owner.enforceOptions();
            inForce = true;
        } catch (RuntimeException e) {
            if (Thread.interrupted()) {
                // It was closed or superseded, which the user knows.
            } else if (attached && !(e instanceof AgentGoneException)) {
                owner.prompts().reportHeld(e, 1);
            } else {
                owner.report(SessionProblem.of(Kind.START, e));
            }
        } finally {
            ended(attached, inForce);
        }
    }

    OpenSession openOnThisThread() {
        synchronized (owner) {
            starting = true;
        }
        try {
            return owner.openFirst();
        } finally {
            ended(true, true);
        }
    }

    private void resume(OpenSession open, boolean afresh) {
        Session session = open.session();
        try {
            owner.process().resume(session, afresh);
        } catch (AgentErrorException | NotSupportedException refusal) {
            if (owner.process().client().state() == ClientState.DISCONNECTED
                    || !SessionOpener.mayStartOver(refusal, open.briefingOf, session.state())) {
                throw refusal;
            }
            String old = session.id();
            session.startOver();
            session.addRecord(SavedSession.NEW_AGENT_ID, Json.object("from", old, "to", session.id()));
        }
    }

    private void ended(boolean attached, boolean optionsInForce) {
        Thread.interrupted();
        synchronized (owner) {
            starting = false;
            forgotten &= !attached;
            if (superseded) {
                superseded = false;
                begin(true);
                return;
            }
            owner.prompts().started(phase().isOpen() && !owner.isClosed(), optionsInForce);
        }
        if (optionsInForce && owner.face.hasPerson()) {
            agentLost(null);
        }
        owner.prompts().save(false);
        owner.changed();
    }

    /** An agent that goes during a start is told of at its end, unless the start has failed by that. */
    void agentLost(@Nullable String reason) {
        SessionProblem lost;
        synchronized (owner) {
            lossReason = requireNonNullElse(reason, lossReason);
            if (phase() != Phase.LOST || owner.hasProblem(Kind.AGENT_LOST) || owner.hasProblem(Kind.START)) {
                return;
            }
            lost = SessionProblem.lost(lossReason);
            owner.problem = lost;
        }
        owner.report(lost);
    }

    void agentForgot() {
        synchronized (owner) {
            forgotten = true;
        }
        owner.report(SessionProblem.lost("The agent no longer has this session."));
    }

    /** Resumes a session that the agent has turned out not to have, and waits for that. */
    void resumeAndWait() {
        Thread running;
        synchronized (owner) {
            forgotten |= phase() == Phase.OPEN && owner.session().activity() == Activity.IDLE;
            owner.start();
            running = thread;
        }
        if (running != null) {
            Threads.join(running, Threads.FOREVER);
        }
    }

    /** Gives up a start that is under way, which frees its journal. The session has been closed. */
    void abandon() {
        Thread unfinished;
        synchronized (owner) {
            unfinished = starting ? thread : null;
        }
        if (unfinished != null) {
            unfinished.interrupt();
            Threads.join(unfinished, GRACE);
        }
    }
}
