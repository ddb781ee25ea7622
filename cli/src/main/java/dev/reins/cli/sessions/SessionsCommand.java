package dev.reins.cli.sessions;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins sessions}. */
public final class SessionsCommand implements Command {
    @Override
    public String name() {
        return "sessions";
    }

    @Override
    public String summary() {
        return "List, search, export and tidy saved sessions";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins sessions` is not built yet.");
    }
}
