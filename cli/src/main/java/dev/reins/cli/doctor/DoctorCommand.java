package dev.reins.cli.doctor;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.Invocation;
import dev.reins.workbench.usage.UsageException;

/** {@code reins doctor}. */
public final class DoctorCommand implements Command {
    @Override
    public String name() {
        return "doctor";
    }

    @Override
    public String summary() {
        return "Check this machine and the settings";
    }

    @Override
    public int run(Invocation call) {
        throw new UsageException("`reins doctor` is not built yet.");
    }
}
