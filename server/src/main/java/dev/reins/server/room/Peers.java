package dev.reins.server.room;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.server.line.CloseReason;
import dev.reins.server.line.ConnectionRefusedException;
import dev.reins.server.line.EncodedMessage;
import dev.reins.server.line.PeerConnection;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The peers that are in one room, with the notifications to them that are in no journal. The room's lock guards it. */
final class Peers {
    private static final int MAX_PEERS = 128;

    private final String room;
    private final Masker masker;
    private final Map<String, RoomPeer> present = new LinkedHashMap<>();

    Peers(String room, Masker masker) {
        this.room = room;
        this.masker = masker;
    }

    /**
     * Lets a peer in, and tells it the workspace. It is told who is there, unless a replay will do that.
     *
     * @param hasSession whether the room has its session, whose records then tell the others of the newcomer
     * @throws ConnectionRefusedException if its id is taken, or the room is full
     */
    RoomPeer admit(JoinRequest join, PeerConnection connection, Path workspace, boolean hasSession) {
        if (present.containsKey(join.peerId())) {
            throw new ConnectionRefusedException(CloseReason.PEER_ID_TAKEN, "A peer with that id is in the room.");
        } else if (present.size() >= MAX_PEERS) {
            throw new ConnectionRefusedException(
                    CloseReason.FULL, "The room has its limit of " + MAX_PEERS + " peers.");
        }
        connection.send(context(workspace));
        if (!hasSession) {
            tell(Amux.notification(room, RoomMethods.PEER_JOINED, join.identity()));
        }
        if (!hasSession || !join.replay()) {
            present.values()
                    .forEach(other ->
                            connection.send(Amux.notification(room, RoomMethods.PEER_JOINED, other.join.identity())));
        }
        RoomPeer peer = new RoomPeer(join, connection, masker);
        present.put(peer.id(), peer);
        return peer;
    }

    /** Whether it was still there. Another may have its id by now. */
    boolean remove(RoomPeer peer) {
        return present.remove(peer.id(), peer);
    }

    boolean contains(RoomPeer peer) {
        return peer.equals(present.get(peer.id()));
    }

    boolean isEmpty() {
        return present.isEmpty();
    }

    List<RoomPeer> all() {
        return List.copyOf(present.values());
    }

    void tellWorkspace(Path workspace) {
        tell(context(workspace));
    }

    void tell(EncodedMessage message) {
        present.values().forEach(peer -> peer.connection.send(message));
    }

    private EncodedMessage context(Path workspace) {
        return Amux.notification(room, RoomMethods.SESSION_CONTEXT, Json.object("cwd", workspace.toString()));
    }
}
