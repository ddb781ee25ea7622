package dev.reins.cli.run;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.automation.report.DeclinedTurn;
import dev.reins.automation.report.StopReasonText;
import dev.reins.changes.Changes;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.LiveSessions;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.input.UsageException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One turn, from starting the agent to stopping it. */
final class Run {
    private final LiveSessions sessions;
    private final AgentLink link;
    private final Request request;
    private final Brake brake;
    private final Consumer<String> warnings;
    private volatile @Nullable OpenSession opened;
    private volatile boolean awaitsInput;
    private boolean prompted;
    private Instant promptedAt = Instant.EPOCH;

    /** In a room, the session's last turn may be another peer's. */
    private volatile @Nullable TurnResult ownResult;

    private boolean inRoom;

    Run(LiveSessions sessions, AgentLink link, Request request, Brake brake, Consumer<String> warnings) {
        this.sessions = sessions;
        this.link = link;
        this.request = request;
        this.brake = brake;
        this.warnings = warnings;
        if (link.transport() instanceof RemoteAgent) {
            link.client().on(Event.class, new OwnTurn(this::noteResult));
        }
    }

    /** The result is read after the agent has stopped, so that it has the text that came late. */
    Outcome perform(Output output) {
        Stop stop;
        try (var _ = link.client()) {
            Stop failure = attempt(output);
            Stop pulled = brake.release();
            stop = pulled != null ? pulled : failure;
        }
        OpenSession open = opened;
        SessionState state = open == null ? null : open.session().state();
        TurnResult result = inRoom ? ownResult : prompted && state != null ? state.lastTurn() : null;
        Outcome outcome = new Outcome(
                request.plan().agentName(link.agent()),
                open,
                state,
                result,
                stop,
                link.client().stderrTail(),
                null);
        boolean endedByAgent = stop == null || stop.exitCode() == ExitCode.OTHER_STOP;
        return endedByAgent && gotNothingDone(outcome)
                ? outcome.stoppedBy(new Stop(ExitCode.DECLINED, DeclinedTurn.MESSAGE))
                : outcome;
    }

    private boolean gotNothingDone(Outcome outcome) {
        OpenSession open = outcome.opened();
        SessionState state = outcome.state();
        TurnResult result = outcome.result();
        if (open == null
                || state == null
                || result == null
                || result.declined().isEmpty()
                || !DeclinedTurn.lackedPerson(open.session().permissions(), result)) {
            return false;
        }
        DeclinedTurn turn = new DeclinedTurn(result, outcome.newEntries(), state);
        Changes changes = outcome.changes();
        return changes != null ? !turn.changedFiles(changes) : !turn.changedFiles(this::workspaceWasModified);
    }

    private boolean workspaceWasModified() {
        Plan plan = request.plan();
        return plan.hasLocalWorkspace() && ModifiedFiles.anyIn(plan.cwd(), promptedAt, request.ownFiles());
    }

    /** Whether the agent is ready, and the prompt still waits for stdin. Any thread may ask. */
    boolean awaitsInput() {
        return awaitsInput;
    }

    private Prompt awaitPrompt() {
        RunPrompt prompt = request.prompt();
        if (prompt.input().isRead()) {
            return prompt.await();
        }
        AtomicReference<Prompt> whole = new AtomicReference<>(prompt.given());
        awaitsInput = true;
        try {
            brake.race(() -> whole.set(prompt.await()));
        } finally {
            awaitsInput = false;
        }
        return requireNonNull(whole.get());
    }

    private void noteResult(Event event) {
        if (event instanceof Event.TurnEnded ended) {
            ownResult = ended.result();
        }
    }

    /** The snapshot that the run is waiting for, if any. Any thread may ask. */
    Checkpoints.@Nullable Underway snapshot() {
        OpenSession open = opened;
        Checkpoints checkpoints = open == null ? null : open.checkpoints();
        return checkpoints == null ? null : checkpoints.underway();
    }

    private @Nullable Stop attempt(Output output) {
        try {
            if (link.transport() instanceof Agent agent && agent.needsInstall()) {
                brake.race(agent::command);
            }
            OpenSession open = sessions.open(request.plan(), link);
            opened = open;
            output.opened(open);
            inRoom = link.transport() instanceof RemoteAgent
                    && open.session().room().isPresent();
            request.plan().setOptions(open.session(), warnings);
            Prompt prompt = open.briefed(awaitPrompt());
            promptedAt = Instant.now();
            StopReason reason = link.signedIn(() -> send(open.session(), prompt));
            return reason.equals(StopReason.END_TURN) ? null : new Stop(ExitCode.OTHER_STOP, StopReasonText.of(reason));
        } catch (AcpException e) {
            return explain(e);
        } catch (UsageException | IllegalArgumentException mistake) {
            return new Stop(ExitCode.USAGE, String.valueOf(mistake.getMessage()));
        } catch (IllegalStateException closedByTheBrake) {
            return new Stop(ExitCode.FAILURE, closedByTheBrake.getMessage() + ".");
        }
    }

    private StopReason send(Session session, Prompt prompt) {
        // A prompt that was turned away for want of a sign-in waits in the queue.
        session.queue().clear();
        Turn turn = brake.start(session, prompt);
        prompted |= turn != null;
        return turn == null ? StopReason.CANCELLED : turn.await().stopReason();
    }

    private Stop explain(AcpException failure) {
        AgentInfo agent = link.agent();
        if (ExitCode.of(failure) == ExitCode.SIGN_IN) {
            List<String> variables = link.transport() instanceof Agent known ? known.variables() : List.of();
            return new Stop(
                    ExitCode.SIGN_IN,
                    failure.reason() + "\n"
                            + SignInAdvice.of(
                                    request.arguments(),
                                    request.plan().recipe().agent(),
                                    agent == null ? List.of() : agent.authMethods())
                            + (variables.isEmpty() ? "" : "\nIt reads: " + String.join(", ", variables)));
        }
        String next = !(failure instanceof AgentGoneException)
                ? ""
                : agent == null && !(link.transport() instanceof RemoteAgent)
                        ? "\nCheck that this command speaks ACP on stdio; many agents need an argument such as `acp` or `--acp`."
                        : prompted
                                ? "\nThe prompt may have run in part, so check the workspace before you send it again."
                                : "";
        return new Stop(ExitCode.of(failure), failure.reason() + next);
    }
}
