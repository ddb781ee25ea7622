package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.dialect.Request;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Submission.State;
import dev.reins.client.model.TurnResult;
import dev.reins.client.rpc.Inbound;
import dev.reins.client.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a session's prompts and steers, one at a time and never twice, and completes their turns. The client's lock guards
 * it.
 */
final class Dispatcher {
    /** A prompt that waits only for the hooks is not shown as queued, unless they take this long. */
    private static final Duration QUICK_HOOKS = Duration.ofMillis(300);

    final RoomOffers offers;

    private final Core core;
    private final LiveSession session;
    private final List<Turn> waiting = new ArrayList<>();

    /** The prompt that began the running turn, and the steers that joined it. */
    private final List<Turn> running = new ArrayList<>();

    /** Steers that began a turn which follows the running one. */
    private final List<Turn> following = new ArrayList<>();

    /** The steer that awaits its reply. Nothing else goes out until then, so that order is kept. */
    private @Nullable Turn steer;

    /** The waiting prompt that no listener has been told of. */
    private @Nullable Turn unannounced;

    private Timeline.@Nullable Ending lastEnding;
    private boolean steerWaits;
    private boolean steeringRefused;
    private boolean paused;
    private long nextId = 1;

    Dispatcher(Core core, LiveSession session) {
        this.core = core;
        this.session = session;
        this.offers = new RoomOffers(core, session, this);
    }

    Turn submit(Prompt prompt, boolean asSteer) {
        Turn turn = new Turn(core, session, nextId++, prompt);
        try {
            if (!session.isSuspended()) {
                session.requireAttached();
            }
        } catch (AcpException e) {
            turn.fail(e);
            return turn;
        }
        turn.wantsToSteer = asSteer;
        steerWaits |= asSteer;
        boolean isNext = waiting.isEmpty() && isFree() && !session.timeline.inTurn() && !offers.blocks();
        waiting.add(turn);
        if (!isNext) {
            changed();
            return turn;
        }
        unannounced = turn;
        advance();
        if (unannounced == turn) {
            core.after(QUICK_HOOKS, () -> {
                if (unannounced == turn) {
                    announce();
                }
            });
        }
        return turn;
    }

