package dev.reins.sessions.outcome;

import dev.reins.client.Playback;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.Activity;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.outcome.WorkFailure;
import org.jspecify.annotations.Nullable;

/**
 * How a session's latest work ended.
 *
 * @param turn its last turn, if that is known
 * @param failure null if it ended well
 */
public record WorkResult(
        @Nullable TurnResult turn, @Nullable WorkFailure failure) {
    /** Reads it from the history, for a session that is idle or no longer live. */
    public static WorkResult of(SavedSession session, History history) {
        Playback past = history.read(session).playback();
        SessionState state = past.state();
        TurnResult turn = state.activity() == Activity.IDLE ? state.lastTurn() : null;
        WorkFailure failure = history.failure(session.id(), past.turnNumber());
        failure = failure != null || turn == null ? failure : ExitCode.failureOf(turn);
        if (failure != null) {
            return new WorkResult(turn, failure);
        } else if (state.activity() != Activity.IDLE) {
            return failed(null, "The turn was cut off, because the process that ran it ended.");
        }
        int held = history.queue(session).load().size();
        if (held > 0) {
            return failed(turn, "It holds " + Words.count(held, "prompt") + " that the agent has not had.");
        }
        return turn == null ? failed(null, "It has had no turn.") : new WorkResult(turn, null);
    }

    public static WorkResult failed(@Nullable TurnResult turn, String reason) {
        return new WorkResult(turn, new WorkFailure(ExitCode.FAILURE, reason));
    }

    public int exitCode() {
        return failure == null ? ExitCode.OK : failure.exitCode();
    }
}
