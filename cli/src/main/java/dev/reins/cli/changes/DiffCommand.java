package dev.reins.cli.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.report.ChangeJson;
import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Table;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.SnapshotPaths;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code reins diff}. */
public final class DiffCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "diff",
                "[FLAGS] [PATH...]",
                "Show what a session, or one of its turns, did to the files",
                """
                Without --session it is the latest session in the workspace. Without --turn it is all
                that the session did and that was not undone. Piped, it is a patch that `git apply` takes.
                """,
                Set.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.STAT, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        TurnSelection selection = TurnSelection.read(call);
        Ledger ledger = selection.ledger(new Ledgers(call.workbench()));
        Changes changes = selection.turn() == null ? ledger.changes() : ledger.changes(selection.turn());
        if (!selection.paths().isEmpty()) {
            changes = changes.only(Stream.concat(changes.files().stream(), changes.others().stream())
                    .filter(file -> SnapshotPaths.isNamed(file, selection.paths()))
                    .toList());
        }
        Console console = call.console();
        List<String> others = ChangeText.others(changes);
        if (call.has(Flag.JSON)) {
            console.data(ChangeJson.of(changes));
        } else if (changes.files().isEmpty() && isAskedForByName(changes.others(), selection)) {
            show(changes.ofOthers(), call);
            others = List.of("This change is not known to be the agent's.");
        } else if (changes.files().isEmpty()) {
            console.note("No file differs.");
        } else {
            show(changes, call);
        }
        others.forEach(console::warning);
        ChangeText.caveats(changes).forEach(console::warning);
        if (selection.turn() == null && ledger.openTurn().isPresent()) {
            console.warning("Turn " + ledger.openTurn().getAsInt() + " is still running, and is left out.");
        }
        return ExitCode.OK;
    }

    private static boolean isAskedForByName(List<FileChange> others, TurnSelection selection) {
        return !others.isEmpty()
                && others.stream().allMatch(file -> selection.paths().contains(file.path()));
    }

    private static void show(Changes changes, Invocation call) {
        if (call.has(Flag.STAT)) {
            stat(changes, call.console());
        } else {
            patch(changes, call.console());
        }
    }

    private static void stat(Changes changes, Console console) {
        Table table = new Table();
        for (FileChange file : changes.files()) {
            table.row(ChangeText.name(file.path()), ChangeText.describe(file));
        }
        console.data(table + ChangeText.size(changes) + "\n");
    }

    private static void patch(Changes changes, Console console) {
        OutputStream piped = console.pipedOutput();
        try {
            if (piped != null) {
                OutputStream out = new BufferedOutputStream(piped);
                changes.writePatch(out);
                out.flush();
                ChangeText.notInPatch(changes).forEach(console::warning);
            } else {
                ByteArrayOutputStream text = new ByteArrayOutputStream();
                changes.writeReadable(text);
                for (String line : text.toString(UTF_8).split("\n", 0)) {
                    console.dataLine(line, colorOf(line));
                }
            }
        } catch (IOException e) {
            throw new AcpException("Cannot write to stdout: " + e.getMessage() + ".", e);
        }
    }

    private static Console.Color colorOf(String line) {
        return switch (line.isEmpty() ? '\n' : line.charAt(0)) {
            case '+' -> Console.Color.GOOD;
            case '-' -> Console.Color.BAD;
            case ' ' -> Console.Color.PLAIN;
            default -> line.startsWith("diff ") ? Console.Color.WARNING : Console.Color.DIM;
        };
    }
}
