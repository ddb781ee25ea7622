package dev.reins.testkit.demo;

import dev.reins.client.json.Json;

/** An error for the client, which ends the request or the turn that throws it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int code;
    final String reason;
    final transient Json data;

    Refusal(int code, String reason, Json data) {
        super(reason);
        this.code = code;
        this.reason = reason;
        this.data = data;
    }

    static Refusal invalidRequest(String reason) {
        return new Refusal(-32600, reason, Json.ABSENT);
    }

    static Refusal invalidParams(String reason) {
        return new Refusal(-32602, reason, Json.ABSENT);
    }

    static Refusal unknownMethod(String method) {
        return new Refusal(-32601, "The demo agent has no method " + method, Json.ABSENT);
    }

    static Refusal unknownSession(String id) {
        return new Refusal(-32002, "The demo agent has no session " + id, Json.object("sessionId", id));
    }
}
