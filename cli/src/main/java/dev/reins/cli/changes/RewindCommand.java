package dev.reins.cli.changes;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RestoreText;
import java.util.Set;

/** {@code reins undo} and {@code reins redo}. */
public record RewindCommand(RestoreRequest.Direction direction) implements Subcommand {
    private static final String UNDO_HELP = """
            Without --turn it is the latest turn that has a change left, so repeating it walks back.
            A change that is not known to be the agent's is left, unless you give its path.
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
        TurnSelection selection = TurnSelection.read(call);
        RestoreRequest request = RestoreRequest.of(direction)
                .ofTurn(selection.turn(), selection.paths())
                .forced(call.has(Flag.FORCE));
        Ledgers ledgers = new Ledgers(call.workbench());
        selection.ledger(ledgers);
        RestoreResult restored = ledgers.restore(selection.session(), selection.workspace(), request);
        Console console = call.console();
        if (call.has(Flag.JSON)) {
            console.data(
                    ModelJson.of(restored).with("turn", restored.turn() == 0 ? Json.NULL : Json.of(restored.turn())));
        }
        String outcome = RestoreText.outcome(request, restored);
        switch (restored.status()) {
            case DONE -> console.success(outcome);
            case NOTHING, UNCONFIRMED -> console.info(outcome);
            case CONFLICTS -> console.error(outcome + " To overwrite that, pass --force.");
        }
        RestoreText.caveats(restored).forEach(console::warning);
        return restored.status() == RestoreResult.RestoreStatus.CONFLICTS ? ExitCode.FAILURE : ExitCode.OK;
    }
}
