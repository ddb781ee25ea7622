package dev.reins.automation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.TaskResult.Status;
import dev.reins.automation.report.DeclinedTurn;
import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.report.TimeText;
import dev.reins.automation.turn.SupervisedTurn;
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
    private final SupervisedTurn<Ending> attempt;
    private final CompletableFuture<TaskResult> result = new CompletableFuture<>();

    private TaskRun(Task task) {
        this.task = task;
        this.attempt = new SupervisedTurn<>(
                new SupervisedTurn.Limit<>(task.timeout(), Ending::late),
                new SupervisedTurn.Limit<>(task.idleTimeout(), Ending::silent),
                () -> false);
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
        attempt.end(Ending.interrupted(requireNonNull(reason)));
    }

    /** The conversation so far, unmasked. */
    public List<Entry> transcript() {
        Session session = attempt.session();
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
        Evidence evidence = new Evidence();
        String agent = null;
        try {
            evidence.keepIn(artifacts, task.id());
            Driver.Link link = connector.connect(task, evidence);
            try {
                evidence.begin(link);
            } catch (RuntimeException | Error e) {
                attempt.end(Ending.of(e, false));
            }
            attempt.perform(link.client(), () -> talk(link), link::close);
            agent = attempt.session() == null ? null : link.client().agent().name();
        } catch (RuntimeException | Error e) {
            attempt.end(Ending.of(e, false));
        }
        return describe(evidence, started, agent);
    }

    private Ending talk(Driver.Link link) {
        try {
            Session session = link.open();
            attempt.opened(session);
            session.on(
                    Event.UsageChanged.class,
                    event -> Optional.ofNullable(Ending.overCap(event.usage(), task.maxCost()))
                            .ifPresent(attempt::end));
            return Ending.of(link.runTurn(session, task, attempt.ending()).stopReason());
        } catch (RuntimeException | Error e) {
            return Ending.of(e, attempt.session() != null);
        }
    }

    /** The state is read after the agent has stopped, so that it has what came late. */
    private TaskResult describe(Evidence evidence, Instant started, @Nullable String agent) {
        Session session = attempt.session();
        SessionState state = session == null ? null : session.state();
        TurnResult turn = state == null || !attempt.prompted() ? null : state.lastTurn();
        ContextUsage context = state == null ? null : state.usage();
        Ending ending = attempt.ending().join();
        if (ending.error() == null) {
            ending = requireNonNullElse(Ending.overCap(context, task.maxCost()), ending);
            if (turn != null && turn.empty()) {
                evidence.warn(StopReasonText.EMPTY);
            }
            if (task.maxCost() != null && (context == null || context.cost() == null)) {
                evidence.warn("The agent reported no cost, so the cap had no effect.");
            }
        }
        Map<String, Json> collected = evidence.collect(state);
        String whyNoPatch = evidence.whyNoPatch();
        if (whyNoPatch != null && ending.error() == null) {
            ending = Ending.noPatch(whyNoPatch);
        }
        Changes changes = evidence.changes();
        if (session != null
                && state != null
                && turn != null
                && changes != null
                && ending.isAgentsOwn()
                && DeclinedTurn.lackedPerson(session.permissions(), turn)
                && !new DeclinedTurn(turn, state.entries(), state).changedFiles(changes)) {
            ending = Ending.declined();
        }
        StopReason unsent = ending.status() == Status.FAILED ? StopReason.ERROR : StopReason.CANCELLED;
        Map<String, Json> fields = new LinkedHashMap<>(Json.object(
                        "id", task.id(),
                        "status", ModelJson.of(ending.status()),
                        "agent", Json.of(agent),
                        "error", evidence.masked(ModelJson.of(ending.error())),
                        "stop_reason", (turn == null ? unsent : turn.stopReason()).value(),
                        "text", evidence.masked(Json.of(turn == null ? "" : turn.text())),
                        "started_at", TimeText.iso(started),
                        "duration_ms", attempt.duration().toMillis(),
                        "usage", ModelJson.of(turn == null ? null : turn.usage()),
                        "context", ModelJson.of(context),
                        "declined", evidence.masked(ModelJson.of(turn == null ? List.of() : turn.declined())))
                .fields());
        fields.putAll(collected);
        return TaskResult.fromJson(Json.of(fields));
    }
}
