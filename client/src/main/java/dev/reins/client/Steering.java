package dev.reins.client;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission.State;
import org.jspecify.annotations.Nullable;

/** Sends a session's steers, one at a time, and reads what became of each. The client's lock guards it. */
final class Steering {
    private final ClientCore core;
    private final LiveSession session;
    private final Dispatcher dispatcher;

    /** The steer that awaits its reply. Nothing else goes out until then, so that order is kept. */
    private @Nullable Turn pending;

    /** The agent on this connection advertises steering, and has said that it lacks the method. */
    private boolean refused;

    Steering(ClientCore core, LiveSession session, Dispatcher dispatcher) {
        this.core = core;
        this.session = session;
        this.dispatcher = dispatcher;
    }

    @Nullable
    Turn pending() {
        return pending;
    }

    /** A steer waits for a sign of the turn, or it could overtake the prompt that it is meant to follow. */
    boolean isPossible() {
        boolean offered = !refused && core.dialect().agent().supports(Capability.STEERING);
        return offered && session.timeline.turnUnderWay() && !session.timeline.cancelling();
    }

    void send(Turn turn, Prompt prompt) {
        try {
            RpcRequest request = core.dialect().steer(session.id(), prompt);
            pending = turn;
            turn.state = State.SENT;
            session.call(request, (result, failure) -> answered(turn, result, failure));
        } catch (AcpException | IllegalArgumentException e) {
            pending = null;
            turn.fail(Dispatcher.asFailure(e));
        }
    }

    private void answered(Turn turn, Json result, @Nullable AcpException failure) {
        if (pending != turn) {
            return;
        }
        pending = null;
        boolean unsupported = failure instanceof AgentErrorException error && error.code() == JsonRpc.METHOD_NOT_FOUND;
        refused |= unsupported;
        String outcome = unsupported ? "promptRequired" : result.get("outcome").string("");
        switch (outcome) {
            case "injected", "startedNewTurn" -> dispatcher.steered(turn, outcome.equals("injected"));
            case "promptRequired" -> {
                dispatcher.waiting.putBack(turn);
                if (turn.heldBy != null) {
                    turn.hold(turn.heldBy);
                }
            }
            case "failed" -> {
                dispatcher.waiting.putBack(turn);
                dispatcher.hold(new AcpException("The agent refused a steer."));
            }
            default -> {
                String cause = failure != null ? failure.reason() : "The agent answered " + result + ".";
                dispatcher.failUnconfirmed(turn, "steer", cause, failure);
            }
        }
        dispatcher.waiting.changed();
    }

    /** Has the steer under way held, should it come back. */
    void hold(AcpException cause) {
        if (pending != null) {
            pending.heldBy = cause;
        }
    }

    void turnEnded() {
        Turn unanswered = pending;
        if (unanswered != null) {
            core.after(
                    LiveSession.CANCEL_GRACE,
                    () -> answered(unanswered, Json.ABSENT, new TimedOutException("The agent did not answer it.")));
        }
    }

    void detached(AcpException reason) {
        if (pending != null) {
            answered(pending, Json.ABSENT, reason);
        }
        refused = false;
    }
}
