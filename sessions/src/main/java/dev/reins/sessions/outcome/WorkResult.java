package dev.reins.sessions.outcome;

import dev.reins.client.Playback;
import dev.reins.client.model.Activity;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedSession;
import dev.reins.store.outcome.WorkFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a session's latest work ended.
 *
 * @param turn its last turn, if that is known
 * @param failure null if it ended well
 * @param held how many prompts wait in it for the user
 */
public record WorkResult(
        @Nullable TurnResult turn, @Nullable WorkFailure failure, int held) {
    /** Reads it from the history, for a session that is idle or no longer live. */
    public static WorkResult of(SavedSession session, History history) {
        Playback past = history.read(session).playback();
        SessionState state = past.state();
        List<SavedQueue.SavedPrompt> queue = history.queue(session).load();
        TurnResult turn = state.activity() == Activity.IDLE ? state.lastTurn() : null;
        WorkFailure failure = history.workNotes(session.id()).failure(past.turnNumber());
        failure = failure != null || turn == null ? failure : ExitCode.failureOf(turn);
        if (failure == null && state.activity() != Activity.IDLE) {
            failure = failed("The turn was cut off, because the process that ran it ended.");
        } else if (failure == null
                && !history.isOpen(session.id())
                && queue.stream().anyMatch(SavedQueue.SavedPrompt::due)) {
            failure = failed("The process that ran it ended before its last prompt went out.");
        } else if (failure == null && turn == null) {
            failure = failed("It has had no turn.");
        }
        return new WorkResult(turn, failure, queue.size());
    }

    /** For a session of which only the failure is known. */
    public static WorkResult of(@Nullable WorkFailure failure) {
        return new WorkResult(null, failure, 0);
    }

    public static WorkFailure failed(String reason) {
        return new WorkFailure(ExitCode.FAILURE, reason);
    }

    public int exitCode() {
        return failure == null ? ExitCode.OK : failure.exitCode();
    }
}
