package dev.reins.diagnostics.frames;

/** Knows a room's methods, in the spelling of every generation. */
public final class RoomMethods {
    private RoomMethods() {}

    public static boolean isOfRoom(String method) {
        return method.startsWith("amux/") || method.startsWith("rooms/");
    }

    /** Whether it tells that a request of the agent's needs no answer any more. */
    public static boolean isResolution(String method) {
        return isOfRoom(method) && method.endsWith("/agent_request_resolved");
    }
}
