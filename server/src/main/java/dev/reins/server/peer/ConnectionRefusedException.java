package dev.reins.server.peer;

import static java.util.Objects.requireNonNull;

/** Thrown to refuse a new connection. The message is for its peer. */
public final class ConnectionRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final CloseReason why;

    public ConnectionRefusedException(CloseReason why, String reason) {
        super(reason);
        this.why = why;
    }

    public CloseReason why() {
        return why;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
