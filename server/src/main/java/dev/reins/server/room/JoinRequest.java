package dev.reins.server.room;

import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The query with which a peer asks to join a room.
 *
 * @param replay whether it wants the room's history
 */
record JoinRequest(
        String room,
        String peerId,
        @Nullable String peerName,
        @Nullable String role,
        boolean replay) {
    private static final int MAX_CHARS = 128;

    static boolean isIn(Map<String, List<String>> query) {
        return query.containsKey("room") || query.containsKey("session");
    }

    static JoinRequest read(Map<String, List<String>> query) {
        if (query.containsKey("room") && query.containsKey("session")) {
            throw bad("Give room or session, not both.");
        }
        String room = value(query, query.containsKey("room") ? "room" : "session");
        String peerId = value(query, "peer_id");
        String replay = value(query, "replay");
        if (room == null || !room.matches("[A-Za-z0-9_-]+")) {
            throw bad("A room's key is made of letters, digits, _ and -.");
        } else if (peerId == null) {
            throw bad("A room needs a peer_id.");
        } else if (peerId.matches("(?s)(hub|mux|agent):.*")) {
            throw bad("A peer_id may not start with hub:, mux: or agent:.");
        } else if (query.containsKey("replay") && !"skip".equals(replay)) {
            throw bad("The only value of replay is skip.");
        }
        return new JoinRequest(room, peerId, value(query, "peer_name"), value(query, "role"), replay == null);
    }

    private static @Nullable String value(Map<String, List<String>> query, String name) {
        List<String> values = query.getOrDefault(name, List.of());
        if (values.size() > 1 || values.stream().anyMatch(value -> value.length() > MAX_CHARS)) {
            throw bad("Give " + name + " once, with " + MAX_CHARS + " characters at most.");
        }
        return values.isEmpty() || values.getFirst().isEmpty() ? null : values.getFirst();
    }

    private static ConnectionRefusedException bad(String reason) {
        return new ConnectionRefusedException(CloseReason.BAD_QUERY, reason);
    }
}
