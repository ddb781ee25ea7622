package dev.reins.cli.run;

import dev.reins.cli.agents.DownloadBar;
import dev.reins.cli.changes.WorktreeFlag;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.client.json.Json;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.WorkRecord;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.worktrees.SetupFailedException;
import dev.reins.store.history.SavedSession;
import dev.reins.store.outcome.WorkFailure;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Wires one run together: what was asked, the agent, the files that are kept, the output and the ways to stop. */
public final class RunCommand implements Subcommand {
    /** A cancel and the shutdown after it take less than this, so only a stalled reader of the output is cut short. */
    private static final Duration AFTER_A_SIGNAL = Duration.ofSeconds(12);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "run",
                "[FLAGS] [PROMPT|-] [-- COMMAND...]",
                "Send one prompt to an agent and print the answer",
                """
                COMMAND starts the agent, with no shell. Input on stdin is added to the PROMPT.
                Nobody is asked for permission: what --approve does not grant is declined.

                  reins run --demo hello
                  reins run --approve auto "Fix the failing test" -- opencode acp
                  reins run --agent claude "Why is the build slow?"
                  reins run --continue "Then make it faster"
                  git diff | reins run "Review this:" -- gemini --acp

                Exit codes: 0 done, 1 failure, 2 usage, 3 sign-in needed, 4 time-out,
                5 another stop reason or --max-cost,
                6 nothing changed for want of someone to ask,
                8 the worktree's set-up failed, 130 interrupted.
                """,
                EnumSet.range(Flag.AGENT, Flag.TRACE));
    }

    @Override
    public String help(Flag flag) {
        return flag == Flag.FORMAT ? "text (default), quiet, json or events" : flag.help();
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.FORMAT ? Arguments.spellings(RunFormat.class) : List.of();
    }

    @Override
    public int run(Invocation call) {
        // The parser's first use initialises BigDecimal, which takes 13 ms that the first reply need not wait for.
        Thread.ofPlatform().daemon().start(() -> Json.parse("{}"));
        try (WorktreeFlag worktreeFlag = new WorktreeFlag(call)) {
            // A mistake must show before a worktree is set up for it.
            RunRequest request = RunRequest.read(call, worktreeFlag.typed().unattended());
            if (call.has(Flag.WORKTREE)) {
                try {
                    request = request.with(new Planner(call.workbench())
                            .plan(worktreeFlag.prepare(false).unattended()));
                } catch (SetupFailedException e) {
                    return unstarted(call, request, new WorkFailure(ExitCode.SETUP, e.reason()));
                } catch (CancellationException e) {
                    return unstarted(call, request, new WorkFailure(worktreeFlag.signalExitCode(), "Interrupted."));
                }
            }
            return run(call, request, worktreeFlag);
        }
    }

    /** Reports a run whose worktree did not get ready. */
    private static int unstarted(Invocation call, RunRequest request, WorkFailure failure) {
        RunResult outcome = new RunResult(request.plan().agentName(null), null, null, null, failure, "", null);
        request.format().open(call.console(), request.plan().cwd()).finish(outcome);
        return RunSummary.print(outcome, request, call.console());
    }

    private static int run(Invocation call, RunRequest request, WorktreeFlag worktreeFlag) {
        Console console = call.console();
        call.workbench().catalogue().onDownload(new DownloadBar(console));
        RunResources resources = new RunResources(call);
        LocalSession session = resources.sessions.add(request.plan());
        AcpClient client = session.process().client();
        PromptRun run = new PromptRun(session, request);
        session.work().onInterrupt(() -> run.stop(WorkRecord.STOPPED));
        AtomicBoolean signalled = new AtomicBoolean();
        Signals.onStop(signal -> onSignal(signal, !signalled.getAndSet(true), run, resources));
        console.onBrokenOutput(cause -> run.stop(new WorkFailure(ExitCode.FAILURE, cause)));
        SavedSession saved = request.plan().saved();
        if (saved != null && call.has(Flag.CONTINUE) && request.format() == RunFormat.TEXT) {
            console.note("Continuing " + saved.shortId() + " with " + saved.agent() + " in "
                    + request.plan().cwd() + ": " + SafeText.label(saved.title(), 60));
        }
        RunOutput output = request.format().open(console, request.plan().cwd());
        RunLog log = new RunLog(client, console);
        List<Subscription> listeners = output.follow(client);
        RunResult outcome;

        try (resources;
                var _ = new WaitIndicator(client, run, request, console)) {
            outcome = run.perform(output);
        }
        log.flush();
        listeners.forEach(Subscription::flush);
        worktreeFlag.dropIfUnused();
        output.finish(outcome.in(worktreeFlag.worktree()));
        return RunSummary.print(outcome, request, console);
    }

    /** The first signal cancels the turn. A second ends the JVM, whose exit stops every process that is left. */
    private static void onSignal(int signal, boolean first, PromptRun run, RunResources resources) {
        int code = ExitCode.ofSignal(signal);
        run.stop(new WorkFailure(code, "Interrupted."));
        if (first) {
            LockSupport.parkNanos(AFTER_A_SIGNAL.toNanos());
        }
        CompletableFuture<Void> saving = CompletableFuture.runAsync(resources::save);
        saving.completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
        System.exit(code);
    }
}
