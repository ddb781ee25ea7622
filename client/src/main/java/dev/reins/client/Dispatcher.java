package dev.reins.client;

import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission.State;
import dev.reins.client.model.TurnResult;
import dev.reins.client.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends a session's prompts and steers, one at a time and never twice, and completes their turns. The client's lock guards
 * it.
 */
final class Dispatcher {
    final SessionSharing.SharedQueue shared;
    final WaitingPrompts waiting;

    private final ClientCore core;
    private final LiveSession session;
    private final Steering steering;

    /** The prompt that began the running turn, and the steers that joined it. */
    private final List<Turn> running = new ArrayList<>();

    /** Steers that began a turn which follows the running one. */
    private final List<Turn> following = new ArrayList<>();

    private Timeline.@Nullable TurnEnding lastEnding;

    Dispatcher(ClientCore core, LiveSession session) {
        this.core = core;
        this.session = session;
        this.shared = core.sharing.newQueue(session, this);
        this.waiting = new WaitingPrompts(core, session, shared);
        this.steering = new Steering(core, session, this);
    }

    Turn submit(Prompt prompt, boolean asSteer) {
        Turn turn = waiting.newTurn(prompt);
        try {
            if (!session.isSuspended()) {
                session.requireAttached();
            }
        } catch (AcpException e) {
            turn.fail(e);
            return turn;
        }
        turn.wantsToSteer = asSteer;
        waiting.add(turn, waiting.isEmpty() && isFree() && !session.timeline.inTurn() && !shared.blocks());
        return turn;
    }

    /** Sends whatever may go now. It runs after every record, so it is quick when there is nothing to do. */
    void advance() {
        if (!running.isEmpty() && running.getFirst().state == State.SENT && session.timeline.turnUnderWay()) {
            running.getFirst().state = State.ACCEPTED;
        }
        while (!waiting.isEmpty() && isFree() && !session.hooks.isBusy()) {
            boolean inTurn = session.timeline.inTurn();
            if (inTurn && shared.sendDuringTurn()) {
                return;
            } else if (shared.blocks() || (inTurn && !(waiting.mayHaveSteer() && steering.isPossible()))) {
                return;
            }
            Turn next = waiting.next(inTurn);
            Prompt prompt = next == null ? null : session.hooks.prepare(next);
            if (next == null || prompt == null) {
                return;
            }
            waiting.takeToSend(next);
            if (inTurn) {
                steering.send(next, prompt);
            } else {
                send(next, prompt);
            }
        }
    }

    /** The turn of a prompt from the shared queue has begun. */
    void running(Turn turn, boolean wasShownWaiting) {
        turn.state = State.ACCEPTED;
        running.add(turn);
        if (wasShownWaiting) {
            waiting.announce();
        }
        advance();
    }

    boolean isRunning() {
        return !running.isEmpty();
    }

    private boolean isFree() {
        boolean connected = core.phase() == ClientState.AUTHENTICATED && session.isReady();
        return connected && waiting.isOpen() && steering.pending() == null && !session.replay.isExpected();
    }

    private void send(Turn turn, Prompt prompt) {
        try {
            RpcRequest request = core.dialect().prompt(session.id(), prompt);
            if (shared.send(turn, request)) {
                return;
            }
            turn.state = State.SENT;
            running.add(turn);
            // The timeline reads the reply, since on v2 it is not what ends the turn.
            session.call(request, (result, failure) -> {});
            core.liveConnection().working();
        } catch (AcpException | IllegalArgumentException e) {
            running.remove(turn);
            AcpException failure = asFailure(e);
            turn.fail(failure);
            hold(failure);
        }
    }

    static AcpException asFailure(RuntimeException cause) {
        return cause instanceof AcpException known ? known : new AcpException(cause.toString(), cause);
    }

    /** Fails a prompt before its turn, as when a hook refuses it. */
    void refuse(Turn turn, AcpException failure) {
        waiting.take(turn);
        turn.fail(failure);
        hold(failure);
        waiting.announce();
    }

    void failUnconfirmed(Turn turn, String kind, String cause, @Nullable AcpException failure) {
        AcpException unconfirmed = new AcpException(
                "The " + kind + " may or may not have arrived, so it is not sent again. " + cause, failure);
        turn.fail(unconfirmed);
        waiting.keep(turn, State.UNCONFIRMED, unconfirmed);
        hold(unconfirmed);
    }

    /** Holds the prompts that wait now, and the steer under way should it come back. */
    void hold(AcpException cause) {
        steering.hold(cause);
        waiting.hold(cause);
    }

    /** The agent has taken a steer: into the running turn, or as the start of another. */
    void steered(Turn turn, boolean injected) {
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
    void turnEnded(Timeline.TurnEnding ending, @Nullable AcpException own) {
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
            waiting.keep(ended.getFirst(), State.HELD, failure);
            waiting.announce();
        }
        // A cancel of ours held the queue when it was asked for, and what was given since is meant to go out.
        boolean othersTurn = ended.isEmpty() && !core.sharing.ownsAgent();
        if (!reason.equals(StopReason.END_TURN) && !ending.cancelRequested() && !othersTurn) {
            hold(failure != null ? failure : new AcpException("The turn before it stopped: " + reason + "."));
        }
        steering.turnEnded();
    }

    private AcpException failureOf(Timeline.TurnEnding ending) {
        return new AgentErrorException(
                "the prompt", ending.error(), core.connection().stderrTail());
    }

    void detached(AcpException reason) {
        running.forEach(turn -> turn.fail(reason));
        running.clear();
        steering.detached(reason);
        shared.failUnconfirmed(false, reason);
        hold(reason);
    }

    /** Withdraws a turn that waits, or cancels it if it runs. */
    void cancel(Turn turn) {
        waiting.takeBack(turn.id);
        shared.cancel(turn);
        if (waiting.contains(turn)) {
            waiting.remove(turn.id);
        } else if (running.contains(turn) || following.contains(turn) || steering.pending() == turn) {
            session.cancel();
        }
    }
}
