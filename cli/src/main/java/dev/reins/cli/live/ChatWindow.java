package dev.reins.cli.live;

import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.failure.AcpException;
import dev.reins.server.SharedSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.HostLauncher;
import dev.reins.sessions.window.OtherVersionException;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import dev.reins.terminal.TerminalChat;
import dev.reins.terminal.TerminalChat.ChatMode;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/** Runs the chat on this terminal, for every command that opens one. */
public final class ChatWindow {
    /** Stopping the agents takes less than this, so only a terminal that takes no output is cut short. */
    private static final Duration AFTER_A_SIGNAL = Duration.ofSeconds(15);

    private final Invocation call;
    private final ChatMode mode;

    /** Throws a {@link UsageException} if there is no terminal for it. */
    public ChatWindow(Invocation call) {
        this.call = call;
        Console console = call.console();
        if (!console.isInteractive() && !call.has(Flag.PLAIN)) {
            throw new UsageException(
                    "The chat needs a terminal. From a script, use `reins run`, as in `reins run --demo hello`.");
        }
        ChatMode lines = console.pipedInput() == null ? ChatMode.PLAIN : ChatMode.SCRIPT;
        mode = call.wantsPlain() ? lines : ChatMode.LIVE;
    }

    /** A method reference would load the server's class now, and not at the first /share. */
    @SuppressWarnings("UnnecessaryLambda")
    static SessionHost.ShareMaker sharing() {
        return (host, id) -> new SharedSession(host, id);
    }

    /** Gives the exit code. A session that is live in another version of Reins is only followed. */
    public int open(SessionRequest request) {
        return open(request, "");
    }

    /** The same, with a first prompt unless that is empty. */
    public int open(SessionRequest request, String prompt) {
        try {
            return run(request, prompt, false);
        } catch (OtherVersionException e) {
            if (!prompt.isEmpty()) {
                throw new AcpException("The prompt was not sent. " + e.reason(), e);
            }
            call.console().warning(e.reason());
            return LogsCommand.print(call, SessionTarget.find(call, e.sessionId()), true);
        }
    }

    /** Begins with the list of live sessions. */
    int watch() {
        return run(SessionFlags.read(call.arguments()), "", true);
    }

    private int run(SessionRequest request, String prompt, boolean watches) {
        TerminalChat chat = new TerminalChat(call.environment(), request, sharing(), watches);
        chat.attach(call.arguments().values(Flag.ATTACH).stream().map(Path::of).toList());
        chat.beginWith(prompt);
        Signals.onStop(number -> {
            chat.signal(number);
            if (number != 2) {
                LockSupport.parkNanos(AFTER_A_SIGNAL.toNanos());
                System.exit(ExitCode.ofSignal(number));
            }
        });
        HostLauncher launcher = call.hostLauncher();
        // A script's sessions end with it, as a run's does. To an unsaved one there is no coming back.
        boolean hosted = mode != ChatMode.SCRIPT && request.save() && launcher.obstacle() == null;
        try (Trace trace = call.openTrace(chat::warn)) {
            if (hosted && trace != null) {
                // Its hosts write the rest.
                trace.close();
            }
            UnaryOperator<AcpClientBuilder> recorder = builder -> trace == null ? builder : builder.recorder(trace);
            OutputStream out = new FileOutputStream(FileDescriptor.out);
            return chat.run(mode, System.in, out, hosted ? launcher : null, recorder, ReinsVersion.get());
        } catch (IOException e) {
            throw new AcpException(
                    "The terminal cannot be used: " + e.getMessage() + ". Try --plain, or `reins run`.", e);
        } catch (InterruptedException e) {
            return ExitCode.INTERRUPTED;
        } catch (OtherVersionException e) {
            Signals.onStop(number -> System.exit(ExitCode.ofSignal(number)));
            throw e;
        }
    }
}
