package dev.reins.server.room;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.server.guard.CheckedParams;
import dev.reins.server.guard.ParamsGuard;
import dev.reins.server.line.CloseReason;
import dev.reins.server.line.PeerConnection;
import dev.reins.server.line.PeerHandler;
import dev.reins.server.line.PeerRequestException;
import dev.reins.sessions.host.LocalSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A room that the hub opens for a key: its peers, and the agent that they share. Its lock guards it and puts the peers'
 * calls in one order. Nothing that holds the lock waits for the agent or for a peer.
 */
final class HubRoom {

    private static final Duration IDLE_CHECK = Duration.ofSeconds(1);

    /** How long a question outlasts the last peer, unless the TTL is longer. */
    private static final Duration QUESTION_TTL = Duration.ofHours(1);

    /** Completes when the room has ended, its agent has stopped and all is saved. */
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final String key;
    private final RoomContext context;
    private final RoomAgent agent;
    private final ParamsGuard guard;
    private final Peers peers;
    private final Handshake handshake;
    private volatile @Nullable RoomBroadcaster broadcaster;
    private volatile boolean ended;
    private boolean watched;
    private long lastUsed;

    /** {@code predecessor} completes when the last room with this key has let go of its session. */
    HubRoom(String key, RoomContext context, CompletableFuture<Void> predecessor) {
        this.key = key;
        this.context = context;
        this.guard = context.guards().get();
        this.peers = new Peers(key, context.masker());
        this.agent = new RoomAgent(context, guard, this::backlog, this::lost);
        this.handshake = new Handshake(agent, predecessor, this::opened, this::lost);
    }

    /** Null if the room has ended. */
    synchronized @Nullable PeerHandler join(JoinRequest join, PeerConnection connection) {
        if (ended) {
            return null;
        }
        RoomBroadcaster now = broadcaster;
        RoomPeer peer = peers.admit(join, connection, workspace(), now != null);
        if (now != null) {
            now.enter(peer);
        }
        context.log().info(peer.id() + " joined the room " + key + ".");
        return PeerHandler.of(message -> receive(peer, message), () -> leave(peer));
    }

    private Path workspace() {
        RoomBroadcaster now = broadcaster;
        return now == null
                ? requireNonNull(context.defaults().cwd())
                : now.session.setup().cwd();
    }

    private synchronized RoomBroadcaster opened(LocalSession session) {
        if (ended) {
            throw new AcpException("The room has closed.");
        }
        Path told = workspace();
        RoomBroadcaster made = new RoomBroadcaster(key, this, session, context.workbench(), false);
        broadcaster = made;
        if (!told.equals(workspace())) {
            peers.tellWorkspace(workspace());
        }
        made.open(peers.all());
        return made;
    }

    private void receive(RoomPeer peer, Json message) {
        String method = message.get("method").string();
        RoomPeer.PeerCall call = peer.call(message);
        try {
            CheckedParams checked = guard.check(requireNonNullElse(method, ""), message.get("params"));
            synchronized (this) {
                RoomBroadcaster now = broadcaster;
                if (ended || !peers.contains(peer)) {
                    throw new PeerRequestException(PeerRequestException.INTERNAL, "The room has closed.");
                } else if (method != null) {
                    peer.requireCapacity();
                    new PeerCalls(key, handshake, now, call, checked).run(method);
                } else if (now != null) {
                    now.answer(peer, message);
                }
            }
        } catch (PeerRequestException | AcpException e) {
            call.fail(e);
        }
    }

    private synchronized void leave(RoomPeer peer) {
        if (!peers.remove(peer) || ended) {
            return;
        }
        context.log().info(peer.id() + " left the room " + key + ".");
        RoomBroadcaster now = broadcaster;
        if (now != null) {
            now.leave(peer);
        } else {
            peers.tell(Amux.notification(key, RoomMethods.PEER_LEFT, Json.object("peerId", peer.id())));
        }
        lastUsed = System.nanoTime();
        if (!watched) {
            endIfUnused();
        }
    }

    /** Ends the room once it has been empty and idle for the TTL. A running turn is left to finish. */
    private synchronized void endIfUnused() {
        watched = peers.isEmpty() && !ended;
        if (!watched) {
            return;
        }
        RoomBroadcaster now = broadcaster;
        boolean asking = now != null && now.session.activity() == Activity.NEEDS_USER;
        if (now != null && now.isBusy() && !asking) {
            lastUsed = System.nanoTime();
        }
        Duration unused = Duration.ofNanos(System.nanoTime() - lastUsed);
        boolean unneeded = now == null && !handshake.hasBegun();
        if (unneeded || (unused.compareTo(context.ttl()) >= 0 && (!asking || unused.compareTo(QUESTION_TTL) >= 0))) {
            context.log().info("The room " + key + " has closed.");
            end(CloseReason.SHUTDOWN, "The room has closed.");
        } else {
            long millis = Math.min(context.ttl().toMillis() / 4 + 1, IDLE_CHECK.toMillis());
            CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(this::endIfUnused);
        }
    }

    private long backlog() {
        RoomBroadcaster now = broadcaster;
        return now == null || ended ? 0 : now.backlog();
    }

    private synchronized void lost(String reason) {
        if (!ended) {
            context.log().warning("The room " + key + " has closed. " + reason);
            end(CloseReason.AGENT_FAILED, context.masker().text(reason));
        }
    }

    /** Sends the peers away, and begins to stop the agent. */
    synchronized void end(CloseReason why, String reason) {
        if (!ended) {
            ended = true;
            peers.all().forEach(peer -> peer.dismiss(why, reason));
            Thread.ofPlatform().name("reins-stop").daemon().start(() -> {
                try {
                    agent.close();
                } finally {
                    stopped.complete(null);
                }
            });
        }
    }
}
