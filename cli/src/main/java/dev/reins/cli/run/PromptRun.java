package dev.reins.cli.run;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.automation.report.DeclinedTurn;
import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.turn.SupervisedTurn;
import dev.reins.automation.turn.SupervisedTurn.TimeLimit;
import dev.reins.changes.Changes;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.model.UsageTotal;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.input.UsageException;
import dev.reins.store.outcome.WorkFailure;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the one turn of {@code reins run}, from starting the agent to stopping it. */
final class PromptRun {
    final SupervisedTurn<Optional<WorkFailure>> turn;
    private final LocalSession controller;
    private final AcpClient client;
    private final RunRequest request;
    private final Transport transport;
    private volatile boolean awaitsInput;
    private volatile Instant promptedAt = Instant.EPOCH;
    /** In a room, the session's last turn may be another peer's. */
    private volatile @Nullable TurnResult ownResult;

    PromptRun(LocalSession controller, RunRequest request) {
        this.controller = controller;
        this.client = controller.process().client();
        this.request = request;
        this.transport = request.plan().transport();
        this.turn = new SupervisedTurn<>(
                new TimeLimit<>(request.limits().timeout(), limit -> Optional.of(WorkLimits.timedOut(limit))),
                new TimeLimit<>(request.limits().idleTimeout(), limit -> Optional.of(WorkLimits.silentFor(limit))),
                () -> awaitsInput || snapshot() != null);
        if (transport instanceof RemoteAgent) {
            client.on(Event.class, new OwnTurnFilter(this::noteResult));
        }
    }

    /** Stops the run from any thread. The first reason counts, and none does once the turn is over. */
    void stop(WorkFailure reason) {
        turn.end(Optional.of(reason));
    }

    /** The result is read after the agent has stopped, so that it has the text that came late. */
    RunResult perform(RunOutput output) {
        WorkFailure stop = turn.perform(client, () -> Optional.ofNullable(attempt(output)), client::close)
                .orElse(null);
        OpenSession open = controller.opened();
        SessionState state = open == null ? null : open.session().state();
        boolean remote = transport instanceof RemoteAgent;
        boolean inRoom = remote && open != null && open.session().room().isPresent();
        TurnResult result = inRoom ? ownResult : turn.prompted() && state != null ? state.lastTurn() : null;
        String agent = request.plan().agentName(controller.process().agent());
        RunResult outcome = new RunResult(agent, open, state, result, stop, client.stderrTail(), null);
        boolean endedByAgent = stop == null
                || (result != null
                        && stop.equals(ExitCode.failureOf(result))
                        && stop.exitCode() == ExitCode.OTHER_STOP);
        if (endedByAgent && wasBlocked(outcome)) {
            outcome = outcome.stoppedBy(new WorkFailure(ExitCode.DECLINED, DeclinedTurn.MESSAGE));
        }
        if (outcome.stop() != null) {
            controller.work().fail(requireNonNull(outcome.stop()));
        }
        return outcome;
    }

    private boolean wasBlocked(RunResult outcome) {
        SessionState state = outcome.state();
        TurnResult result = outcome.result();
        if (state == null
                || result == null
                || result.declined().isEmpty()
                || !DeclinedTurn.lackedPerson(controller.open().session().permissions(), result)) {
            return false;
        }
        DeclinedTurn declined = new DeclinedTurn(result, outcome.addedEntries(), state);
        Changes changes = outcome.changes();
        return changes != null ? !declined.changedFiles(changes) : !declined.changedFiles(this::workspaceWasModified);
    }

    private boolean workspaceWasModified() {
        SessionPlan plan = request.plan();
        return plan.hasLocalWorkspace() && ModifiedFiles.anyIn(plan.cwd(), promptedAt, request.ownFiles());
    }

    /** Whether the agent is ready, and the prompt still waits for stdin. Any thread may ask. */
    boolean awaitsInput() {
        return awaitsInput;
    }

