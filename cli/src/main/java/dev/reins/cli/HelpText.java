package dev.reins.cli;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Subcommand;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The text of {@code --help}, made from the tables of commands and flags. */
final class HelpText {
    private HelpText() {}

    static String overview(List<Subcommand> commands) {
        StringBuilder text = new StringBuilder("""
                Reins is one client for every coding agent that speaks the Agent Client Protocol.

                Usage: reins [COMMAND] [FLAGS]
                       reins [FLAGS] "PROMPT"

                Commands:
                """);
        for (Subcommand command : commands) {
            text.append(row(command.spec().name(), command.spec().summary()));
        }
        return text + flags(Flag.GENERAL, Flag::help) + """

                Try `reins --demo`. `reins COMMAND --help` lists a command's flags.
                """;
    }

    static String of(Subcommand command) {
        CommandSpec spec = command.spec();
        return "Usage: " + spec.usage() + "\n\n" + spec.summary() + ".\n" + flags(spec.allFlags(), command::help)
                + (spec.details().isEmpty() ? "" : "\n" + spec.details());
    }

    private static String flags(Set<Flag> flags, Function<Flag, String> help) {
        StringBuilder text = new StringBuilder("\nFlags:\n");
        for (Flag flag : flags) {
            text.append(row(flag.usage(), help.apply(flag)));
        }
        return text.toString();
    }

    private static String row(String term, String meaning) {
        return "  " + term + " ".repeat(Math.max(2, 22 - term.length())) + meaning + "\n";
    }
}
