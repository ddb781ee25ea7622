package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The frames and local records that a probe writes. */
final class Messages {
    static final int INVALID_REQUEST = -32600;
    static final int METHOD_NOT_FOUND = -32601;
    static final int CANCELLED = -32800;

    private Messages() {}

    /** It offers no capability, so that an agent has no reason to ask for files or terminals. */
    static Json initialize(int protocol, String version) {
        Json info = Json.object("name", "reins-inspect", "version", version);
        return protocol == 2
                ? Json.object("protocolVersion", 2, "capabilities", Json.object(), "info", info)
                : Json.object("protocolVersion", 1, "clientCapabilities", Json.object(), "clientInfo", info);
    }

    /** A notification if the id is absent. */
    static Json call(Json id, String method, Json params) {
        return Json.object("jsonrpc", "2.0", "id", id, "method", method, "params", params);
    }

    static Json result(Json id, Json result) {
        return Json.object("jsonrpc", "2.0", "id", id, "result", result);
    }

    static Json error(Json id, int code, String message) {
        return Json.object("jsonrpc", "2.0", "id", id, "error", Json.object("code", code, "message", message));
    }

    static Json selected(Waiting request, Waiting.Option option) {
        return result(
                request.id(), Json.object("outcome", Json.object("outcome", "selected", "optionId", option.id())));
    }

    /** The answer that commits to nothing. */
    static Json refusal(Waiting request) {
        if (request.isPermission()) {
            return result(request.id(), Json.object("outcome", Json.object("outcome", "cancelled")));
        }
        return request.method().equals(AcpMethods.ELICITATION_CREATE)
                ? result(request.id(), Json.object("action", "cancel"))
                : error(request.id(), METHOD_NOT_FOUND, "Method not found");
    }

    static Traffic notice(Instant time, String text) {
        Json update = Json.object("sessionUpdate", "notice", "severity", "info", "title", text);
        return local(time, Json.object("type", "update", "update", update));
    }

    /** With no reason, the end was asked for. */
    static Traffic detached(Instant time, @Nullable String reason) {
        return local(time, Json.object("type", "detached", "failure", reason));
    }

    private static Traffic local(Instant time, Json event) {
        return new Traffic(time, Traffic.Source.REINS, event.toString(), event);
    }
}
