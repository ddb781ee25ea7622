package dev.reins.server.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.Set;

/** A JSON-RPC message, encoded once however many peers get it. */
public final class EncodedMessage {

    private static final Set<String> KEYS = Set.of("id", "method", "params", "result", "error");

    private final Json json;
    private final byte[] bytes;
    private final boolean streamed;

    /** {@code text} is {@code json} as it was spelled. A line break can only be white space there. */
    public EncodedMessage(Json json, String text) {
        this.json = json;
        this.bytes = text.replace('\r', ' ').replace('\n', ' ').getBytes(UTF_8);
        String kind = json.at("params", "update", "sessionUpdate").string("");
        this.streamed = kind.endsWith("_chunk") || kind.startsWith("tool_call");
    }

    public static EncodedMessage of(Json json) {
        return new EncodedMessage(json, json.toString());
    }

    public static EncodedMessage notification(String method, Json params) {
        return request(Json.ABSENT, method, params);
    }

    public static EncodedMessage request(Json id, String method, Json params) {
        return of(JsonRpc.request(id, method, params));
    }

    public static EncodedMessage result(Json id, Json result) {
        return of(JsonRpc.result(id, result));
    }

    public static EncodedMessage error(Json id, Json error) {
        return of(JsonRpc.error(id, error));
    }

    public static EncodedMessage notice(String sessionId, String severity, String title) {
        Json update = Json.object("sessionUpdate", "notice", "severity", severity, "title", title);
        return notification(AcpMethods.SESSION_UPDATE, Json.object("sessionId", sessionId, "update", update));
    }

    /** The messages in a value: itself, those of a batch, or none if it is noise. */
    public static List<Json> within(Json value) {
        if (value.isArray()) {
            return value.items().stream().filter(EncodedMessage::isMessage).toList();
        }
        return isMessage(value) ? List.of(value) : List.of();
    }

    private static boolean isMessage(Json json) {
        return (json.get("jsonrpc").isString() || KEYS.containsAll(json.fields().keySet()))
                && (json.get("method").isString() || isResponse(json));
    }

    public static boolean isRequest(Json json) {
        return json.get("method").isString() && !json.get("id").isAbsent();
    }

    public static boolean isResponse(Json json) {
        return !json.get("method").isString()
                && json.get("id").hasValue()
                && (!json.get("result").isAbsent() || json.get("error").hasValue());
    }

    public Json json() {
        return json;
    }

    /** Whether it is of a kind that comes in floods, and that nobody waits for before going on. */
    public boolean isStreamed() {
        return streamed;
    }

    /** One line of UTF-8, which nobody may change. */
    public byte[] bytes() {
        return bytes;
    }
}
