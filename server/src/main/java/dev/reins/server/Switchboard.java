package dev.reins.server;

import dev.reins.server.line.Closing;
import dev.reins.server.line.Line;
import dev.reins.server.line.Party;
import dev.reins.server.line.Refusal;
import dev.reins.server.relay.Relays;
import dev.reins.server.room.Rooms;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Leads each new line to a room or to an agent of its own, and counts the lines. Any thread may use it. */
final class Switchboard implements Party.Finder {
    private static final int MAX_LINES = 1024;
    private static final String STOPPING = "The hub is shutting down.";

    /** An agent that is still being installed cannot be stopped, and is not waited for. */
    private static final Duration LAST_AGENTS = Duration.ofSeconds(20);

    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private final Relays relays;
    private final Rooms rooms;
    private final boolean roomsOnly;
    private final Semaphore free = new Semaphore(MAX_LINES);
    private boolean closed;

    Switchboard(Relays relays, Rooms rooms, boolean roomsOnly) {
        this.relays = relays;
        this.rooms = rooms;
        this.roomsOnly = roomsOnly;
    }

    @Override
    public boolean needsOneStream(Map<String, List<String>> query) {
        return Rooms.isAskedFor(query);
    }

    @Override
    public synchronized Party connect(Map<String, List<String>> query, Line line) {
        if (closed) {
            throw new Refusal(Closing.SHUTDOWN, STOPPING);
        } else if (roomsOnly && !Rooms.isAskedFor(query)) {
            throw new Refusal(
                    Closing.BAD_QUERY, "This hub serves only rooms. Name one: --room KEY, or ?room=KEY&peer_id=ID.");
        } else if (free.availablePermits() == 0) {
            throw new Refusal(Closing.FULL, "The hub has its limit of " + MAX_LINES + " connections.");
        }
        Party party = Rooms.isAskedFor(query) ? rooms.join(query, line) : relays.connect(line);
        free.acquireUninterruptibly();
        return Party.of(party::receive, () -> {
            party.gone();
            free.release();
        });
    }

    /** A room outlasts its peers for as long as its turn runs. */
    boolean isInUse() {
        return free.availablePermits() < MAX_LINES || !rooms.isEmpty();
    }

    /** Tells every peer, stops every agent, and waits for both. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        CompletableFuture.allOf(relays.close(STOPPING), rooms.close(STOPPING))
                .completeOnTimeout(null, LAST_AGENTS.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        try {
            var _ = free.tryAcquire(MAX_LINES, LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
