package dev.reins.cli.run;

import dev.reins.automation.report.ChangeJson;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.Changes;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.masking.Masker;
import dev.reins.store.outcome.WorkFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run went.
 *
 * @param result null if no prompt was sent
 * @param stop null if the turn ended normally
 */
record RunResult(
        String agent,
        @Nullable OpenSession opened,
        @Nullable SessionState state,
        @Nullable TurnResult result,
        @Nullable WorkFailure stop,
        String stderrTail,
        Worktrees.@Nullable SavedWorktree worktree) {

    RunResult in(Worktrees.@Nullable SavedWorktree place) {
        return new RunResult(agent, opened, state, result, stop, stderrTail, place);
    }

    RunResult stoppedBy(WorkFailure reason) {
        return new RunResult(agent, opened, state, result, reason, stderrTail, worktree);
    }

    /** Null if the turn has no snapshots. */
    @Nullable
    Changes changes() {
        Checkpoints checkpoints = opened == null ? null : opened.checkpoints();
        return checkpoints == null ? null : checkpoints.latest();
    }

    String text() {
        return result == null ? "" : result.text();
    }

    List<Entry> addedEntries() {
        return opened == null || state == null
                ? List.of()
                : state.entries().stream().skip(opened.inherited()).toList();
    }

    int exitCode() {
        return stop == null ? ExitCode.OK : stop.exitCode();
    }

    /** The object that {@code --format json} prints. */
    Json toJson(Masker masker) {
        boolean cutShort = exitCode() == ExitCode.TIMEOUT || ExitCode.isSignal(exitCode());
        StopReason unsent = cutShort ? StopReason.CANCELLED : StopReason.ERROR;
        Changes changes = changes();
        return Json.object(
                "session", Json.of(opened == null ? null : opened.savedId()),
                "agent", agent,
                "stop_reason", (result == null ? unsent : result.stopReason()).value(),
                "text", text(),
                "usage", ModelJson.of(result == null ? null : result.usage()),
                "context", ModelJson.of(state == null ? null : state.usage()),
                "declined", ModelJson.of(result == null ? List.of() : result.declined()),
                "changes", changes == null ? Json.NULL : ChangeJson.of(changes),
                "worktree", worktree == null ? Json.NULL : worktree.toJson(),
                "error", Json.of(stop == null ? null : masker.text(stop.reason())),
                "exit_code", exitCode());
    }
}
