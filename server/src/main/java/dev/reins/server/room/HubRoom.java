package dev.reins.server.room;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.system.Threads;
import dev.reins.server.peer.CheckedParams;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerHandler;
import dev.reins.server.room.RoomPeer.PeerCall;
import dev.reins.sessions.host.LocalSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A room that the hub opens for a key, with an agent of its own. It ends once it has been unused for a while. */
final class HubRoom extends AbstractRoom {
    private static final Duration IDLE_CHECK = Duration.ofSeconds(1);

    /** How long a question outlasts the last peer, unless the TTL is longer. */
    private static final Duration QUESTION_TTL = Duration.ofHours(1);

    /** Completes when the room has ended, its agent has stopped and all is saved. */
    final CompletableFuture<Void> stopped = new CompletableFuture<>();

    final RoomContext context;
    final RoomAgent agent;
    private volatile boolean ended;
    private boolean watched;
    private long lastUsed;

    /** {@code predecessor} completes when the last room with this key has let go of its session. */
    HubRoom(String key, RoomContext context, CompletableFuture<Void> predecessor) {
        super(key, context.host().workbench(), context.guards().get(), "The room has closed.");
        this.context = context;
        this.agent = new RoomAgent(this, predecessor);
    }

    /** Null if the room has ended. */
    synchronized @Nullable PeerHandler join(JoinRequest join, PeerConnection connection) {
        if (ended) {
            return null;
        }
        RoomPeer peer = addPeer(join, connection);
        context.log().info(peer.id() + " joined the room " + key + ".");
        return new PeerHandler(message -> receive(peer, message), () -> leave(peer));
    }

    synchronized RoomBroadcaster opened(LocalSession session) {
        if (ended) {
            throw new AcpException("The room has closed.");
        }
        Path told = workspace();
        RoomBroadcaster made = new RoomBroadcaster(this, session, false);
        broadcaster = made;
        if (!told.equals(workspace())) {
            tellAll(workspaceNotification());
        }
        made.open(List.copyOf(peers.values()));
        return made;
    }

    @Override
    void handle(PeerCall call, String method, CheckedParams checked) {
        new PeerCalls(this, call, checked).run(method);
    }

    @Override
    void answer(RoomBroadcaster open, RoomPeer peer, Json response) {
        open.answer(peer, response);
    }

    private synchronized void leave(RoomPeer peer) {
        if (removePeer(peer)) {
            context.log().info(peer.id() + " left the room " + key + ".");
            lastUsed = System.nanoTime();
            if (!watched) {
                endIfUnused();
            }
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
        boolean unneeded = now == null && !agent.hasBegun();
        if (unneeded || (unused.compareTo(context.ttl()) >= 0 && (!asking || unused.compareTo(QUESTION_TTL) >= 0))) {
            context.log().info("The room " + key + " has closed.");
            end(CloseReason.SHUTDOWN, "The room has closed.");
        } else {
            long millis = Math.min(context.ttl().toMillis() / 4 + 1, IDLE_CHECK.toMillis());
            Threads.after(Duration.ofMillis(millis), this::endIfUnused);
        }
    }

    long backlog() {
        RoomBroadcaster now = broadcaster;
        return now == null || ended ? 0 : now.backlog();
    }

    synchronized void lost(String reason) {
        if (!ended) {
            context.log().warning("The room " + key + " has closed. " + reason);
            end(CloseReason.AGENT_FAILED, workbench.masker().text(reason));
        }
    }

    /** Sends the peers away, and begins to stop the agent. */
    synchronized void end(CloseReason why, String reason) {
        if (!ended) {
            ended = true;
            peers.values().forEach(peer -> peer.dismiss(why, reason));
            peers.clear();
            Threads.daemon("reins-stop", () -> {
                try {
                    agent.close();
                } finally {
                    stopped.complete(null);
                }
            });
        }
    }
}
