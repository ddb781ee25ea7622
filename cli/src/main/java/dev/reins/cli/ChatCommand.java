package dev.reins.cli;

import dev.reins.cli.changes.WorktreeFlag;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.live.ChatWindow;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** {@code reins} with no subcommand. */
final class ChatCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        Set<Flag> own = Set.of(Flag.NO_SAVE, Flag.TRACE, Flag.PLAIN);
        Set<Flag> flags = Flag.union(EnumSet.range(Flag.AGENT, Flag.APPROVE), own);
        String summary = "Chat with an agent in this terminal; the same as no command";
        return new CommandSpec("chat", "[FLAGS] [PROMPT...] [-- COMMAND...]", summary, """
                With a prompt, the chat begins by sending it. The word `chat` is needed only before
                a prompt that could be taken for a command.
                """, flags);
    }

    @Override
    public int run(Invocation call) {
        Console console = call.console();
        List<String> words = call.arguments().words();
        String prompt = String.join(" ", words);
        if (!words.isEmpty() && (prompt.isBlank() || prompt.equals("-"))) {
            throw new UsageException("The prompt is empty. Give it as an argument before any --, or leave it out.");
        }
        ChatWindow window = new ChatWindow(call);
        try (WorktreeFlag worktreeFlag = new WorktreeFlag(call)) {
            SessionRequest request;
            try {
                request = worktreeFlag.prepare(true);
            } catch (CancellationException e) {
                console.line(Console.Color.WARNING, "■", "Interrupted.");
                return worktreeFlag.signalExitCode();
            }
            return window.open(request, prompt);
        }
    }
}
