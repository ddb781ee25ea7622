package dev.reins.cli.live;

import dev.reins.automation.report.ModelJson;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.Playback;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Activity;
import dev.reins.present.wording.LiveText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.SavedSession;
import dev.reins.store.journal.RecordingFile;
import dev.reins.store.live.LiveEntry;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** {@code reins logs}. It reads the journal, so it counts as no window and works with any owner. */
public final class LogsCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "logs",
                "[-f] ID [FLAGS]",
                "Print a session's prompts, answers and tools",
                "With --json it prints one event a line, as `reins run --format events` does.\n",
                Set.of(Flag.FOLLOW, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        return print(call, SessionTarget.first(call, this, 1), call.has(Flag.FOLLOW));
    }

    static int print(Invocation call, SessionTarget found, boolean follow) {
        SessionTarget target = found;
        while (follow
                && target.saved() == null
                && target.live() != null
                && target.live().state() == LiveEntry.LiveState.STARTING) {
            LockSupport.parkNanos(WaitCommand.POLL.toNanos());
            target = target.again(call);
        }
        SavedSession saved = target.saved();
        if (saved == null) {
            throw new AcpException(
                    "Nothing of the session " + found.label() + " is saved. `reins attach` shows it while it is live.");
        }
        Console console = call.console();
        LogPrinter printer = new LogPrinter(console, Path.of(saved.header().cwd()));
        Playback playback =
                new Playback(call.has(Flag.JSON) ? event -> console.data(ModelJson.of(event)) : printer::print);
        RecordingFile journal = new RecordingFile(call.history().journal(saved.id()));
        boolean atWork;
        do {
            // Asked first, so that the last reading has all of the work.
            target = target.again(call);
            atWork = target.isAtWork(call);
            var _ = journal.read(record -> {
                playback.add(record);
                PermissionRecord answer = PermissionRecord.read(record, playback);
                if (answer != null && !call.has(Flag.JSON)) {
                    printer.answered(answer);
                }
            });
            LiveEntry live = target.live();
            if (!call.has(Flag.JSON)) {
                printer.waitsFor(
                        live != null && live.state() == LiveEntry.LiveState.WAITING ? LiveText.doing(live) : "");
            }
            LockSupport.parkNanos(follow && atWork ? WaitCommand.POLL.toNanos() : 0);
        } while (follow && atWork && console.outputFailure() == null);
        printer.endLine();
        if (!atWork && playback.state().activity() != Activity.IDLE) {
            console.warning("The turn was cut off, because the process that ran it ended.");
        }
        return ExitCode.OK;
    }
}
