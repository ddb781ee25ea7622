package dev.reins.cli.changes;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.undo.ActivityLines;
import dev.reins.sessions.undo.Audit;
import dev.reins.store.input.UsageException;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/** {@code reins activity}. */
public final class ActivityCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "activity",
                "[FLAGS]",
                "List a session's prompts, tools, permissions and changes",
                """
                Without --session it is the latest session in the workspace.
                A ! marks a file that changed although no permission accounts for it.
                """,
                Set.of(Flag.SESSION, Flag.CWD, Flag.TURN, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        TurnSelection selection = TurnSelection.read(call);
        List<AuditEntry> acts = Audit.of(call.workbench(), selection.session(), selection.turn());
        if (acts.isEmpty() && selection.turn() != null) {
            throw new UsageException("The session has no turn " + selection.turn() + ".");
        }
        Console console = call.console();
        if (call.has(Flag.JSON)) {
            console.data(acts.stream().map(AuditEntry::toJson));
            return ExitCode.OK;
        }
        for (ActivityLines.ActivityLine row : ActivityLines.of(acts, ZoneId.systemDefault())) {
            console.dataLine(
                    SafeText.text(row.lead() + row.text() + (row.details().isEmpty() ? "" : " · " + row.details())),
                    row.alarming() ? Console.Color.WARNING : Console.Color.PLAIN);
        }
        if (acts.isEmpty()) {
            console.note("Nothing has happened in this session.");
        }
        return ExitCode.OK;
    }
}
