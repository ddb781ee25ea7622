package dev.reins.cli.inspect;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.command.TraceFlag;
import dev.reins.cli.console.Signals;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Traffic;
import dev.reins.sessions.Workbench;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.journal.RecordingFile;
import dev.reins.store.journal.Trace;
import dev.reins.terminal.inspector.TerminalInspector;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** {@code reins inspect}. */
public final class InspectCommand implements Subcommand {
    /** Stopping the agent takes less than this, so only an output that takes nothing more is cut short. */
    private static final Duration AFTER_A_SIGNAL = Duration.ofSeconds(10);

    @Override
    public String name() {
        return "inspect";
    }

    @Override
    public String summary() {
        return "Show every frame of a connection, live or recorded";
    }

    @Override
    public String synopsis() {
        return "[FLAGS] [FILE | -- COMMAND...]";
    }

    @Override
    public String details() {
        return """
                FILE is a trace or a journal. --session shows a saved session, and follows it while it is open.
                With an agent it shakes hands, opens a session, and sends the prompts and frames that you type.
                Without a terminal, or with --plain or --json, it prints a line for each frame and takes lines from stdin.
                """;
    }

    @Override
    public Set<Flag> flags() {
        Set<Flag> flags = EnumSet.of(Flag.SESSION, Flag.PLAIN, Flag.JSON);
        flags.addAll(InspectTarget.LIVE_FLAGS);
        return flags;
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        boolean lines = !call.console().isInteractive()
                || arguments.has(Flag.JSON)
                || arguments.has(Flag.PLAIN)
                || arguments.has(Flag.TIMEOUT)
                || "dumb".equals(call.workbench().environment().env().get("TERM"));
        try {
            return lines ? print(call, InspectTarget.of(call)) : show(call);
        } catch (IOException e) {
            throw new AcpException("The terminal cannot be used: " + e.getMessage() + ". Try --plain.", e);
        } catch (InterruptedException e) {
            return ExitCode.ofSignal(2);
        }
    }

    private static int print(Invocation call, InspectTarget target) throws InterruptedException {
        try (FramePrinter printer =
                new FramePrinter(call.console(), call.arguments().has(Flag.JSON))) {
            return switch (target) {
                case InspectTarget.RecordedFile recorded -> printer.print(recorded);
                case InspectTarget.LiveAgent live -> {
                    try (Trace trace = TraceFlag.open(call, call.console()::warning)) {
                        LineInspector script = new LineInspector(call, live.setup(), printer.andThen(into(trace)));
                        onStop(script::signal);
                        yield script.run();
                    }
                }
            };
        }
    }

    /** A warning is shown only until the next key, so it is printed too once the terminal is free. */
    private static int show(Invocation call) throws IOException, InterruptedException {
        ProcessEnvironment environment = call.workbench().environment();
        TerminalInspector inspector = new TerminalInspector(environment);
        Queue<String> warnings = new ConcurrentLinkedQueue<>();
        Consumer<String> warn = warning -> {
            warnings.add(warning);
            inspector.warn(warning);
        };
        try {
            InspectTarget target = InspectTarget.of(
                    new Invocation(call.arguments(), call.console(), new Workbench(environment.warningTo(warn))));
            onStop(inspector::signal);
            return switch (target) {
                case InspectTarget.RecordedFile recorded ->
                    inspector.show(
                            recorded.name(),
                            new RecordingFile(recorded.file()),
                            recorded.isOpen().getAsBoolean());
                case InspectTarget.LiveAgent live -> {
                    try (Trace trace = TraceFlag.open(call, warn)) {
                        yield inspector.probe(live.name(), live.setup(), into(trace));
                    }
                }
            };
        } finally {
            warnings.forEach(call.console()::warning);
        }
    }

    private static Consumer<Traffic> into(@Nullable Trace trace) {
        return trace == null ? _ -> {} : trace::connection;
    }

    private static void onStop(IntConsumer stop) {
        Signals.onStop(number -> {
            stop.accept(number);
            LockSupport.parkNanos(AFTER_A_SIGNAL.toNanos());
            System.exit(ExitCode.ofSignal(number));
        });
    }
}
