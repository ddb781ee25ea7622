package dev.reins.cli.diagnostics;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Traffic;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.journal.RecordingFile;
import dev.reins.store.journal.Trace;
import dev.reins.terminal.inspector.TerminalInspector;
import java.io.IOException;
import java.time.Duration;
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
    public CommandSpec spec() {
        return new CommandSpec(
                "inspect",
                "[FLAGS] [FILE | -- COMMAND...]",
                "Show every frame of a connection, live or recorded",
                """
                FILE is a trace or a journal. --session shows a saved session, and follows it while it is open.
                With an agent it shakes hands, opens a session, and sends the prompts and frames that you type.
                Without a terminal, or with --plain or --json, it prints a line for each frame and takes lines from stdin.
                """,
                Flag.union(InspectTarget.LIVE_FLAGS, Set.of(Flag.SESSION, Flag.PLAIN, Flag.JSON)));
    }

    @Override
    public int run(Invocation call) {
        boolean lines =
                !call.console().isInteractive() || call.wantsPlain() || call.has(Flag.JSON) || call.has(Flag.TIMEOUT);
        try {
            return lines ? print(call, InspectTarget.of(call)) : show(call);
        } catch (IOException e) {
            throw new AcpException("The terminal cannot be used: " + e.getMessage() + ". Try --plain.", e);
        } catch (InterruptedException e) {
            return ExitCode.INTERRUPTED;
        }
    }

    private static int print(Invocation call, InspectTarget target) throws InterruptedException {
        try (FramePrinter printer = new FramePrinter(call.console(), call.has(Flag.JSON))) {
            return switch (target) {
                case InspectTarget.RecordedFile recorded -> printer.print(recorded);
                case InspectTarget.LiveAgent live -> {
                    try (Trace trace = call.openTrace(call.console()::warning)) {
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
        ProcessEnvironment environment = call.environment();
        TerminalInspector inspector = new TerminalInspector(environment);
        Queue<String> warnings = new ConcurrentLinkedQueue<>();
        Consumer<String> warn = warning -> {
            warnings.add(warning);
            inspector.warn(warning);
        };
        try {
            InspectTarget target = InspectTarget.of(
                    new Invocation(call.arguments(), call.console(), new Workbench(environment.withWarnings(warn))));
            onStop(inspector::signal);
            return switch (target) {
                case InspectTarget.RecordedFile(var name, var file, var isOpen) ->
                    inspector.show(name, new RecordingFile(file), isOpen.getAsBoolean());
                case InspectTarget.LiveAgent live -> {
                    try (Trace trace = call.openTrace(warn)) {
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
