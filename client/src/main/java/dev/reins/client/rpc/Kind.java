package dev.reins.client.rpc;

import dev.reins.client.json.Json;
import java.util.Set;

/** What a JSON value on the wire is. Agents log JSON to stdout too, and a log line must never pass for a message. */
enum Kind {
    REQUEST,
    NOTIFICATION,
    RESPONSE,
    NOISE;

    private static final Set<String> MESSAGE_KEYS = Set.of("id", "method", "params", "result", "error");

    static Kind of(Json json) {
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
