package dev.reins.cli.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.report.ChangeJson;
import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Command;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Table;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.SnapshotPaths;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Set;

/** {@code reins diff}. */
public final class DiffCommand implements Command {
    @Override
    public String name() {
        return "diff";
    }

    @Override
    public String summary() {
        return "Show what a session, or one of its turns, did to the files";
    }

    @Override
    public String synopsis() {
        return "[FLAGS] [PATH...]";
    }

    @Override
    public String details() {
        return """
                Without --session it is the latest session in the workspace. Without --turn it is all
                that the session did and that was not undone. Piped, it is a patch that `git apply` takes.
                """;
    }

    @Override
    public Set<Flag> flags() {
        return EnumSet.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.STAT, Flag.JSON);
    }

    @Override
    public int run(Invocation call) {
        Subject subject = Subject.read(call);
        Ledger ledger = subject.ledger(new Ledgers(call.workbench()));
        Changes changes = subject.turn() == null ? ledger.changes() : ledger.changes(subject.turn());
        if (!subject.paths().isEmpty()) {
            changes = changes.only(changes.files().stream()
                    .filter(file -> SnapshotPaths.isNamed(file, subject.paths()))
                    .toList());
        }
        Console console = call.console();
        if (call.arguments().has(Flag.JSON)) {
            console.data(ChangeJson.of(changes));
        } else if (changes.files().isEmpty()) {
            console.line(Console.Tone.DIM, "·", "No file differs.");
        } else if (call.arguments().has(Flag.STAT)) {
            stat(changes, console);
        } else {
            patch(changes, console);
        }
        ChangeText.caveats(changes).forEach(console::warning);
        if (subject.turn() == null && ledger.openTurn().isPresent()) {
            console.warning("Turn " + ledger.openTurn().getAsInt() + " is still running, and is left out.");
        }
        return ExitCode.OK;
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
            } else {
                ByteArrayOutputStream text = new ByteArrayOutputStream();
                changes.writeReadable(text);
                for (String line : text.toString(UTF_8).split("\n", 0)) {
                    console.dataLine(line, toneOf(line));
                }
            }
        } catch (IOException e) {
            throw new AcpException("Cannot write to stdout: " + e.getMessage() + ".", e);
        }
    }

    private static Console.Tone toneOf(String line) {
        if (line.startsWith("+") || line.startsWith("-")) {
            return line.startsWith("+") ? Console.Tone.GOOD : Console.Tone.BAD;
        }
        return line.startsWith("diff ")
                ? Console.Tone.WARNING
                : line.startsWith(" ") ? Console.Tone.PLAIN : Console.Tone.DIM;
    }
}
