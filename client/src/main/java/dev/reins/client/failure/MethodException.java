package dev.reins.client.failure;

import dev.reins.client.json.Json;

/** What the handler of a client method throws to choose its error reply. */
public final class MethodException extends AcpException {
    /** JSON-RPC's code for parameters that do not fit. */
    public static final int INVALID_PARAMS = -32602;

    private static final long serialVersionUID = 1L;

    private final int code;
    private final transient Json data;

    /** An error with a JSON-RPC code. An application's own codes lie outside -32768 to -32000. */
    public MethodException(int code, String message) {
        this(code, message, Json.ABSENT);
    }

    /** An error with details of any type. */
    public MethodException(int code, String message, Json data) {
        super(message);
        this.code = code;
        this.data = data;
    }

    /** The JSON-RPC error code. */
    public int code() {
        return code;
    }

    /** The error's {@code data}, which may be absent. */
    public Json data() {
        return data;
    }
}
