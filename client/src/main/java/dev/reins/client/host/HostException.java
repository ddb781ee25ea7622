package dev.reins.client.host;

import static java.util.Objects.requireNonNullElse;

/** A request of the agent's that cannot be served. The code and the message go back to it as a JSON-RPC error. */
public final class HostException extends RuntimeException {
    /** The file does not exist. */
    public static final int NOT_FOUND = -32002;

    /** The request asks for something that is never served. */
    public static final int INVALID = -32602;

    /** The request is sound, but could not be carried out. */
    public static final int FAILED = -32603;

    private static final long serialVersionUID = 1L;

    private final int code;

    /** Has no stack trace: it is an answer, not a fault. */
    public HostException(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public static HostException invalid(String message) {
        return new HostException(INVALID, message);
    }

    public static HostException failed(String message) {
        return new HostException(FAILED, message);
    }

    public int code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), "");
    }
}
