package dev.reins.cli;

import dev.reins.cli.changes.WorktreeFlag;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.failure.AcpException;
import dev.reins.server.SharedSession;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.share.Share;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import dev.reins.terminal.TerminalChat;
import dev.reins.terminal.TerminalChat.ChatMode;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/** {@code reins} with no subcommand. */
final class ChatCommand implements Subcommand {
    /** Stopping the agents takes less than this, so only a terminal that takes no output is cut short. */
    private static final Duration AFTER_A_SIGNAL = Duration.ofSeconds(15);

    @Override
    public CommandSpec spec() {
        Set<Flag> own = Set.of(Flag.NO_SAVE, Flag.TRACE, Flag.PLAIN);
        Set<Flag> flags = Flag.union(EnumSet.range(Flag.AGENT, Flag.APPROVE), own);
        String summary = "Chat with an agent in this terminal; the same as no command";
        return new CommandSpec("chat", "[FLAGS] [-- COMMAND...]", summary, "", flags);
    }

    @Override
    public int run(Invocation call) {
        Console console = call.console();
        if (!call.arguments().words().isEmpty()) {
            throw new UsageException("The chat takes no prompt on its command line. Use `reins run` for that.");
        } else if (!console.isInteractive() && !call.has(Flag.PLAIN)) {
            throw new UsageException(
                    "The chat needs a terminal. From a script, use `reins run`, as in `reins run --demo hello`.");
        }
        ChatMode lines = console.pipedInput() == null ? ChatMode.PLAIN : ChatMode.SCRIPT;
        ChatMode mode = call.wantsPlain() ? lines : ChatMode.LIVE;
        try (WorktreeFlag worktreeFlag = new WorktreeFlag(call)) {
            SessionRequest request;
            try {
                request = worktreeFlag.prepare(true);
            } catch (CancellationException e) {
                console.line(Console.Color.WARNING, "■", "Interrupted.");
                return worktreeFlag.signalExitCode();
            }
            // A method reference would load the server's class now, and not at the first /share.
            Share.Maker sharing = (host, id) -> new SharedSession(host, id);
            return chat(call, new TerminalChat(call.environment(), request, sharing), mode);
        }
    }

    private static int chat(Invocation call, TerminalChat chat, ChatMode mode) {
        chat.attach(call.arguments().values(Flag.ATTACH).stream().map(Path::of).toList());
        Signals.onStop(number -> {
            chat.signal(number);
            if (number != 2) {
                LockSupport.parkNanos(AFTER_A_SIGNAL.toNanos());
                System.exit(ExitCode.ofSignal(number));
            }
        });
        try (Trace trace = call.openTrace(chat::warn)) {
            UnaryOperator<AcpClientBuilder> recorder = builder -> trace == null ? builder : builder.recorder(trace);
            return chat.run(mode, System.in, new FileOutputStream(FileDescriptor.out), recorder, ReinsVersion.get());
        } catch (IOException e) {
            throw new AcpException(
                    "The terminal cannot be used: " + e.getMessage() + ". Try --plain, or `reins run`.", e);
        } catch (InterruptedException e) {
            return ExitCode.INTERRUPTED;
        }
    }
}
