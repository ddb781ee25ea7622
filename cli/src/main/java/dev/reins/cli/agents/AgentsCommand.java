package dev.reins.cli.agents;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins agents}. */
public final class AgentsCommand implements Command {
    @Override
    public String name() {
        return "agents";
    }

    @Override
    public String summary() {
        return "List, install and add agents";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins agents` is not built yet.");
    }
}
