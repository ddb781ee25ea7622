package dev.reins.client.room;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Room.Peer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hub's own notification, in the spelling of any generation of the room dialect.
 *
 * @param prefix {@code amux/} or {@code rooms/}
 * @param name the method without it
 */
public record RoomFrame(String prefix, String name, Json params) {
    private static final List<String> PREFIXES = List.of(RoomMethods.AMUX, RoomMethods.ROOMS);

    /** Null for a method of any other kind. */
    public static @Nullable RoomFrame read(String method, Json params) {
        for (String prefix : PREFIXES) {
            if (method.startsWith(prefix)) {
                return new RoomFrame(prefix, method.substring(prefix.length()), params);
            }
        }
        return null;
    }

    public boolean is(String wanted) {
        return name.equals(wanted);
    }

    /** Empty if it is missing. */
    public String text(String key) {
        return params.get(key).string("");
    }

    public @Nullable String textOrNull(String key) {
        return params.get(key).string();
    }

    /** The first generation calls the room's key {@code sessionId}. */
    public String room() {
        return params.get("roomId").string(text("sessionId"));
    }

    public String turn() {
        return params.get("amuxTurnId").string(text("roomsTurnId"));
    }

    public Peer peer() {
        return new Peer(text("peerId"), textOrNull("peerName"), textOrNull("role"));
    }
}
