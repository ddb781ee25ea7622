package dev.reins.cli.live;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.util.Set;

/** {@code reins attach}. */
public final class AttachCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "attach",
                "ID [FLAGS] [-- COMMAND...]",
                "Open the chat on a session",
                """
                Any number of windows can be attached, and the first answer to a question counts.
                A session whose host has ended is resumed, in the approval mode that it last had.
                """,
                Flag.union(SessionFlags.AGENT, Set.of(Flag.SANDBOX, Flag.NO_SANDBOX, Flag.APPROVE, Flag.PLAIN)));
    }

    @Override
    public int run(Invocation call) {
        SessionTarget target = SessionTarget.first(call, this, 1);
        if (!call.console().isInteractive() && !call.has(Flag.PLAIN)) {
            throw new UsageException("The chat needs a terminal. From a script, use `reins logs` and `reins send`.");
        }
        SavedSession saved = target.saved();
        if (saved != null && saved.unread()) {
            call.history().markUnread(saved, false);
        }
        return new ChatWindow(call).open(target.resuming(call));
    }
}
