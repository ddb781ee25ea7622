package dev.reins.cli;

import dev.reins.changes.ChangesException;
import dev.reins.changes.RestoreRequest;
import dev.reins.cli.agents.AgentsCommand;
import dev.reins.cli.agents.LoginCommand;
import dev.reins.cli.agents.LogoutCommand;
import dev.reins.cli.batch.BatchCommand;
import dev.reins.cli.changes.ActivityCommand;
import dev.reins.cli.changes.CommitCommand;
import dev.reins.cli.changes.DiffCommand;
import dev.reins.cli.changes.PullRequestCommand;
import dev.reins.cli.changes.RewindCommand;
import dev.reins.cli.changes.UndoCommand;
import dev.reins.cli.changes.WorktreeCommand;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.diagnostics.CheckCommand;
import dev.reins.cli.diagnostics.DoctorCommand;
import dev.reins.cli.diagnostics.InspectCommand;
import dev.reins.cli.diagnostics.SandboxCommand;
import dev.reins.cli.diagnostics.TeeCommand;
import dev.reins.cli.diagnostics.TraceCommand;
import dev.reins.cli.live.AnswerCommand;
import dev.reins.cli.live.AttachCommand;
import dev.reins.cli.live.HostCommand;
import dev.reins.cli.live.LogsCommand;
import dev.reins.cli.live.PsCommand;
import dev.reins.cli.live.SendCommand;
import dev.reins.cli.live.StartCommand;
import dev.reins.cli.live.StopCommand;
import dev.reins.cli.live.WaitCommand;
import dev.reins.cli.run.RunCommand;
import dev.reins.cli.serve.AppCommand;
import dev.reins.cli.serve.ConnectCommand;
import dev.reins.cli.serve.ServeCommand;
import dev.reins.cli.sessions.SessionsCommand;
import dev.reins.cli.sessions.UsageCommand;
import dev.reins.cli.setup.ConfigCommand;
import dev.reins.cli.setup.SecretCommand;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.failure.AcpException;
import dev.reins.present.wording.LiveText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs one command line and exits with its code. */
public final class Main {
    static final List<Subcommand> COMMANDS = List.of(
            new ChatCommand(),
            new RunCommand(),
            new StartCommand(),
            new PsCommand(),
            new AttachCommand(),
            new SendCommand(),
            new LogsCommand(),
            new WaitCommand(),
            new StopCommand(),
            new AnswerCommand(true),
            new AnswerCommand(false),
            new BatchCommand(),
            new SessionsCommand(),
            new UsageCommand(),
            new DiffCommand(),
            new UndoCommand(RestoreRequest.Direction.UNDO),
            new UndoCommand(RestoreRequest.Direction.REDO),
            new RewindCommand(),
            new CommitCommand(),
            new PullRequestCommand(),
            new ActivityCommand(),
            new WorktreeCommand(Main::find),
            new AgentsCommand(),
            new LoginCommand(),
            new LogoutCommand(),
            new ConfigCommand(),
            new SecretCommand(),
            new SandboxCommand(),
            new DoctorCommand(),
            new ServeCommand(),
            new AppCommand(),
            new ConnectCommand(),
            new InspectCommand(),
            new TeeCommand(),
            new TraceCommand(),
            new CheckCommand(),
            new CompletionCommand(),
            new DemoAgentCommand());

    private Main() {}

    public static void main(String[] args) {
        Map<String, String> env = System.getenv();
        Console console = Console.ofProcess(env);
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> console.fault(fault));
        int code = ExitCode.FAILURE;
        try {
            code = run(Arguments.parse(List.of(args), env), console);
            String lost = console.outputFailure();
            if (code == ExitCode.OK && lost != null) {
                throw new AcpException(lost);
            }
        } catch (UsageException e) {
            console.error(e.getMessage());
            code = ExitCode.USAGE;
        } catch (AcpException e) {
            console.error(String.valueOf(e.getMessage()));
            code = ExitCode.of(e);
        } catch (ChangesException e) {
            console.error(e.getMessage() + ".");
        } catch (RuntimeException | VirtualMachineError e) {
            console.fault(e);
        }
        System.exit(code);
    }

    private static int run(Arguments typed, Console console) {
        console.setLevel(typed.choice(Flag.LOG_LEVEL, LogLevel.WARNING));
        if (HostCommand.NAME.equals(typed.subcommand()) && typed.words().isEmpty() && !typed.has(Flag.HELP)) {
            return HostCommand.run(console);
        }
        Arguments arguments = withCommand(typed);
        boolean helpWord = "help".equals(arguments.subcommand());
        String topic = arguments.words().isEmpty() ? null : arguments.words().getFirst();
        String name = helpWord ? topic : arguments.subcommand();
        Subcommand command = name == null ? null : find(name);
        if (arguments.has(Flag.VERSION)) {
            console.data("reins " + ReinsVersion.get() + "\n");
        } else if (helpWord || arguments.has(Flag.HELP)) {
            console.data(command == null ? HelpText.overview(COMMANDS) : HelpText.of(command));
        } else {
            command = command != null ? command : COMMANDS.getFirst();
            arguments.allowOnly(command.spec().flags(), command.spec().name());
            Invocation call = Invocation.of(arguments, console, System.getenv());
            nameWaitingSessions(command, call);
            return command.run(call);
        }
        return ExitCode.OK;
    }

    /** Only a person at a terminal is told. The chat does it itself, and so do the commands that deal with such a session. */
    private static void nameWaitingSessions(Subcommand command, Invocation call) {
        Set<String> own = Set.of("chat", "ps", "attach", "logs", "wait", "stop", "approve", "deny", "completion");
        if (call.console().canShowStatus()
                && call.console().shows(LogLevel.WARNING)
                && !own.contains(command.spec().name())) {
            String waiting = LiveText.waiting(call.liveSessions().list());
            if (!waiting.isEmpty()) {
                call.console().line(Console.Color.WARNING, "?", waiting + " `reins ps` shows what is asked.");
            }
        }
    }

    /** Words that are a prompt become the chat's. */
    private static Arguments withCommand(Arguments typed) {
        String first = typed.subcommand();
        boolean prompts = first != null && FirstWord.beginsPrompt(first, typed.words(), names());
        return prompts ? typed.after(COMMANDS.getFirst().spec().name()) : typed;
    }

    static Subcommand find(String name) {
        for (Subcommand command : COMMANDS) {
            if (command.spec().name().equals(name)) {
                return command;
            }
        }

        String hint = name.equals("version")
                ? "Did you mean --version? "
                : Spelling.hint(name.toLowerCase(Locale.ROOT), names());
        throw new UsageException("There is no command \"" + name + "\". "
                + hint
                + "To send it as a prompt, put `chat` or `run` before it. `reins --help` lists the commands.");
    }

    private static List<String> names() {
        return Stream.concat(COMMANDS.stream().map(command -> command.spec().name()), Stream.of("help"))
                .toList();
    }
}
