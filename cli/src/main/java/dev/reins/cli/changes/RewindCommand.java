package dev.reins.cli.changes;

import dev.reins.automation.report.ChangeText;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.RestoreResult;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RewindRequest;
import java.util.Set;

/** {@code reins undo} and {@code reins redo}. */
public record RewindCommand(RewindRequest.Direction direction) implements Subcommand {
    private boolean isUndo() {
        return direction == RewindRequest.Direction.UNDO;
    }

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                isUndo() ? "undo" : "redo",
                "[FLAGS] [PATH...]",
                isUndo() ? "Take back what a turn did to the files" : "Put back what an undo took away",
                (isUndo()
                                ? "Without --turn it is the latest turn that has a change left, so repeating it walks back.\n"
                                : "Without --turn it is the latest undo.\n")
                        + """
                Without --session it is the latest session in the workspace.
                If a file has changed since, nothing is written and the exit code is 1, unless you pass --force.
                """,
                Set.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.FORCE, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        TurnSelection selection = TurnSelection.read(call);
        RewindRequest request = new RewindRequest(direction, selection.turn(), selection.paths(), call.has(Flag.FORCE));
        Ledgers ledgers = new Ledgers(call.workbench());
        selection.ledger(ledgers);
        RestoreResult restored = ledgers.rewind(selection.session(), selection.workspace(), request);
        Console console = call.console();
        if (call.has(Flag.JSON)) {
            console.data(
                    ModelJson.of(restored).with("turn", restored.turn() == 0 ? Json.NULL : Json.of(restored.turn())));
        }
        String outcome = request.outcome(restored);
        switch (restored.status()) {
            case DONE -> console.success(outcome);
            case NOTHING -> console.info(outcome);
            case CONFLICTS -> console.error(outcome + " To overwrite that, pass --force.");
        }
        ChangeText.notCovered(restored.uncovered()).forEach(console::warning);
        return restored.status() == RestoreResult.RestoreStatus.CONFLICTS ? ExitCode.FAILURE : ExitCode.OK;
    }
}
