package dev.reins.automation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.TaskResult.Status;
import dev.reins.automation.report.DeclinedTurn;
import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.report.TimeText;
import dev.reins.automation.turn.SupervisedTurn;
import dev.reins.automation.turn.SupervisedTurn.TimeLimit;
import dev.reins.changes.Changes;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A task that a {@link Driver} has started. Any thread may use it. */
public final class TaskRun {
    private final Task task;
    private final SupervisedTurn<TaskOutcome> supervisor;
    private final CompletableFuture<TaskResult> result = new CompletableFuture<>();

    private TaskRun(Task task) {
        this.task = task;
        var total = new TimeLimit<>(task.timeout(), TaskOutcome::timedOut);
        var idle = new TimeLimit<>(task.idleTimeout(), TaskOutcome::idleTimedOut);
        this.supervisor = new SupervisedTurn<>(total, idle, () -> false);
    }

    static TaskRun start(Task task, Driver.Connector connector, Path artifacts) {
        TaskRun run = new TaskRun(task);
        run.result.completeAsync(
                () -> run.perform(connector, artifacts),
                work -> Thread.ofPlatform().name("reins-task").start(work));
        return run;
    }

    /**
     * Stops the task and returns at once. Its result has the status {@link Status#INTERRUPTED}, with the reason as the
     * error's message, and the patch of the work so far. Once the turn has ended, this does nothing.
     */
    public void interrupt(String reason) {
        supervisor.end(TaskOutcome.interrupted(requireNonNull(reason)));
    }

    /** The conversation so far, unmasked. */
    public List<Entry> transcript() {
        Session session = supervisor.session();
        return session == null ? List.of() : session.state().entries();
    }

    /**
     * Waits until the agent has stopped and the artifacts are written. Interrupting the thread interrupts the task: the
     * result is still returned, and the thread's flag stays set.
     */
    public TaskResult await() {
        try {
            result.get();
        } catch (InterruptedException e) {
            interrupt("The thread that waited for the task was interrupted.");
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException("The driver has a fault", e);
        }
        return result.join();
    }

    /** The result to come. To stop the task use {@link #interrupt}, since cancelling the future does not. */
    public CompletableFuture<TaskResult> future() {
        return result.copy();
    }

    private TaskResult perform(Driver.Connector connector, Path artifacts) {
        Instant started = Instant.now();
        TaskRecorder recorder = new TaskRecorder();
        String agent = null;
        try {
            recorder.createFolder(artifacts, task.id());
            Driver.Link link = connector.connect(task, recorder);
            try {
                recorder.begin(link);
            } catch (RuntimeException | Error e) {
                supervisor.end(TaskOutcome.of(e, false));
            }
            supervisor.perform(link.client(), () -> runAgent(link), link::close);
            agent = supervisor.session() == null ? null : link.client().agent().name();
        } catch (RuntimeException | Error e) {
            supervisor.end(TaskOutcome.of(e, false));
        }
        return describe(recorder, started, agent);
    }

    private TaskOutcome runAgent(Driver.Link link) {
        try {
            Session session = link.open();
            supervisor.opened(session);
            session.on(
                    Event.UsageChanged.class,
                    event -> Optional.ofNullable(TaskOutcome.overCap(event.usage(), task.maxCost()))
                            .ifPresent(supervisor::end));
            TurnResult turn = link.runTurn(session, task, supervisor.ending());
            return TaskOutcome.of(turn.stopReason());
        } catch (RuntimeException | Error e) {
            return TaskOutcome.of(e, supervisor.session() != null);
        }
    }

    /** The state is read after the agent has stopped, so that it has what came late. */
    private TaskResult describe(TaskRecorder recorder, Instant started, @Nullable String agent) {
        Session session = supervisor.session();
        SessionState state = session == null ? null : session.state();
        TurnResult turn = state == null || !supervisor.prompted() ? null : state.lastTurn();
        ContextUsage context = state == null ? null : state.usage();
        TaskOutcome outcome = supervisor.ending().join();
        if (outcome.error() == null) {
            outcome = requireNonNullElse(TaskOutcome.overCap(context, task.maxCost()), outcome);
            if (turn != null && turn.empty()) {
                recorder.warn(StopReasonText.EMPTY);
            }
            if (task.maxCost() != null && (context == null || context.cost() == null)) {
                recorder.warn("The agent reported no cost, so the cap had no effect.");
            }
        }
        Map<String, Json> collected = recorder.collect(state);
        String whyNoPatch = recorder.patchFailure();
        if (whyNoPatch != null && outcome.error() == null) {
            outcome = TaskOutcome.noPatch(whyNoPatch);
        }
        Changes changes = recorder.changes();
        if (session != null
                && state != null
                && turn != null
                && changes != null
                && outcome.endedByAgent()
                && DeclinedTurn.lackedPerson(session.permissions(), turn)
                && !new DeclinedTurn(turn, state.entries(), state).changedFiles(changes)) {
            outcome = TaskOutcome.declined();
        }
        StopReason unsent = outcome.status() == Status.FAILED ? StopReason.ERROR : StopReason.CANCELLED;
        Json summary = Json.object(
                "id", task.id(),
                "status", ModelJson.of(outcome.status()),
                "agent", Json.of(agent),
                "error", recorder.masked(ModelJson.of(outcome.error())),
                "stop_reason", (turn == null ? unsent : turn.stopReason()).value(),
                "text", recorder.masked(Json.of(turn == null ? "" : turn.text())),
                "started_at", TimeText.iso(started),
                "duration_ms", supervisor.duration().toMillis(),
                "usage", ModelJson.of(turn == null ? null : turn.usage()),
                "context", ModelJson.of(context),
                "declined", recorder.masked(ModelJson.of(turn == null ? List.of() : turn.declined())));
        Map<String, Json> fields = new LinkedHashMap<>(summary.fields());
        fields.putAll(collected);
        return TaskResult.fromJson(Json.of(fields));
    }
}