    /** Sends whatever may go now. It runs after every record, so it is quick when there is nothing to do. */
    void advance() {
        if (!running.isEmpty() && running.getFirst().state == State.SENT && session.timeline.turnUnderWay()) {
            running.getFirst().state = State.ACCEPTED;
        }
        while (!waiting.isEmpty() && isFree() && !session.hooks.isBusy()) {
            boolean inTurn = session.timeline.inTurn();
            if (inTurn && core.room.control("") != null) {
                handToRoom();
                return;
            } else if (offers.blocks()) {
                return;
            }
            // A steer waits for a sign of the turn, or it could overtake the prompt that it is meant to follow.
            if (inTurn
                    && !(steerWaits
                            && canSteer()
                            && session.timeline.turnUnderWay()
                            && !session.timeline.cancelling())) {
                return;
            }
            Turn next = waiting.stream()
                    .filter(turn -> turn.state == State.QUEUED && (turn.wantsToSteer || !inTurn))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                steerWaits = false;
                return;
            }
            Prompt prompt = session.hooks.clear(next);
            if (prompt == null) {
                return;
            }
            waiting.remove(next);
            if (unannounced == next) {
                unannounced = null;
            } else {
                announce();
            }
            if (inTurn) {
                sendSteer(next, prompt);
            } else {
                send(next, prompt);
            }
        }
    }

    /** A steer goes first. A prompt that the room cannot take waits here for the turn's end, and so do those behind it. */
    private void handToRoom() {
        List<Turn> queued =
                waiting.stream().filter(turn -> turn.state == State.QUEUED).toList();
        Turn next = queued.stream()
                .filter(turn -> turn.wantsToSteer)
                .findFirst()
                .orElse(queued.isEmpty() ? null : queued.getFirst());
        // A prompt that the room queued would begin its turn without the client's hooks having seen it.
        if (next == null || !offers.takes(next) || (!next.wantsToSteer && core.hooks != null)) {
            return;
        }
        Prompt prompt = next.wantsToSteer ? session.hooks.clear(next) : next.prompt;
        if (prompt != null) {
            waiting.remove(next);
            offers.hand(next, prompt);
            announce();
        }
    }

    /** The room has begun the turn of a prompt that it was handed. */
    void running(Turn turn, boolean wasShownWaiting) {
        turn.state = State.ACCEPTED;
        running.add(turn);
        if (wasShownWaiting) {
            announce();
        }
        advance();
    }

    boolean isRunning() {
        return !running.isEmpty();
    }

    /** The room has turned a prompt away for now. */
    void putBack(Turn turn) {
        turn.state = State.QUEUED;
        waiting.addFirst(turn);
        changed();
    }

    private boolean isFree() {
        return !paused
                && steer == null
                && session.isReady()
                && !session.isReplaying()
                && core.phase() == ClientState.AUTHENTICATED;
    }

    private boolean canSteer() {
        return !steeringRefused && core.dialect().agent().supports(Capability.STEERING);
    }

    private void send(Turn turn, Prompt prompt) {
        try {
            Request request = core.dialect().prompt(session.id(), prompt);
            if (core.room.control("") != null) {
                offers.call(turn, request);
                return;
            }
            turn.state = State.SENT;
            running.add(turn);
            // The timeline reads the reply, since on v2 it is not what ends the turn.
            core.live().call(request.method(), request.params(), session::accept, (result, failure) -> {});
            core.live().working();
        } catch (AcpException | IllegalArgumentException e) {
            running.remove(turn);
            AcpException failure = e instanceof AcpException known ? known : new AcpException(e.toString(), e);
            turn.fail(failure);
            hold(failure);
        }
    }

    /** A hook or a room has failed a prompt before its turn. */
    void refuse(Turn turn, AcpException failure) {
        waiting.remove(turn);
        turn.fail(failure);
        hold(failure);
        announce();
    }

    private void sendSteer(Turn turn, Prompt prompt) {
        try {
            Request request = core.dialect().steer(session.id(), prompt);
            steer = turn;
            turn.state = State.SENT;
            core.live()
                    .call(
                            request.method(),
                            request.params(),
                            session::accept,
                            (result, failure) -> steered(turn, result, failure));
        } catch (AcpException | IllegalArgumentException e) {
            steer = null;
            turn.fail(e instanceof AcpException known ? known : new AcpException(e.toString(), e));
        }
    }

    private void steered(Turn turn, Json result, @Nullable AcpException failure) {
        if (steer != turn) {
            return;
        }
        steer = null;
        boolean unsupported = failure instanceof AgentErrorException error && error.code() == Inbound.METHOD_NOT_FOUND;
        steeringRefused |= unsupported;
        String outcome = unsupported ? "promptRequired" : result.get("outcome").string("");
        switch (outcome) {
            case "injected", "startedNewTurn" -> delivered(turn, outcome.equals("injected"));
            case "promptRequired" -> {
                turn.wantsToSteer = false;
                turn.state = State.QUEUED;
                waiting.addFirst(turn);
                if (turn.heldBy != null) {
                    turn.hold(turn.heldBy);
                }
            }
            case "failed" -> {
                turn.wantsToSteer = false;
                waiting.addFirst(turn);
                turn.state = State.QUEUED;
                hold(new AcpException("The agent refused a steer."));
            }
            default ->
                unconfirmed(
                        turn,
                        "steer",
                        failure != null ? failure.reason() : "The agent answered " + result + ".",
                        failure);
        }
        changed();
    }

    void unconfirmed(Turn turn, String kind, String cause, @Nullable AcpException failure) {
        AcpException doubt = new AcpException(
                "The " + kind + " may or may not have arrived, so it is not sent again. " + cause, failure);
        turn.fail(doubt);
        keep(turn, State.UNCONFIRMED, doubt);
        hold(doubt);
    }

    private void delivered(Turn turn, boolean injected) {
        turn.state = State.ACCEPTED;
        if (!injected && session.timeline.steeredTurnFollows()) {
            following.add(turn);
        } else if (session.timeline.inTurn()) {
            running.add(turn);
        } else if (injected && lastEnding != null) {
            turn.complete(lastEnding.result());
        } else {
            turn.complete(new TurnResult(StopReason.UNKNOWN, "", null, List.of(), false, null));
        }
    }

    /** {@code own} is why the turn failed, if it was not the agent that said so. */
    void turnEnded(Timeline.Ending ending, @Nullable AcpException own) {
        lastEnding = ending;
        StopReason reason = ending.result().stopReason();
        AcpException failure = !reason.equals(StopReason.ERROR) ? null : own != null ? own : failureOf(ending);
        List<Turn> ended = List.copyOf(running);
        running.clear();
        running.addAll(following);
        following.clear();
        session.hooks.ended(ending.result(), () -> {
            for (Turn turn : ended) {
                if (failure == null) {
                    turn.complete(ending.result());
                } else {
                    turn.fail(failure);
                }
            }
        });
        if (failure instanceof AgentErrorException error && error.needsSignIn() && !ended.isEmpty()) {
            keep(ended.getFirst(), State.HELD, failure);
            announce();
        }
        // A cancel of ours held the queue when it was asked for, and what was given since is meant to go out.
        boolean anothers = ended.isEmpty() && core.room.isRoom();
        if (!reason.equals(StopReason.END_TURN) && !ending.cancelRequested() && !anothers) {
            hold(failure != null ? failure : new AcpException("The turn before it stopped: " + reason + "."));
        }
        Turn unanswered = steer;
        if (unanswered != null) {
            core.after(
                    LiveSession.CANCEL_GRACE,
                    () -> steered(unanswered, Json.ABSENT, new TimedOutException("The agent did not answer it.")));
        }
    }

    private AcpException failureOf(Timeline.Ending ending) {
        return new AgentErrorException(
                "the prompt", ending.error(), requireNonNull(core.connection).stderrTail());
    }

    /** Keeps the text of a turn that failed at the head of the queue, for the user to send again or drop. */
    private void keep(Turn failed, State state, AcpException cause) {
        Turn copy = new Turn(core, session, failed.id, failed.prompt);
        copy.hold(cause);
        copy.state = state;
        waiting.addFirst(copy);
    }

    void detached(AcpException reason) {
        running.forEach(turn -> turn.fail(reason));
        running.clear();
        if (steer != null) {
            steered(steer, Json.ABSENT, reason);
        }
        offers.doubt(false, reason);
        steeringRefused = false;
        hold(reason);
    }

    /** Holds the prompts that wait now, and the steer under way should it come back. */
    void hold(AcpException cause) {
        if (steer != null) {
            steer.heldBy = cause;
        }
        offers.waiting().forEach(queued -> takeBack(queued.id()));
        List<Turn> queued =
                waiting.stream().filter(turn -> turn.state == State.QUEUED).toList();
        queued.forEach(turn -> turn.hold(cause));
        if (!queued.isEmpty()) {
            announce();
        }
    }

    void pause() {
        paused = true;
        announce();
    }

    void unpause() {
        paused = false;
        changed();
    }

    Turn submitHeld(Prompt prompt) {
        Turn turn = new Turn(core, session, nextId++, prompt);
        turn.hold(new AcpException("It was added as a held prompt."));
        waiting.add(turn);
        announce();
        return turn;
    }

    void resume() {
        paused = false;
        for (Turn turn : waiting) {
            if (turn.state == State.HELD && session.isAttached()) {
                turn.letGo();
                steerWaits |= turn.wantsToSteer;
            }
        }
        changed();
    }

    boolean edit(long id, Prompt prompt) {
        Turn turn = find(id);
        if (turn != null) {
            turn.prompt = requireNonNull(prompt);
            turn.state = turn.state == State.UNCONFIRMED ? State.HELD : turn.state;
            changed();
        }
        return turn != null;
    }

    boolean move(long id, int position) {
        Turn turn = find(id);
        if (turn != null) {
            waiting.remove(turn);
            waiting.add(Math.clamp(position, 0, waiting.size()), turn);
            changed();
        }
        return turn != null;
    }

    boolean remove(long id) {
        Turn turn = find(id);
        if (turn != null) {
            waiting.remove(turn);
            turn.fail(withdrawn());
            changed();
        }
        return turn != null;
    }

    /** Withdraws a turn that waits, or cancels it if it runs. */
    void cancel(Turn turn) {
        takeBack(turn.id);
        offers.cancel(turn);
        if (waiting.contains(turn)) {
            remove(turn.id);
        } else if (running.contains(turn) || following.contains(turn) || steer == turn) {
            session.cancel();
        }
    }

    void dropAll(AcpException reason) {
        offers.waiting().forEach(queued -> takeBack(queued.id()));
        if (!waiting.isEmpty()) {
            waiting.forEach(turn -> turn.fail(reason));
            waiting.clear();
            announce();
        }
    }

    static AcpException withdrawn() {
        return new AcpException("The prompt was withdrawn from the queue.");
    }

    List<Submission> waiting() {
        return Stream.concat(offers.waiting().stream(), waiting.stream().map(Turn::snapshot))
                .toList();
    }

    boolean isPaused() {
        return paused || waiting.stream().anyMatch(turn -> turn.state != State.QUEUED);
    }

    private void takeBack(long id) {
        Turn turn = offers.takeBack(id);
        if (turn != null) {
            waiting.addFirst(turn);
        }
    }

    /** A prompt that waits in a room's queue comes back here, to be changed. */
    private @Nullable Turn find(long id) {
        takeBack(id);
        return waiting.stream().filter(turn -> turn.id == id).findFirst().orElse(null);
    }

    void changed() {
        announce();
        advance();
    }

    private @Nullable Turn next(boolean steersOnly) {
        return waiting.stream()
                .filter(turn -> turn.state == State.QUEUED && !paused && (turn.wantsToSteer || !steersOnly))
                .findFirst()
                .orElse(null);
    }

    private void announce() {
        unannounced = null;
        session.hooks.expectOnly(next(false), next(true));
        core.emit(session, new Event.QueueChanged(session.id(), waiting(), isPaused()));
    }
}
