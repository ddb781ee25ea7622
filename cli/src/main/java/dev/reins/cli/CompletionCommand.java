package dev.reins.cli;

import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.completion.Shell;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** {@code reins completion}. */
final class CompletionCommand implements Subcommand {
    @Override
    public String name() {
        return "completion";
    }

    @Override
    public String summary() {
        return "Print the script with which a shell completes Reins";
    }

    @Override
    public String synopsis() {
        return String.join(" | ", actions());
    }

    @Override
    public String details() {
        return """
                Add one line to ~/.bashrc, to ~/.zshrc after compinit, or to ~/.config/fish/config.fish:

                  eval "$(reins completion bash)"
                  eval "$(reins completion zsh)"
                  reins completion fish | source
                """;
    }

    @Override
    public List<String> actions() {
        return Arrays.stream(Shell.values()).map(Shell::toString).toList();
    }

    @Override
    public int run(Invocation call) {
        String word = String.join(" ", call.arguments().words());
        if (!actions().contains(word) || call.arguments().agentCommand() != null) {
            throw new UsageException(Spelling.hint(word, actions()) + "Use `reins completion " + synopsis() + "`.");
        }
        call.console().data(Shell.valueOf(word.toUpperCase(Locale.ROOT)).script(Main.COMMANDS));
        return ExitCode.OK;
    }
}
