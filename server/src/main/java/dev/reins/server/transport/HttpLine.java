package dev.reins.server.transport;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.server.line.Closing;
import dev.reins.server.line.Line;
import dev.reins.server.line.Log;
import dev.reins.server.line.Message;
import dev.reins.server.line.Pace;
import dev.reins.server.line.Party;
import dev.reins.server.line.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A line over Streamable HTTP: one stream for the connection, and one for each session that the peer knows of. What is about
 * any other session, such as a subagent's, goes on the connection's stream, since nobody would come to read its own.
 *
 * <p>Its lock guards the routes, and is not held while the party is called.
 */
final class HttpLine implements Line {
    static final int MAX_SESSION_STREAMS = 256;

    private static final Duration START_LIMIT = Duration.ofMinutes(10);

    final String id = UUID.randomUUID().toString();

    /** The answer to {@code initialize}, which goes in the response to its POST; or the {@link Refusal}. */
    final CompletableFuture<Json> greeting = new CompletableFuture<>();

    private final Json initializeId;
    private final boolean oneStream;
    private final Patience patience;
    private final Log log;
    private final long began = System.nanoTime();
    private final EventStream connection;
    private final Map<String, EventStream> sessions = new ConcurrentHashMap<>();

    /** Where the response to each open request goes, unless that is the connection's stream. */
    private final Map<Json, EventStream> routes = new HashMap<>();

    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile @Nullable Party party;
    private volatile boolean closed;

    HttpLine(Json initializeId, boolean oneStream, Patience patience, Log log) {
        this.initializeId = initializeId;
        this.oneStream = oneStream;
        this.patience = patience;
        this.log = log;
        this.connection = new EventStream(patience);
    }

    void connect(Party found) {
        party = found;
    }

    boolean isClosed() {
        return closed;
    }

    void receive(Json message, @Nullable String sessionId) {
        EventStream stream = sessionId == null || oneStream ? null : stream(sessionId);
        if (stream != null
                && Message.isRequest(message)
                && !message.get("method").string("").equals(AcpMethods.SESSION_LOAD)) {
            synchronized (this) {
                routes.put(message.get("id"), stream);
            }
        }
        requireNonNull(party).receive(message);
    }

    /** A session's stream, or with null the connection's; null if there are too many. */
    @Nullable
    EventStream stream(@Nullable String sessionId) {
        if (sessionId == null) {
            return connection;
        }
        synchronized (this) {
            if (sessions.size() >= MAX_SESSION_STREAMS && !sessions.containsKey(sessionId)) {
                sessions.values().removeIf(this::isDisused);
            }
            return sessions.size() < MAX_SESSION_STREAMS && !closed
                    ? sessions.computeIfAbsent(sessionId, _ -> new EventStream(patience))
                    : sessions.get(sessionId);
        }
    }

    private boolean isDisused(EventStream stream) {
        return stream.isUnreadFor(patience.stall()) && stream.outbox.backlog() == 0 && !routes.containsValue(stream);
    }

    @Override
    public void send(Message message) {
        Json json = message.json();
        EventStream stream;
        if (!Message.isResponse(json)) {
            stream = oneStream
                    ? null
                    : sessions.get(json.at("params", "sessionId").string(""));
        } else if (!greeting.isDone() && json.get("id").equals(initializeId)) {
            connection.expectReader();
            greeting.complete(json);
            return;
        } else {
            String named = json.at("result", "sessionId").string();
            if (named != null) {
                stream(named);
            }
            synchronized (this) {
                stream = routes.remove(json.get("id"));
            }
        }
        requireNonNullElse(stream, connection).outbox.add(message);
    }

    @Override
    public void send(Series series) {
        connection.outbox.add(series);
    }

    @Override
    public long backlog() {
        long bytes = connection.outbox.backlog();
        for (EventStream stream : sessions.values()) {
            bytes += stream.outbox.backlog();
        }
        return bytes;
    }

    @Override
    public synchronized void close(Closing why, String reason) {
        closed = true;
        greeting.completeExceptionally(new Refusal(why, reason));
        sessions.values().forEach(stream -> stream.outbox.finish());
        connection.outbox.finish();
    }

    void drop(Outbox.Stalled why) {
        log.warning("A peer was dropped, because " + why.getMessage() + ".");
        end();
    }

    /** Ends the line if its peer has deserted it, and says whether it can be forgotten. */
    boolean sweep() {
        boolean deserted = greeting.isDone()
                ? connection.isUnreadFor(patience.stall())
                : System.nanoTime() - began > START_LIMIT.toNanos();
        boolean clogged = backlog() > Pace.ROOMY_BYTES
                && sessions.values().stream()
                        .anyMatch(stream -> stream.outbox.backlog() > 0 && stream.isUnreadFor(patience.stall()));
        if (deserted || clogged) {
            end();
        } else if (closed) {
            leave();
        }
        return deserted || clogged;
    }

    /** Ends the line now. */
    void end() {
        close(Closing.AGENT_FAILED, "The agent did not answer initialize.");
        sessions.values().forEach(stream -> stream.outbox.abandon());
        connection.outbox.abandon();
        leave();
    }

    /** Tells the party, and leaves the streams to be read to their end. */
    void leave() {
        Party told = party;
        if (told != null && !ended.getAndSet(true)) {
            told.gone();
        }
    }
}
