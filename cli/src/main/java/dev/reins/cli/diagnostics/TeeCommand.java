package dev.reins.cli.diagnostics;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.transport.AgentCommand;
import dev.reins.diagnostics.trace.PipeRecorder;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** {@code reins tee}. */
public final class TeeCommand implements Subcommand {
    private static final Duration TRACE_TIMEOUT = Duration.ofSeconds(10);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "tee",
                "--trace FILE -- COMMAND...",
                "Record the traffic between any editor and an agent",
                """
                Give an editor this as its agent's command. Every byte, signal and the exit
                status pass through unchanged. Only the trace has its secrets masked.

                  reins tee --trace /tmp/acp.jsonl -- opencode acp
                  reins trace /tmp/acp.jsonl --html /tmp/acp.html
                """,
                Set.of(Flag.TRACE));
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        List<String> argv = arguments.agentCommand();
        List<String> words = arguments.words();
        if (argv == null || argv.isEmpty() || argv.getFirst().isBlank() || !words.isEmpty()) {
            throw new UsageException(
                    "Put the agent's command after --, as in `reins tee --trace acp.jsonl -- opencode acp`.");
        }
        Console console = call.console();
        console.masker().arguments(argv);
        Trace trace = call.openTrace(console::warning);
        if (trace == null) {
            throw new UsageException("Name the file to record to, with --trace FILE.");
        }
        PipeRecorder tap = PipeRecorder.start(trace, call.clock(), console.masker(), TRACE_TIMEOUT, console::warning);
        SignalRelay signals = new SignalRelay(false);
        Process agent =
                AgentCommand.of(argv).withEnv(call.environment().addedEnv()).start();
        signals.passTo(agent);
        try {
            return relay(agent, tap, signals);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitCode.FAILURE;
        }
    }

    private static int relay(Process agent, PipeRecorder tap, SignalRelay signals) throws InterruptedException {
        OutputStream stderr = new FileOutputStream(FileDescriptor.err) {
            @Override
            public void close() {
                // Reins may still have a warning of its own.
            }
        };
        PipeCopier out = PipeCopier.start(
                agent.getInputStream(), new FileOutputStream(FileDescriptor.out), PipeRecorder.AgentPipe.STDOUT, tap);
        PipeCopier err = PipeCopier.start(agent.getErrorStream(), stderr, PipeRecorder.AgentPipe.STDERR, tap);
        PipeCopier.start(
                new FileInputStream(FileDescriptor.in), agent.getOutputStream(), PipeRecorder.AgentPipe.STDIN, tap);
        int status = agent.waitFor();
        signals.agentGone();
        out.drain();
        err.drain();
        tap.finish(status);
        return status;
    }
}
