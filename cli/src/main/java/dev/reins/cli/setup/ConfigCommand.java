package dev.reins.cli.setup;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins config}. */
public final class ConfigCommand implements Command {
    @Override
    public String name() {
        return "config";
    }

    @Override
    public String summary() {
        return "Show where the settings are, and an example";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins config` is not built yet.");
    }
}
