package dev.reins.cli.undo;

import dev.reins.automation.report.ChangeText;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.RestoreResult;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RewindRequest;
import java.util.EnumSet;
import java.util.Set;

/** {@code reins undo} and {@code reins redo}. */
public record RewindCommand(RewindRequest.Direction direction) implements Subcommand {
    private boolean isUndo() {
        return direction == RewindRequest.Direction.UNDO;
    }

    @Override
    public String name() {
        return isUndo() ? "undo" : "redo";
    }

    @Override
    public String summary() {
        return isUndo() ? "Take back what a turn did to the files" : "Put back what an undo took away";
    }

    @Override
    public String synopsis() {
        return "[FLAGS] [PATH...]";
    }

    @Override
    public String details() {
        return (isUndo()
                        ? "Without --turn it is the latest turn that has a change left, so repeating it walks back.\n"
                        : "Without --turn it is the latest undo.\n")
                + """
                Without --session it is the latest session in the workspace.
                If a file has changed since, nothing is written and the exit code is 1, unless you pass --force.
                """;
    }

    @Override
    public Set<Flag> flags() {
        return EnumSet.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.FORCE, Flag.JSON);
    }

    @Override
    public int run(Invocation call) {
        TurnSelection selection = TurnSelection.read(call);
        RewindRequest wish = new RewindRequest(
                direction, selection.turn(), selection.paths(), call.arguments().has(Flag.FORCE));
        Ledgers ledgers = new Ledgers(call.workbench());
        selection.ledger(ledgers);
        RestoreResult restored = ledgers.rewind(selection.session(), selection.workspace(), wish);
        Console console = call.console();
        if (call.arguments().has(Flag.JSON)) {
            console.data(
                    ModelJson.of(restored).with("turn", restored.turn() == 0 ? Json.NULL : Json.of(restored.turn())));
        }
        String outcome = wish.outcome(restored);
        switch (restored.status()) {
            case DONE -> console.line(Console.Color.GOOD, "✓", outcome);
            case NOTHING -> console.line(Console.Color.PLAIN, "·", outcome);
            case CONFLICTS -> console.error(outcome + " To overwrite that, pass --force.");
        }
        ChangeText.notCovered(restored.uncovered()).forEach(console::warning);
        return restored.status() == RestoreResult.RestoreStatus.CONFLICTS ? ExitCode.FAILURE : ExitCode.OK;
    }
}
