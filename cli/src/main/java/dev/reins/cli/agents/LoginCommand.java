package dev.reins.cli.agents;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins login}. */
public final class LoginCommand implements Command {
    @Override
    public String name() {
        return "login";
    }

    @Override
    public String summary() {
        return "Sign in to an agent";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins login` is not built yet.");
    }
}
