package dev.reins.cli;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code reins completion}. */
final class CompletionCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "completion",
                String.join(" | ", actions()),
                "Print the script with which a shell completes Reins",
                """
                Add one line to ~/.bashrc, to ~/.zshrc after compinit, or to ~/.config/fish/config.fish:

                  eval "$(reins completion bash)"
                  eval "$(reins completion zsh)"
                  reins completion fish | source
                """,
                Set.of());
    }

    @Override
    public List<String> actions() {
        return Arguments.spellings(Shell.class);
    }

    @Override
    public int run(Invocation call) {
        String word = String.join(" ", call.arguments().words());
        if (!actions().contains(word) || call.arguments().agentCommand() != null) {
            throw new UsageException(
                    Spelling.hint(word, actions()) + "Use `reins completion " + spec().synopsis() + "`.");
        }
        call.console().data(Shell.valueOf(word.toUpperCase(Locale.ROOT)).script(Main.COMMANDS));
        return ExitCode.OK;
    }
}
