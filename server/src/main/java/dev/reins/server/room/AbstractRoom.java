package dev.reins.server.room;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.server.peer.CheckedParams;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.ParamsGuard;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.room.RoomPeer.PeerCall;
import dev.reins.sessions.Workbench;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every room does: it lets peers in and out, and checks their messages. Its lock guards it and puts the peers' calls
 * in one order. Nothing that holds the lock waits for the agent or for a peer.
 */
abstract class AbstractRoom {
    private static final int MAX_PEERS = 128;

    final String key;
    final Workbench workbench;
    final ParamsGuard guard;
    final Map<String, RoomPeer> peers = new LinkedHashMap<>();

    /** Null until the room has its session, whose records then tell the peers who comes and goes. */
    volatile @Nullable RoomBroadcaster broadcaster;

    private final String closedMessage;

    /** {@code closedMessage} answers a peer that has been sent away. */
    AbstractRoom(String key, Workbench workbench, ParamsGuard guard, String closedMessage) {
        this.key = key;
        this.workbench = workbench;
        this.guard = guard;
        this.closedMessage = closedMessage;
    }

    /** Handles a request or a notification, under the lock. */
    abstract void handle(PeerCall call, String method, CheckedParams checked);

    /** Handles the answer to one of the session's questions, under the lock. */
    abstract void answer(RoomBroadcaster open, RoomPeer peer, Json response);

    /**
     * Lets a peer in, and tells it the workspace. It is told who is there, unless a replay will do that.
     *
     * @throws ConnectionRefusedException if its id is taken, or the room is full
     */
    RoomPeer addPeer(JoinRequest join, PeerConnection connection) {
        if (peers.containsKey(join.peerId())) {
            throw new ConnectionRefusedException(CloseReason.PEER_ID_TAKEN, "A peer with that id is in the room.");
        } else if (peers.size() >= MAX_PEERS) {
            throw new ConnectionRefusedException(
                    CloseReason.FULL, "The room has its limit of " + MAX_PEERS + " peers.");
        }
        RoomPeer peer = new RoomPeer(join, connection, workbench.masker());
        RoomBroadcaster open = broadcaster;
        connection.send(workspaceNotification());
        if (open == null || !join.replay()) {
            peers.values().forEach(other -> connection.send(joined(other)));
        }
        if (open == null) {
            tellAll(joined(peer));
        } else {
            open.enter(peer);
        }
        peers.put(peer.id(), peer);
        return peer;
    }

    /** Tells whether it was still there. Another may have its id by now. */
    synchronized boolean removePeer(RoomPeer peer) {
        RoomBroadcaster open = broadcaster;
        if (!peers.remove(peer.id(), peer)) {
            return false;
        } else if (open == null) {
            tellAll(Amux.notification(key, RoomMethods.PEER_LEFT, Json.object("peerId", peer.id())));
        } else {
            open.leave(peer);
        }
        return true;
    }

    void receive(RoomPeer peer, Json message) {
        String method = message.get("method").string();
        PeerCall call = peer.call(message);
        try {
            CheckedParams checked = guard.check(requireNonNullElse(method, ""), message.get("params"));
            synchronized (this) {
                RoomBroadcaster open = broadcaster;
                if (!peer.equals(peers.get(peer.id()))) {
                    throw RpcException.internal(closedMessage);
                } else if (method != null) {
                    peer.requireCapacity();
                    handle(call, method, checked);
                } else if (open != null) {
                    answer(open, peer, message);
                }
            }
        } catch (RpcException | AcpException e) {
            call.fail(e);
        }
    }

    /** The dialect's own notifications give the room's key as their sessionId, so that may come back. */
    boolean namesAnotherSession(Json params) {
        Json named = params.get("sessionId");
        String own = requireNonNull(broadcaster).session.id();
        return named.hasValue() && !named.equals(Json.of(own)) && !named.equals(Json.of(key));
    }

    Path workspace() {
        RoomBroadcaster open = broadcaster;
        return open == null ? guard.workspace() : open.session.setup().cwd();
    }

    EncodedMessage workspaceNotification() {
        return Amux.notification(key, RoomMethods.SESSION_CONTEXT, Json.object("cwd", "" + workspace()));
    }

    private EncodedMessage joined(RoomPeer peer) {
        return Amux.notification(key, RoomMethods.PEER_JOINED, peer.identity());
    }

    void tellAll(EncodedMessage message) {
        peers.values().forEach(peer -> peer.connection.send(message));
    }
}
