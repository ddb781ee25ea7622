package dev.reins.cli.agents;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins logout}. */
public final class LogoutCommand implements Command {
    @Override
    public String name() {
        return "logout";
    }

    @Override
    public String summary() {
        return "Sign out of an agent";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins logout` is not built yet.");
    }
}
