package dev.reins.diagnostics.frames;

import dev.reins.client.json.Json;

/** Builds the messages that the inspector and the protocol check send, which both work without the client. */
public final class JsonRpcMessages {
    public static final int SIGN_IN_NEEDED = -32000;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int CANCELLED = -32800;

    private JsonRpcMessages() {}

    /** Absent for a line that is no JSON, or is nested more than 1,000 deep. */
    public static Json parse(String line) {
        try {
            return Json.parse(line, 1000);
        } catch (IllegalArgumentException notJson) {
            return Json.ABSENT;
        }
    }

    /** A notification if the id is absent. */
    public static Json call(Json id, String method, Json params) {
        return Json.object("jsonrpc", "2.0", "id", id, "method", method, "params", params);
    }

    public static Json result(Json id, Json result) {
        return Json.object("jsonrpc", "2.0", "id", id, "result", result);
    }

    public static Json error(Json id, int code, String message) {
        return Json.object("jsonrpc", "2.0", "id", id, "error", Json.object("code", code, "message", message));
    }

    public static Json methodNotFound(Json id) {
        return error(id, METHOD_NOT_FOUND, "Method not found");
    }

    /** The answer to a permission request. Without an option, it says that the request was cancelled. */
    public static Json permissionAnswer(Json id, Json optionId) {
        String outcome = optionId.isAbsent() ? "cancelled" : "selected";
        return result(id, Json.object("outcome", Json.object("outcome", outcome, "optionId", optionId)));
    }

    /**
     * The params of {@code initialize}, with the keys of both versions for one that is unknown. They offer no capability, so
     * that an agent has no reason to ask for files or terminals.
     */
    public static Json initializeParams(int protocol, String clientName, String clientVersion) {
        Json info = Json.object("name", clientName, "version", clientVersion);
        Json params = Json.object("protocolVersion", protocol);
        if (protocol != 2) {
            params = params.with("clientCapabilities", Json.object()).with("clientInfo", info);
        }
        return protocol == 1
                ? params
                : params.with("capabilities", Json.object()).with("info", info);
    }
}