    private Prompt awaitPrompt() {
        RunPrompt prompt = request.prompt();
        awaitsInput = !prompt.input().isRead();
        try {
            return awaitsInput ? unlessStopped(prompt::await) : prompt.await();
        } finally {
            awaitsInput = false;
        }
    }

    /** Does work that closing the client cannot end, and leaves it behind if the run is stopped. */
    private <T> T unlessStopped(Supplier<T> work) {
        CompletableFuture<T> done = CompletableFuture.supplyAsync(work, Threads.named("reins-run"));
        SessionHost.await(CompletableFuture.anyOf(turn.ending(), done));
        if (turn.ending().isDone()) {
            throw new AcpException("The run was stopped.");
        }
        return done.join();
    }

    private void noteResult(Event event) {
        if (event instanceof Event.TurnEnded ended) {
            ownResult = ended.result();
        }
    }

    /** The snapshot that the run is waiting for, if any. Any thread may ask. */
    Checkpoints.@Nullable RunningSnapshot snapshot() {
        return controller.progress().snapshot();
    }

    private @Nullable WorkFailure attempt(RunOutput output) {
        try {
            if (transport instanceof Agent agent && agent.needsInstall()) {
                unlessStopped(agent::command);
            }
            OpenSession open = controller.openNow();
            turn.opened(open.session());
            output.opened(open);
            // A wrong option is told before stdin is awaited.
            controller.enforceOptions();
            Prompt prompt = awaitPrompt();
            promptedAt = Instant.now();
            Supplier<@Nullable WorkFailure> overCost = watchCost(open);
            StopReason reason =
                    controller.prompts().runTurn(prompt, turn.ending()).stopReason();
            boolean finished = reason.equals(StopReason.END_TURN);
            return finished ? overCost.get() : new WorkFailure(ExitCode.OTHER_STOP, StopReasonText.of(reason));
        } catch (AcpException e) {
            return explain(e);
        } catch (UsageException | IllegalArgumentException mistake) {
            return new WorkFailure(ExitCode.USAGE, String.valueOf(mistake.getMessage()));
        } catch (IllegalStateException closedByAStop) {
            return new WorkFailure(ExitCode.FAILURE, closedByAStop.getMessage() + ".");
        }
    }

    /** Stops the run at a report that passes the cap. This gives the last check, since most agents report as a turn ends. */
    private Supplier<@Nullable WorkFailure> watchCost(OpenSession open) {
        if (request.limits().maxCost() == null) {
            return () -> null;
        }
        UsageTotal before = controller.work().refreshUsage();
        Supplier<@Nullable WorkFailure> check =
                () -> request.limits().overCost(before, controller.work().refreshUsage());
        open.session()
                .on(
                        Event.UsageChanged.class,
                        _ -> Optional.ofNullable(check.get()).ifPresent(this::stop));
        return check;
    }

    private WorkFailure explain(AcpException failure) {
        AgentInfo agent = controller.process().agent();
        String next = "";
        if (ExitCode.of(failure) == ExitCode.SIGN_IN) {
            List<String> variables = transport instanceof Agent known ? known.variables() : List.of();
            List<AuthMethod> methods = agent == null ? List.of() : agent.authMethods();
            AgentIdentity identity = request.plan().spec().agent();
            next = "\n" + SignInAdvice.of(request.arguments(), identity, methods)
                    + (variables.isEmpty() ? "" : "\nIt reads: " + String.join(", ", variables));
        } else if (failure instanceof AgentGoneException && agent == null && !(transport instanceof RemoteAgent)) {
            next =
                    "\nCheck that this command speaks ACP on stdio; many agents need an argument such as `acp` or `--acp`.";
        } else if (failure instanceof AgentGoneException && turn.prompted()) {
            next = "\nThe prompt may have run in part, so check the workspace before you send it again.";
        }
        return new WorkFailure(ExitCode.of(failure), failure.reason() + next);
    }
}
