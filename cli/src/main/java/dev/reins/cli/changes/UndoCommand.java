package dev.reins.cli.changes;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.MergeHistory;
import dev.reins.sessions.undo.RestoreText;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins undo} and {@code reins redo}. */
public record UndoCommand(RestoreRequest.Direction direction) implements Subcommand {
    private static final String UNDO_HELP = """
            Without --turn it is the latest turn that has a change left, so repeating it walks back.
            A change that is not known to be the agent's is left, unless you give its path.
            If a worktree has been merged here since that turn, it takes back the merge.
            """;
    private static final String HELP = """
            Without --session it is the latest session in the workspace.
            Later edits to other lines of a file are kept. If the same lines have changed, nothing is written
            and the exit code is 1, unless you pass --force.
            """;

    private boolean isUndo() {
        return direction == RestoreRequest.Direction.UNDO;
    }

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                isUndo() ? "undo" : "redo",
                "[FLAGS] [PATH...]",
                isUndo() ? "Take back what a turn did to the files" : "Put back what an undo took away",
                isUndo() ? UNDO_HELP + HELP : "Without --turn it is the latest undo.\n" + HELP,
                Set.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.FORCE, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        RestoreRequest plain = RestoreRequest.of(direction).forced(call.has(Flag.FORCE));
        MergeHistory merges = new MergeHistory(call.workbench());
        List<String> typed = TurnSelection.typedPaths(call);
        boolean named = call.has(Flag.SESSION) || call.has(Flag.TURN);
        Path folder = TurnSelection.folder(call);
        MergeHistory.Merge merge =
                named ? null : merges.meantBy(folder, direction, typed, () -> TurnSelection.latest(call, Instant.MAX));
        if (merge != null) {
            RestoreRequest request = plain.ofTurn(null, merges.paths(merge, typed));
            return report(call, request, merges.restore(merge, request), merge);
        }
        // Whoever walks back past a merge means the checkout, and not the turns in a worktree that came before it.
        Instant merged = named ? Instant.MIN : merges.lastUsed(folder);
        if (!merged.equals(Instant.MIN) && TurnSelection.latest(call, merged) == null) {
            return report(call, plain, RestoreResult.nothing(0, List.of(), List.of()), null);
        }
        TurnSelection selection = TurnSelection.read(call, merged);
        RestoreRequest request = plain.ofTurn(selection.turn(), selection.paths());
        selection.ledger(new Ledgers(call.workbench()));
        return report(call, request, selection.withChanges(call, session -> session.restore(request)), null);
    }

    private static int report(
            Invocation call, RestoreRequest request, RestoreResult restored, MergeHistory.@Nullable Merge merge) {
        Console console = call.console();
        if (call.has(Flag.JSON)) {
            console.data(ModelJson.of(restored)
                    .with("turn", restored.turn() == 0 || merge != null ? Json.NULL : Json.of(restored.turn()))
                    .with("merge", Json.of(merge == null ? null : merge.worktree())));
        }
        String subject = merge == null ? "turn " + restored.turn() : "the merge of the worktree " + merge.worktree();
        String outcome = RestoreText.outcome(request, restored, subject);
        switch (restored.status()) {
            case DONE -> console.success(outcome);
            case NOTHING, UNCONFIRMED -> console.info(outcome);
            case CONFLICTS -> console.error(outcome + " To overwrite that, pass --force.");
        }
        RestoreText.caveats(restored).forEach(console::warning);
        return restored.status() == RestoreResult.RestoreStatus.CONFLICTS ? ExitCode.FAILURE : ExitCode.OK;
    }
}
