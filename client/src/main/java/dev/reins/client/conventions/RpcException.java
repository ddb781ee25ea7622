package dev.reins.client.conventions;

import dev.reins.client.json.Json;

/** Thrown to answer a request with a JSON-RPC error. It is no fault of Reins's, and so has no stack trace. */
public final class RpcException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Json error;

    public RpcException(int code, String message) {
        this(code, message, Json.ABSENT);
    }

    public RpcException(int code, String message, Json data) {
        super(message, null, false, false);
        this.error = Json.object("code", code, "message", message, "data", data);
    }

    public static RpcException invalidParams(String message) {
        return new RpcException(JsonRpc.INVALID_PARAMS, message);
    }

    /** For a request that is sound, but could not be carried out. */
    public static RpcException internal(String message) {
        return new RpcException(JsonRpc.INTERNAL_ERROR, message);
    }

    public static RpcException notFound(String message) {
        return new RpcException(JsonRpc.RESOURCE_NOT_FOUND, message);
    }

    public static RpcException cancelled() {
        return new RpcException(JsonRpc.CANCELLED, "Request cancelled");
    }

    public int code() {
        return (int) error.get("code").integer(0);
    }

    /** The {@code error} of the response. */
    public Json json() {
        return error;
    }

    @Override
    public String getMessage() {
        return error.get("message").string("");
    }
}
