package dev.reins.cli.diagnostics;

import dev.reins.agents.Agent;
import dev.reins.cli.agents.DownloadBar;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.Recorder;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.diagnostics.check.CheckReport;
import dev.reins.diagnostics.check.CheckTimeouts;
import dev.reins.diagnostics.check.ProtocolCheck;
import dev.reins.diagnostics.check.ProtocolCheck.CheckOptions;
import dev.reins.diagnostics.check.Requirement;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** {@code reins check}. */
public final class CheckCommand implements Subcommand {
    /** An agent from the catalogue may have to be fetched by uvx first. */
    private static final Duration COLD_START = Duration.ofMinutes(10);

    private static final Set<Flag> OWN_FLAGS =
            Set.of(Flag.LOCAL_WORKSPACE, Flag.CWD, Flag.TIMEOUT, Flag.IDLE_TIMEOUT, Flag.TRACE, Flag.JSON);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "check",
                "[FLAGS] [-- COMMAND...]",
                "Test an agent against the protocol",
                """
                It goes through the handshake, the advertised session methods, a few short
                prompts and a cancel, in a scratch workspace, and rejects every permission.

                  reins check --demo
                  reins check --protocol 2 --trace check.jsonl -- ./my-agent

                Exit codes: 0 no MUST is broken, 1 one is, 2 usage, 3 sign-in needed,
                4 time-out, 130 interrupted.
                """,
                Flag.union(SessionFlags.AGENT, OWN_FLAGS));
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        Console console = call.console();
        if (!arguments.words().isEmpty()) {
            throw new UsageException(
                    "Name the agent with --agent, or put its command after --, as in `reins check -- opencode acp`.");
        }
        Duration timeout = arguments.duration(Flag.TIMEOUT);
        call.workbench().catalogue().onDownload(new DownloadBar(console));
        SessionPlan plan = new Planner(call.workbench()).planAgentCall(SessionFlags.read(arguments));
        CheckOptions setup = options(arguments, plan);
        AtomicInteger stopCode;
        CheckReport report;
        try (Trace trace = call.openTrace(console::warning)) {
            ProtocolCheck check =
                    new ProtocolCheck(setup, new CheckProgress(console, trace), call.clock(), console.masker());
            stopCode = Signals.onFirstStop(() -> check.stop("the check was interrupted"));
            if (timeout != null) {
                Threads.after(timeout, () -> {
                    stopCode.compareAndSet(0, ExitCode.TIMEOUT);
                    check.stop("the check ran out of time");
                });
            }
            report = check.run();
        } finally {
            console.clearStatus();
        }
        if (arguments.has(Flag.JSON)) {
            console.data(report.json());
        } else {
            ReportTable.print(report, console);
        }
        if (report.signIn() != null) {
            console.error("The agent needs a sign-in, so most rules were skipped. It said: " + report.signIn() + "\n"
                    + SignInAdvice.of(arguments, plan.spec().agent(), List.of()));
        }
        if (report.stopped() != null) {
            console.error("Some rules were skipped, because " + report.stopped() + ".");
            return stopCode.get();
        } else if (report.broken(Requirement.RequirementLevel.MUST) > 0) {
            return ExitCode.FAILURE;
        }
        return report.signIn() != null ? ExitCode.SIGN_IN : ExitCode.OK;
    }

    private static CheckOptions options(Arguments arguments, SessionPlan plan) {
        boolean remote = !plan.hasLocalWorkspace();
        if (plan.transport() instanceof RemoteAgent agent && agent.room() != null) {
            throw new UsageException("A check would disturb the others in a room. Leave the room out of the URL.");
        } else if (arguments.has(Flag.CWD) && !remote) {
            throw new UsageException("The check makes a scratch workspace. --cwd is only for a remote agent's folder.");
        }
        Path cwd = arguments.has(Flag.CWD) ? plan.cwd() : null;
        return new CheckOptions(plan.transport(), plan.spec().protocol(), remote, cwd, timeouts(arguments, plan));
    }

    private static CheckTimeouts timeouts(Arguments arguments, SessionPlan plan) {
        Duration idle = arguments.duration(Flag.IDLE_TIMEOUT);
        if (idle != null) {
            return CheckTimeouts.of(idle);
        }
        boolean mayDownload = plan.transport() instanceof Agent agent && agent.source() != Agent.Source.CUSTOM;
        return mayDownload ? CheckTimeouts.USUAL.withStart(COLD_START) : CheckTimeouts.USUAL;
    }

    /** Shows the latest request on the status line, and passes everything on to the trace. */
    private record CheckProgress(Console console, @Nullable Trace trace) implements Recorder {
        @Override
        public void connection(Traffic traffic) {
            String method = traffic.json().get("method").string();
            if (method != null && traffic.source() == Traffic.Source.CLIENT) {
                console.status("Checking " + method + "…");
            }
            if (trace != null) {
                trace.connection(traffic);
            }
        }
    }
}
