package dev.reins.client.conventions;

import dev.reins.client.json.Json;
import java.util.Set;

/** The kind of JSON-RPC message that a JSON value is. */
public enum FrameKind {
    /** It has a method and an id, and waits for a response. */
    REQUEST,
    /** It has a method and no id. */
    NOTIFICATION,
    /** It has an id, and a result or an error. */
    RESPONSE,
    /** It is no message. */
    NOISE;

    private static final Set<String> MESSAGE_KEYS = Set.of("id", "method", "params", "result", "error");

    /** Judges as the client does. Agents log JSON to stdout too, and a log line never passes for a message. */
    public static FrameKind of(Json json) {
        Json id = json.get("id");
        boolean marked = json.get("jsonrpc").string("").equals("2.0");
        if (!marked && !MESSAGE_KEYS.containsAll(json.fields().keySet())) {
            return NOISE;
        }
        if (json.get("method").isString()) {
            if (!marked
                    && !(json.get("params").isObject()
                            && json.get("method").string("").contains("/"))) {
                return NOISE;
            }
            return id.isAbsent() ? NOTIFICATION : id.isString() || id.isNumber() || id.isNull() ? REQUEST : NOISE;
        }
        Json error = json.get("error");
        boolean settles = !json.get("result").isAbsent() || (marked ? error.hasValue() : error.isObject());
        return settles && id.hasValue() ? RESPONSE : NOISE;
    }
}
