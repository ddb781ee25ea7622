package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.server.peer.CheckedParams;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.ParamsGuard;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerHandler;
import dev.reins.server.peer.PeerHandler.PeerHandlerFactory;
import dev.reins.server.room.RoomPeer.PeerCall;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.LocalSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A room around a session that somebody else owns, for guests. */
public final class SharedRoom extends AbstractRoom implements PeerHandlerFactory {
    public static final String NOT_SHARED = "The session is no longer shared.";
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

    final LocalSession session;

    /** The connections that have not ended, each with what its end completes. */
    private final Map<RoomPeer, CompletableFuture<Void>> connections = new ConcurrentHashMap<>();

    private boolean admitting;

    public SharedRoom(LocalSession session, Workbench workbench) {
        ParamsGuard guard = new ParamsGuard(session.open().session().setup().cwd(), List.of(), false);
        super(session.id(), workbench, guard, NOT_SHARED);
        this.session = session;
    }

    public String key() {
        return key;
    }

    /** What a guest is told who asks for another room, or for an agent of their own. */
    public String otherRoomRefusal() {
        return "A shared link opens one session: the room " + key + ".";
    }

    @Override
    public boolean needsOneStream(Map<String, List<String>> query) {
        return true;
    }

    public synchronized void admit() {
        admitting = true;
    }

    /** Sends the peers away, waits briefly until they have heard why, and lets none in until {@link #admit}. */
    public void dismiss(String reason) {
        sendAway(reason);
        Threads.awaitAll(connections.values(), CLOSE_TIMEOUT);
    }

    private synchronized void sendAway(String reason) {
        admitting = false;
        for (RoomPeer peer : List.copyOf(peers.values())) {
            removePeer(peer);
            peer.dismiss(CloseReason.SHUTDOWN, reason);
        }
    }

    @Override
    public synchronized PeerHandler connect(Map<String, List<String>> query, PeerConnection connection) {
        JoinRequest join = JoinRequest.read(query);
        if (!join.room().equals(key)) {
            throw new ConnectionRefusedException(CloseReason.BAD_QUERY, otherRoomRefusal());
        } else if (!admitting) {
            throw new ConnectionRefusedException(CloseReason.SHUTDOWN, NOT_SHARED);
        } else if (broadcaster == null) {
            // Until its first peer, the journal has no record of a room.
            RoomBroadcaster made = new RoomBroadcaster(this, session, true);
            broadcaster = made;
            made.open(List.of());
        }
        RoomPeer peer = addPeer(join, connection);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        connections.put(peer, ended);
        return new PeerHandler(message -> receive(peer, message), () -> {
            removePeer(peer);
            connections.remove(peer);
            ended.complete(null);
        });
    }

    @Override
    void handle(PeerCall call, String method, CheckedParams checked) {
        new GuestCalls(this, requireNonNull(broadcaster)).run(call, method, checked.params());
    }

    @Override
    void answer(RoomBroadcaster open, RoomPeer peer, Json response) {
        new GuestCalls(this, open).answer(peer, response);
    }
}
