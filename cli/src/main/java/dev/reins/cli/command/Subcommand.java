package dev.reins.cli.command;

import dev.reins.store.input.UsageException;
import java.util.List;

/** One subcommand. */
public interface Subcommand {
    CommandSpec spec();

    /** What its help says of a flag. */
    default String help(Flag flag) {
        return flag.help();
    }

    /** The words that can follow its name, for completion. */
    default List<String> actions() {
        return List.of();
    }

    /** The values of a flag that are this command's own, for completion. */
    default List<String> choices(Flag flag) {
        return List.of();
    }

    /**
     * Does the work and gives an {@link ExitCode}.
     *
     * @throws UsageException if the command line is at fault
     */
    int run(Invocation call);
}
