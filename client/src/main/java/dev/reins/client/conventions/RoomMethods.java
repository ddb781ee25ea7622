package dev.reins.client.conventions;

/**
 * The names of the methods that a room adds to ACP. On the wire each follows a prefix: {@link #AMUX}, which Reins's hub uses, or
 * {@link #ROOMS}. Journals hold these names, so they never change.
 */
public final class RoomMethods {
    public static final String AMUX = "amux/";
    public static final String ROOMS = "rooms/";

    // A peer's requests to the room.
    public static final String QUEUE_PROMPT = "queue_prompt";
    public static final String UNQUEUE_PROMPT = "unqueue_prompt";
    public static final String STEER_ACTIVE_TURN = "steer_active_turn";
    public static final String CANCEL_ACTIVE_TURN = "cancel_active_turn";

    // The room's notifications to its peers.
    public static final String SESSION_CONTEXT = "session_context";
    public static final String SESSION_BUSY = "session_busy";
    public static final String PEER_JOINED = "peer_joined";
    public static final String PEER_LEFT = "peer_left";
    public static final String TURN_STARTED = "turn_started";
    public static final String TURN_CANCELLED = "turn_cancelled";
    public static final String TURN_COMPLETE = "turn_complete";
    public static final String CONTROL_SUBMITTED = "control_submitted";
    public static final String QUEUE_ITEM_ADDED = "queue_item_added";
    public static final String QUEUE_ITEM_SUBMITTED = "queue_item_submitted";
    public static final String QUEUE_ITEM_COMPLETED = "queue_item_completed";
    public static final String QUEUE_ITEM_REMOVED = "queue_item_removed";
    public static final String QUEUE_ITEM_ORPHANED = "queue_item_orphaned";
    public static final String AGENT_REQUEST_OPENED = "agent_request_opened";
    public static final String AGENT_REQUEST_RESOLVED = "agent_request_resolved";

    /** The error with which a room refuses a prompt while it is in a turn. */
    public static final int BUSY = -32001;

    private RoomMethods() {}

    /** Whether the method has one of the prefixes. */
    public static boolean isOfRoom(String method) {
        return method.startsWith(AMUX) || method.startsWith(ROOMS);
    }

    /** Whether the method tells that a request of the agent's needs no answer any more. */
    public static boolean isResolution(String method) {
        return isOfRoom(method) && method.endsWith("/" + AGENT_REQUEST_RESOLVED);
    }
}
