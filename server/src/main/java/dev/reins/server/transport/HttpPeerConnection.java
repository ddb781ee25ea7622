package dev.reins.server.transport;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.server.peer.Backpressure;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerConnection.MessageSource;
import dev.reins.server.peer.PeerHandler;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A peer's connection over Streamable HTTP: one stream for the connection, and one for each session that the peer knows
 * of. What is about any other session, such as a subagent's, goes on the connection's stream, since nobody would come
 * to read its own.
 * <p>Its lock guards the routes, and is not held while the handler is called.
 */
final class HttpPeerConnection implements PeerConnection {
    static final int MAX_SESSION_STREAMS = 256;

    private static final Duration START_LIMIT = Duration.ofMinutes(10);

    final String id = UUID.randomUUID().toString();

    /**
     * The answer to {@code initialize}, which goes in the response to its POST; or the
     * {@link ConnectionRefusedException}.
     */
    final CompletableFuture<Json> initialized = new CompletableFuture<>();

    private final Json initializeId;
    private final boolean oneStream;
    private final PeerTimeouts timeouts;
    private final HubLog log;
    private final long began = System.nanoTime();
    private final SseResponse connection;
    private final Map<String, SseResponse> sessions = new ConcurrentHashMap<>();

    /** Where the response to each open request goes, unless that is the connection's stream. */
    private final Map<Json, SseResponse> routes = new HashMap<>();

    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile @Nullable PeerHandler handler;
    private volatile boolean closed;

    HttpPeerConnection(Json initializeId, boolean oneStream, PeerTimeouts timeouts, HubLog log) {
        this.initializeId = initializeId;
        this.oneStream = oneStream;
        this.timeouts = timeouts;
        this.log = log;
        this.connection = new SseResponse(timeouts);
    }

    void connect(PeerHandler found) {
        handler = found;
    }

    boolean isClosed() {
        return closed;
    }

    void receive(Json message, @Nullable String sessionId) {
        SseResponse stream = sessionId == null || oneStream ? null : stream(sessionId);
        boolean loads = message.get("method").string("").equals(AcpMethods.SESSION_LOAD);
        if (stream != null && EncodedMessage.isRequest(message) && !loads) {
            synchronized (this) {
                routes.put(message.get("id"), stream);
            }
        }
        requireNonNull(handler).onMessage().accept(message);
    }

    /** A session's stream, or with null the connection's; null if there are too many. */
    @Nullable
    SseResponse stream(@Nullable String sessionId) {
        if (sessionId == null) {
            return connection;
        }
        synchronized (this) {
            if (sessions.size() >= MAX_SESSION_STREAMS && !sessions.containsKey(sessionId)) {
                sessions.values().removeIf(this::isAbandoned);
            }
            return sessions.size() < MAX_SESSION_STREAMS && !closed
                    ? sessions.computeIfAbsent(sessionId, _ -> new SseResponse(timeouts))
                    : sessions.get(sessionId);
        }
    }

    private boolean isAbandoned(SseResponse stream) {
        return stream.isUnreadFor(timeouts.stall())
                && stream.writeQueue.backlog() == 0
                && !routes.containsValue(stream);
    }

    @Override
    public void send(EncodedMessage message) {
        Json json = message.json();
        SseResponse stream;
        if (!EncodedMessage.isResponse(json)) {
            String about = json.at("params", "sessionId").string("");
            stream = oneStream ? null : sessions.get(about);
        } else if (!initialized.isDone() && json.get("id").equals(initializeId)) {
            connection.expectReader();
            initialized.complete(json);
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
        requireNonNullElse(stream, connection).writeQueue.add(message);
    }

    @Override
    public void send(MessageSource source) {
        connection.writeQueue.add(source);
    }

    @Override
    public long backlog() {
        long bytes = connection.writeQueue.backlog();
        for (SseResponse stream : sessions.values()) {
            bytes += stream.writeQueue.backlog();
        }
        return bytes;
    }

    @Override
    public synchronized void close(CloseReason why, String reason) {
        closed = true;
        initialized.completeExceptionally(new ConnectionRefusedException(why, reason));
        sessions.values().forEach(stream -> stream.writeQueue.finish());
        connection.writeQueue.finish();
    }

    void drop(WriteQueue.PeerStalledException why) {
        log.warning("A peer was dropped, because " + why.getMessage() + ".");
        end();
    }

    /** Ends the connection if its peer has deserted it, and says whether it can be forgotten. */
    boolean sweep() {
        boolean deserted = initialized.isDone()
                ? connection.isUnreadFor(timeouts.stall())
                : System.nanoTime() - began > START_LIMIT.toNanos();
        boolean clogged = backlog() > Backpressure.MAX_BACKLOG_BYTES
                && sessions.values().stream()
                        .anyMatch(stream -> stream.writeQueue.backlog() > 0 && stream.isUnreadFor(timeouts.stall()));
        if (deserted || clogged) {
            end();
        } else if (closed) {
            leave();
        }
        return deserted || clogged;
    }

    /** Ends the connection now. */
    void end() {
        close(CloseReason.AGENT_FAILED, "The agent did not answer initialize.");
        sessions.values().forEach(stream -> stream.writeQueue.abandon());
        connection.writeQueue.abandon();
        leave();
    }

    /** Tells the handler, and leaves the streams to be read to their end. */
    void leave() {
        PeerHandler told = handler;
        if (told != null && !ended.getAndSet(true)) {
            told.onEnd().run();
        }
    }
}
