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
 * The peers under one key, and the agent that they share. Its lock guards it and puts the peers' calls in one order. Nothing
 * that holds the lock waits for the agent or for a peer.
 */
final class Room {

    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    /** How long a question outlasts the last peer, unless the TTL is longer. */
    private static final Duration UNANSWERED = Duration.ofHours(1);

    /** Completes when the room has ended, its agent has stopped and all is saved. */
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private final String key;
    private final Venue venue;
    private final RoomAgent agent;
    private final ParamsGuard guard;
    private final Peers peers;
    private final Handshake handshake;
    private volatile @Nullable Stage stage;
    private volatile boolean ended;
    private boolean watched;
    private long lastUsed;

    /** {@code predecessor} completes when the last room with this key has let go of its session. */
    Room(String key, Venue venue, CompletableFuture<Void> predecessor) {
        this.key = key;
        this.venue = venue;
        this.guard = venue.guards().get();
        this.peers = new Peers(key, venue.masker());
        this.agent = new RoomAgent(venue, guard, this::backlog, this::lost);
        this.handshake = new Handshake(agent, predecessor, this::opened, this::lost);
    }

    /** Null if the room has ended. */
    synchronized @Nullable PeerHandler join(Ticket ticket, PeerConnection line) {
        if (ended) {
            return null;
        }
        Stage now = stage;
        Peer peer = peers.admit(ticket, line, workspace(), now != null);
        if (now != null) {
            now.enter(peer);
        }
        venue.log().info(peer.id() + " joined the room " + key + ".");
        return PeerHandler.of(message -> receive(peer, message), () -> leave(peer));
    }

    private Path workspace() {
        Stage now = stage;
        return now == null
                ? requireNonNull(venue.request().cwd())
                : now.session.setup().cwd();
    }

    private synchronized Stage opened(LocalSession session) {
        if (ended) {
            throw new AcpException("The room has closed.");
        }
        Path told = workspace();
        Stage made = new Stage(key, this, session, venue.workbench(), false);
        stage = made;
        if (!told.equals(workspace())) {
            peers.tellWorkspace(workspace());
        }
        made.open(peers.all());
        return made;
    }

    private void receive(Peer peer, Json message) {
        String method = message.get("method").string();
        Peer.Call call = peer.call(message);
        try {
            CheckedParams checked = guard.check(requireNonNullElse(method, ""), message.get("params"));
            synchronized (this) {
                Stage now = stage;
                if (ended || !peers.contains(peer)) {
                    throw new PeerRequestException(PeerRequestException.INTERNAL, "The room has closed.");
                } else if (method != null) {
                    peer.requireCapacity();
                    new Dispatch(key, handshake, now, call, checked).run(method);
                } else if (now != null) {
                    now.answer(peer, message);
                }
            }
        } catch (PeerRequestException | AcpException e) {
            call.fail(e);
        }
    }

    private synchronized void leave(Peer peer) {
        if (!peers.remove(peer) || ended) {
            return;
        }
        venue.log().info(peer.id() + " left the room " + key + ".");
        Stage now = stage;
        if (now != null) {
            now.leave(peer);
        } else {
            peers.tell(Amux.notification(key, RoomMethods.PEER_LEFT, Json.object("peerId", peer.id())));
        }
        lastUsed = System.nanoTime();
        if (!watched) {
            watch();
        }
    }

    /** Ends the room once it has been empty and idle for the TTL. A running turn is left to finish. */
    private synchronized void watch() {
        watched = peers.isEmpty() && !ended;
        if (!watched) {
            return;
        }
        Stage now = stage;
        boolean asking = now != null && now.session.activity() == Activity.NEEDS_USER;
        if (now != null && now.isBusy() && !asking) {
            lastUsed = System.nanoTime();
        }
        Duration unused = Duration.ofNanos(System.nanoTime() - lastUsed);
        boolean unneeded = now == null && !handshake.hasBegun();
        if (unneeded || (unused.compareTo(venue.ttl()) >= 0 && (!asking || unused.compareTo(UNANSWERED) >= 0))) {
            venue.log().info("The room " + key + " has closed.");
            end(CloseReason.SHUTDOWN, "The room has closed.");
        } else {
            long millis = Math.min(venue.ttl().toMillis() / 4 + 1, LOOK_AGAIN.toMillis());
            CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(this::watch);
        }
    }

    private long backlog() {
        Stage now = stage;
        return now == null || ended ? 0 : now.backlog();
    }

    private synchronized void lost(String reason) {
        if (!ended) {
            venue.log().warning("The room " + key + " has closed. " + reason);
            end(CloseReason.AGENT_FAILED, venue.masker().text(reason));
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
