package dev.reins.testkit.demo;

import dev.reins.client.json.Json;

/** An error for the client, which ends the request or the turn that throws it. */
final class DemoException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int code;
    final String reason;
    final transient Json data;

    DemoException(int code, String reason, Json data) {
        super(reason);
        this.code = code;
        this.reason = reason;
        this.data = data;
    }

    static DemoException invalidRequest(String reason) {
        return new DemoException(-32600, reason, Json.ABSENT);
    }

    static DemoException invalidParams(String reason) {
        return new DemoException(-32602, reason, Json.ABSENT);
    }

    static DemoException unknownMethod(String method) {
        return new DemoException(-32601, "The demo agent has no method " + method, Json.ABSENT);
    }

    static DemoException unknownSession(String id) {
        return new DemoException(-32002, "The demo agent has no session " + id, Json.object("sessionId", id));
    }
}
