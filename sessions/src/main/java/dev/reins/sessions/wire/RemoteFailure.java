package dev.reins.sessions.wire;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.present.wording.FailureText;
import dev.reins.store.input.UsageException;

/** A command's exception on its way to the window, with as much of its type as a face tells apart. */
public record RemoteFailure(FailureKind kind, String message) {
    public enum FailureKind {
        USAGE,
        ARGUMENT,
        NOT_SUPPORTED,
        AGENT_GONE,
        TIMED_OUT,
        CHANGES,
        OTHER,
        FAULT
    }

    static RemoteFailure of(RuntimeException failure) {
        FailureKind kind = switch (failure) {
            case UsageException _ -> FailureKind.USAGE;
            case IllegalArgumentException _ -> FailureKind.ARGUMENT;
            case NotSupportedException _ -> FailureKind.NOT_SUPPORTED;
            case AgentGoneException _ -> FailureKind.AGENT_GONE;
            case TimedOutException _ -> FailureKind.TIMED_OUT;
            case ChangesException _ -> FailureKind.CHANGES;
            case AcpException _ -> FailureKind.OTHER;
            default -> FailureKind.FAULT;
        };
        return new RemoteFailure(
                kind, kind == FailureKind.FAULT ? FailureText.details(failure) : FailureText.of(failure));
    }

    public RuntimeException toException() {
        return switch (kind) {
            case USAGE -> new UsageException(message);
            case ARGUMENT -> new IllegalArgumentException(message);
            case NOT_SUPPORTED -> new NotSupportedException(message);
            case AGENT_GONE -> new AgentGoneException(message, null, "");
            case TIMED_OUT -> new TimedOutException(message);
            case CHANGES -> new ChangesException(message, null);
            case OTHER -> new AcpException(message);
            case FAULT -> new IllegalStateException("In the session's owner: " + message);
        };
    }
}
