package dev.reins.cli.serve;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import java.util.Set;

/** {@code reins app}. Every command line loads this class, so all that needs the server is in {@link AppLauncher}. */
public final class AppCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "app",
                "[--port N] [FLAGS] [-- COMMAND...]",
                "Open the workspace in a window of its own",
                """
                It uses a hub of yours that is running, or else starts one on this machine. That hub stops by itself once
                its last window has closed and no session is working or waiting for you. Where no browser starts, it
                prints a link that works once, within a minute.

                  reins app
                  reins app --agent claude --cwd ~/app
                """,
                Flag.union(SessionFlags.NEW_SESSION, Set.of(Flag.PORT)));
    }

    @Override
    public int run(Invocation call) {
        return AppLauncher.run(call);
    }
}
