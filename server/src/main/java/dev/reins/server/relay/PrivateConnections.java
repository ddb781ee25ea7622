package dev.reins.server.relay;

import dev.reins.client.transport.Transport;
import dev.reins.server.guard.ParamsGuard;
import dev.reins.server.line.CloseReason;
import dev.reins.server.line.ConnectionRefusedException;
import dev.reins.server.line.HubLog;
import dev.reins.server.line.PeerConnection;
import dev.reins.server.line.PeerHandler;
import dev.reins.store.masking.Masker;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The private connections of one hub. Any thread may use it. */
public final class PrivateConnections {
    public static final int MAX_CONNECTIONS = 128;

    private final Transport agent;
    private final Supplier<ParamsGuard> guards;
    private final Masker masker;
    private final HubLog log;
    private final Set<PrivateConnection> open = ConcurrentHashMap.newKeySet();

    public PrivateConnections(Transport agent, Supplier<ParamsGuard> guards, Masker masker, HubLog log) {
        this.agent = agent;
        this.guards = guards;
        this.masker = masker;
        this.log = log;
    }

    /**
     * An agent of its own for a connection.
     *
     * @throws ConnectionRefusedException if there are too many
     */
    public synchronized PeerHandler connect(PeerConnection connection) {
        if (open.size() >= MAX_CONNECTIONS) {
            throw new ConnectionRefusedException(
                    CloseReason.FULL, "The hub has its limit of " + MAX_CONNECTIONS + " private connections.");
        }
        PrivateConnection relay = new PrivateConnection(connection, agent, guards.get(), masker, log);
        open.add(relay);
        log.info("A private connection has begun.");
        var _ = relay.stopped.thenRun(() -> {
            open.remove(relay);
            log.info("A private connection has ended.");
        });
        return relay;
    }

    /** Ends them all. The future completes when their agents have stopped. */
    public CompletableFuture<Void> close(String reason) {
        List<PrivateConnection> all = List.copyOf(open);
        all.forEach(relay -> relay.end(CloseReason.SHUTDOWN, reason));
        return CompletableFuture.allOf(all.stream().map(relay -> relay.stopped).toArray(CompletableFuture[]::new));
    }
}
