package dev.reins.server;

import dev.reins.client.system.Threads;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerHandler;
import dev.reins.server.peer.PeerHandler.PeerHandlerFactory;
import dev.reins.server.room.Rooms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Routes each new peer connection to a room or to an agent of its own, and counts them. Any thread may use it. */
final class PeerRouter implements PeerHandlerFactory {
    private static final int MAX_CONNECTIONS = 1024;
    static final int MAX_PRIVATE_CONNECTIONS = 128;
    private static final String STOPPING = "The hub is shutting down.";

    /** An agent that is still being installed cannot be stopped, and is not waited for. */
    private static final Duration AGENT_STOP_TIMEOUT = Duration.ofSeconds(20);

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

    private final HubPolicy policy;
    private final Rooms rooms;
    private final Set<PrivateConnection> relays = ConcurrentHashMap.newKeySet();
    private final Semaphore free = new Semaphore(MAX_CONNECTIONS);
    private boolean closed;

    PeerRouter(HubPolicy policy, Rooms rooms) {
        this.policy = policy;
        this.rooms = rooms;
    }

    @Override
    public boolean needsOneStream(Map<String, List<String>> query) {
        return Rooms.isAskedFor(query);
    }

    @Override
    public synchronized PeerHandler connect(Map<String, List<String>> query, PeerConnection connection) {
        if (closed) {
            throw new ConnectionRefusedException(CloseReason.SHUTDOWN, STOPPING);
        } else if (policy.setup.roomsOnly() && !Rooms.isAskedFor(query)) {
            throw new ConnectionRefusedException(
                    CloseReason.BAD_QUERY,
                    "This hub serves only rooms. Name one: --room KEY, or ?room=KEY&peer_id=ID.");
        } else if (free.availablePermits() == 0) {
            throw new ConnectionRefusedException(
                    CloseReason.FULL, "The hub has its limit of " + MAX_CONNECTIONS + " connections.");
        }
        PeerHandler handler = Rooms.isAskedFor(query) ? rooms.join(query, connection) : connectPrivately(connection);
        free.acquireUninterruptibly();
        return new PeerHandler(handler.onMessage(), () -> {
            handler.onEnd().run();
            free.release();
        });
    }

    private PeerHandler connectPrivately(PeerConnection connection) {
        if (relays.size() >= MAX_PRIVATE_CONNECTIONS) {
            throw new ConnectionRefusedException(
                    CloseReason.FULL, "The hub has its limit of " + MAX_PRIVATE_CONNECTIONS + " private connections.");
        }
        PrivateConnection relay = new PrivateConnection(
                connection, policy::startPrivately, policy.guard(), policy.workbench.masker(), policy.log);
        relays.add(relay);
        policy.log.info("A private connection has begun.");
        var _ = relay.stopped.thenRun(() -> {
            relays.remove(relay);
            policy.log.info("A private connection has ended.");
        });
        return relay.handler();
    }

    /** A room outlasts its peers for as long as its turn runs. */
    boolean isInUse() {
        return free.availablePermits() < MAX_CONNECTIONS || !rooms.isEmpty();
    }

    /** Tells every peer, stops every agent, and waits for both. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        List<CompletableFuture<Void>> stopped = new ArrayList<>();
        for (PrivateConnection relay : relays) {
            relay.end(CloseReason.SHUTDOWN, STOPPING);
            stopped.add(relay.stopped);
        }
        stopped.add(rooms.close(STOPPING));
        Threads.awaitAll(stopped, AGENT_STOP_TIMEOUT);
        try {
            var _ = free.tryAcquire(MAX_CONNECTIONS, CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
