package dev.reins.server.peer;

/** The reasons for which the hub closes a connection, with their status codes. */
public enum CloseReason {
    SHUTDOWN(1001, 503),
    TOO_LARGE(1009, 413),
    AGENT_FAILED(1011, 502),
    FULL(1013, 503),
    BAD_QUERY(4400, 400),
    PEER_ID_TAKEN(4409, 409);

    private final int code;
    private final int status;

    CloseReason(int code, int status) {
        this.code = code;
        this.status = status;
    }

    /** As a WebSocket's close code. */
    public int code() {
        return code;
    }

    /** As an HTTP status. */
    public int status() {
        return status;
    }
}
