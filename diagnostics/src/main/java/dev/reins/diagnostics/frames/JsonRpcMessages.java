package dev.reins.diagnostics.frames;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;

/** Builds the messages that the inspector and the protocol check send, which both work without the client. */
public final class JsonRpcMessages {
    private JsonRpcMessages() {}

    public static Json methodNotFound(Json id) {
        return JsonRpc.error(id, JsonRpc.METHOD_NOT_FOUND, "Method not found");
    }

    /** The answer to a permission request. Without an option, it says that the request was cancelled. */
    public static Json permissionAnswer(Json id, Json optionId) {
        String outcome = optionId.isAbsent() ? "cancelled" : "selected";
        return JsonRpc.result(id, Json.object("outcome", Json.object("outcome", outcome, "optionId", optionId)));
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
