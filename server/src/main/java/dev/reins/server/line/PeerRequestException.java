package dev.reins.server.line;

import dev.reins.client.json.Json;

/** Thrown to answer a peer's request with a JSON-RPC error. */
public final class PeerRequestException extends RuntimeException {
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    private static final int INVALID_PARAMS = -32602;
    private static final int INTERNAL = -32603;
    public static final int CANCELLED = -32800;

    private static final long serialVersionUID = 1L;

    private final int code;

    public PeerRequestException(int code, String message) {
        super(message);
        this.code = code;
    }

    public static PeerRequestException invalid(String message) {
        return new PeerRequestException(INVALID_PARAMS, message);
    }

    public static PeerRequestException internal(String message) {
        return new PeerRequestException(INTERNAL, message);
    }

    /** The JSON-RPC error. */
    public Json json() {
        return Json.object("code", code, "message", getMessage());
    }
}
