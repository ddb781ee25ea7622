package dev.reins.automation;

import dev.reins.automation.TaskResult.Failure;
import dev.reins.automation.TaskResult.Status;
import dev.reins.automation.report.DeclinedTurn;
import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.report.TimeText;
import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.StopReason;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** How a task ended, and whether a retry can help. */
record TaskOutcome(Status status, @Nullable Failure error) {
    static final TaskOutcome SUCCESS = new TaskOutcome(Status.SUCCEEDED, null);

    /** The codes of JSON-RPC, of ACP and of HTTP, which some agents pass on, that blame the request. */
    private static final Set<Integer> PERMANENT_ERRORS =
            Set.of(-32700, -32600, -32601, -32602, -32002, 400, 401, 403, 404, 413);

    private static TaskOutcome of(Status status, String code, String message, boolean retryable) {
        return new TaskOutcome(status, new Failure(code, message, retryable));
    }

    static TaskOutcome of(StopReason reason) {
        Status status = reason.equals(StopReason.CANCELLED) ? Status.CANCELLED : Status.FAILED;
        return reason.equals(StopReason.END_TURN)
                ? SUCCESS
                : of(status, "stop_reason", StopReasonText.of(reason), false);
    }

    /** {@code opened} tells whether there was a session by then. */
    static TaskOutcome of(Throwable failure, boolean opened) {
        String message = message(failure);
        return switch (failure) {
            case CancellationException stopped -> interrupted(message);
            case TimedOutException late -> of(Status.TIMED_OUT, "timeout", message, true);
            case AgentErrorException error when error.needsSignIn() -> of(Status.FAILED, "sign_in", message, false);
            case AgentErrorException error ->
                of(Status.FAILED, "agent_error", message, !PERMANENT_ERRORS.contains(error.code()));
            // A program that exits before it has opened a session is most often the wrong one, or wrongly set up.
            case AgentGoneException gone ->
                of(Status.FAILED, "agent_gone", message, opened || gone.exitStatus() == null);
            // A cause from outside the library, such as a hook's fault, is not the agent's doing.
            case AcpException other
            when other.getCause() != null && !(other.getCause() instanceof AcpException) ->
                of(Status.FAILED, "setup", message, false);
            case AcpException other when opened -> of(Status.FAILED, "agent_error", message, true);
            case IllegalArgumentException unknown when opened -> of(Status.FAILED, "option", message, false);
            default -> of(Status.FAILED, "setup", message, false);
        };
    }

    static TaskOutcome interrupted(String reason) {
        return of(Status.INTERRUPTED, "interrupted", reason, true);
    }

    static TaskOutcome timedOut(Duration limit) {
        return of(Status.TIMED_OUT, "timeout", "Timed out after " + TimeText.spoken(limit) + ".", true);
    }

    static TaskOutcome idleTimedOut(Duration limit) {
        String message = "Timed out: the agent was silent for " + TimeText.spoken(limit) + ".";
        return of(Status.TIMED_OUT, "timeout", message, true);
    }

    /** Null unless the usage is over the cap. */
    static @Nullable TaskOutcome overCap(@Nullable ContextUsage usage, @Nullable Double cap) {
        if (cap == null || usage == null || usage.cost() == null || usage.cost() <= cap) {
            return null;
        }
        String message = StopReasonText.overCap(usage.cost(), usage.currency(), cap);
        return of(Status.FAILED, "cost_limit", message, false);
    }

    static TaskOutcome declined() {
        return of(Status.FAILED, "declined", DeclinedTurn.MESSAGE, false);
    }

    /** Whether the agent ended the turn by itself, for whatever stop reason. */
    boolean endedByAgent() {
        return error == null || error.code().equals("stop_reason");
    }

    static TaskOutcome noPatch(String why) {
        return of(Status.FAILED, "patch", why, true);
    }

    static String message(Throwable failure) {
        if (failure instanceof ChangesException) {
            return failure.getMessage() + ".";
        }
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
}
