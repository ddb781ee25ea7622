package dev.reins.client.conventions;

import dev.reins.client.json.Json;

/** JSON-RPC's messages, and its error codes with those that ACP adds. */
public final class JsonRpc {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;
    public static final int CANCELLED = -32800;
    public static final int AUTH_REQUIRED = -32000;
    public static final int RESOURCE_NOT_FOUND = -32002;

    private JsonRpc() {}

    /** Absent for a line that is no JSON, or is nested more than 1,000 deep. */
    public static Json parse(String line) {
        try {
            return Json.parse(line, 1000);
        } catch (IllegalArgumentException notJson) {
            return Json.ABSENT;
        }
    }

    /** A notification if the id is absent. */
    public static Json request(Json id, String method, Json params) {
        return Json.object("jsonrpc", "2.0", "id", id, "method", method, "params", params);
    }

    public static Json notification(String method, Json params) {
        return request(Json.ABSENT, method, params);
    }

    public static Json result(Json id, Json result) {
        return Json.object("jsonrpc", "2.0", "id", id, "result", result);
    }

    public static Json error(Json id, Json error) {
        return Json.object("jsonrpc", "2.0", "id", id, "error", error);
    }

    public static Json error(Json id, int code, String message) {
        return error(id, Json.object("code", code, "message", message));
    }
}
