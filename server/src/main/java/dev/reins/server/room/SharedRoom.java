package dev.reins.server.room;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.server.guard.ParamsGuard;
import dev.reins.server.line.CloseReason;
import dev.reins.server.line.ConnectionRefusedException;
import dev.reins.server.line.PeerConnection;
import dev.reins.server.line.PeerHandler;
import dev.reins.server.line.PeerRequestException;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.LocalSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A room around a session that somebody else owns, for guests. Its lock does what a {@link HubRoom}'s does. */
public final class SharedRoom implements PeerHandler.PeerHandlerFactory {

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

    private final String key;
    private final Workbench workbench;
    private final LocalSession session;
    private final ParamsGuard guard;
    private final Peers peers;

    /** The connections that have not ended, each with what its end completes. */
    private final Map<RoomPeer, CompletableFuture<Void>> connections = new ConcurrentHashMap<>();

    /** Made for the first peer, so that until then the journal has no record of a room. */
    private @Nullable RoomBroadcaster broadcaster;

    private boolean admitting;

    public SharedRoom(LocalSession session, Workbench workbench) {
        this.key = session.id();
        this.workbench = workbench;
        this.session = session;
        this.peers = new Peers(key, workbench.masker());
        this.guard = new ParamsGuard(session.open().session().setup().cwd(), List.of(), false);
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
        CompletableFuture.allOf(connections.values().toArray(new CompletableFuture<?>[0]))
                .completeOnTimeout(null, CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private synchronized void sendAway(String reason) {
        admitting = false;
        for (RoomPeer peer : peers.all()) {
            leave(peer);
            peer.dismiss(CloseReason.SHUTDOWN, reason);
        }
    }

    @Override
    public synchronized PeerHandler connect(Map<String, List<String>> query, PeerConnection connection) {
        JoinRequest join = JoinRequest.read(query);
        if (!join.room().equals(key)) {
            throw new ConnectionRefusedException(CloseReason.BAD_QUERY, otherRoomRefusal());
        } else if (!admitting) {
            throw new ConnectionRefusedException(CloseReason.SHUTDOWN, "The session is no longer shared.");
        }
        RoomPeer peer =
                peers.admit(join, connection, session.open().session().setup().cwd(), true);
        RoomBroadcaster on = broadcaster();
        on.enter(peer);
        GuestCalls calls = new GuestCalls(key, on, session, workbench.history());
        CompletableFuture<Void> ended = new CompletableFuture<>();
        connections.put(peer, ended);
        return PeerHandler.of(message -> receive(calls, peer, message), () -> {
            leave(peer);
            connections.remove(peer);
            ended.complete(null);
        });
    }

    private RoomBroadcaster broadcaster() {
        if (broadcaster == null) {
            broadcaster = new RoomBroadcaster(key, this, session, workbench, true);
            broadcaster.open(List.of());
        }
        return broadcaster;
    }

    private synchronized void leave(RoomPeer peer) {
        if (peers.remove(peer)) {
            broadcaster().leave(peer);
        }
    }

    private void receive(GuestCalls calls, RoomPeer peer, Json message) {
        String method = message.get("method").string();
        RoomPeer.PeerCall call = peer.call(message);
        try {
            Json params = guard.check(requireNonNullElse(method, ""), message.get("params"))
                    .params();
            synchronized (this) {
                if (!peers.contains(peer)) {
                    throw new PeerRequestException(PeerRequestException.INTERNAL, "The session is no longer shared.");
                } else if (method == null) {
                    calls.answer(peer, message);
                } else {
                    peer.requireCapacity();
                    calls.run(call, method, params);
                }
            }
        } catch (PeerRequestException | AcpException e) {
            call.fail(e);
        }
    }
}
