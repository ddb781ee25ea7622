package dev.reins.cli.setup;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins secret}. */
public final class SecretCommand implements Command {
    @Override
    public String name() {
        return "secret";
    }

    @Override
    public String summary() {
        return "Keep secrets in the system's keychain";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins secret` is not built yet.");
    }
}
