package dev.reins.server.relay;

import dev.reins.client.transport.Transport;
import dev.reins.server.guard.Guard;
import dev.reins.server.line.Closing;
import dev.reins.server.line.Line;
import dev.reins.server.line.Log;
import dev.reins.server.line.Party;
import dev.reins.server.line.Refusal;
import dev.reins.store.masking.Masker;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The private connections of one hub. Any thread may use it. */
public final class Relays {
    public static final int MAX_CONNECTIONS = 128;

    private final Transport agent;
    private final Supplier<Guard> guards;
    private final Masker masker;
    private final Log log;
    private final Set<Relay> open = ConcurrentHashMap.newKeySet();

    public Relays(Transport agent, Supplier<Guard> guards, Masker masker, Log log) {
        this.agent = agent;
        this.guards = guards;
        this.masker = masker;
        this.log = log;
    }

    /**
     * An agent of its own for a line.
     *
     * @throws Refusal if there are too many
     */
    public synchronized Party connect(Line line) {
        if (open.size() >= MAX_CONNECTIONS) {
            throw new Refusal(Closing.FULL, "The hub has its limit of " + MAX_CONNECTIONS + " private connections.");
        }
        Relay relay = new Relay(line, agent, guards.get(), masker, log);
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
        List<Relay> all = List.copyOf(open);
        all.forEach(relay -> relay.end(Closing.SHUTDOWN, reason));
        return CompletableFuture.allOf(all.stream().map(relay -> relay.stopped).toArray(CompletableFuture[]::new));
    }
}
