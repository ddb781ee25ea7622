package dev.reins.cli.command;

import java.util.Set;

/**
 * What the help, the man page and completion say of a subcommand.
 *
 * @param synopsis what follows the name in the usage line
 * @param summary one line, without a full stop
 * @param details lines for the end of its help
 * @param flags those that it takes beside {@link Flag#GENERAL}
 */
public record CommandSpec(String name, String synopsis, String summary, String details, Set<Flag> flags) {
    public String usage() {
        return ("reins " + name + " " + synopsis).strip();
    }

    public Set<Flag> allFlags() {
        return Flag.union(Flag.GENERAL, flags);
    }
}
