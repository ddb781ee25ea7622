package dev.reins.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.framing.FrameAssembler;
import dev.reins.client.json.Json;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A connection over Streamable HTTP: each frame goes out as a POST, and frames come back on a stream of events for the
 * connection and one for each session.
 *
 * <p>Each stream has a thread, and one more watches for silence. The channel's lock is held while the receiver is called, so
 * that it hears one thing at a time and nothing after the end.
 */
final class HttpChannel implements Transport.Channel {
    private static final String CONNECTION_ID = "Acp-Connection-Id";
    private static final String SESSION_ID = "Acp-Session-Id";

    /** Stands for the connection's own stream among those of the sessions. */
    private static final String NO_SESSION = "";

    private static final int MAX_ERROR_BYTES = 8 << 10;
    private static final int MAX_STREAMS = 1024;
    private static final int MAX_RETIRED_STREAMS = 32;
    private static final Duration CLOSE_GRACE = Duration.ofSeconds(1);
    private static final Duration STREAM_OPENING = Duration.ofSeconds(5);
    private static final Duration REPLAY_QUIET = Duration.ofMillis(100);
    private static final int MAX_QUIET_WAITS = 300;
    private static final Set<Integer> NOT_ALLOWED = Set.of(401, 403);
    private static final Set<Integer> FORGOTTEN = Set.of(404, 410);

    private record PostedCall(String method, String session) {
        boolean loads() {
            return method.equals(AcpMethods.SESSION_LOAD);
        }

        boolean endsSession() {
            return method.matches("session/(close|delete)") && !session.isEmpty();
        }
    }

    private final ServerEndpoint server;
    private final Transport.Receiver receiver;
    private final Map<String, SseStream> streams = new ConcurrentHashMap<>();
    private final Map<Json, PostedCall> calls = new ConcurrentHashMap<>();

    /** The stream on which each open request of the agent's came, which its answer has to name. */
    private final Map<Json, String> asked = new ConcurrentHashMap<>();

    /** The closed sessions that still have a stream, the oldest first. Its own lock guards it. */
    private final SequencedSet<String> retired = new LinkedHashSet<>();

    private final Map<Object, CompletableFuture<?>> exchanges = new ConcurrentHashMap<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable String connectionId;
    private volatile boolean closing;

    HttpChannel(ServerEndpoint server, Transport.Receiver receiver) {
        this.server = server;
        this.receiver = receiver;
    }

    @Override
    public void send(String frame) throws IOException {
        Json message = Json.parseOrAbsent(frame);
        Json id = message.get("id");
        String method = message.get("method").string();
        String session = method != null ? message.at("params", "sessionId").string(NO_SESSION) : asked.remove(id);
        session = session == null ? NO_SESSION : session;
        boolean isCall = method != null && !id.isAbsent();
        boolean first = connectionId == null;
        try {
            if (isCall) {
                calls.put(id, new PostedCall(requireNonNull(method), session));
            }
            synchronized (retired) {
                retired.remove(session);
            }
            if (first) {
                deleteAbandoned();
            } else {
                listen(session).awaitOpen(STREAM_OPENING);
            }
            HttpRequest.Builder post = request(session).header("Content-Type", "application/json");
            HttpResponse<InputStream> response = exchange(post.POST(BodyPublishers.ofByteArray(frame.getBytes(UTF_8))));
            try (InputStream body = response.body()) {
                if (response.statusCode() / 100 != 2) {
                    refused(response, isCall ? id : Json.ABSENT, first || (method == null && !id.isAbsent()));
                } else if (first) {
                    begin(response);
                } else {
                    body.readNBytes(MAX_ERROR_BYTES);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            end(first ? server.unreachable(e) : server.lost(server.cause(e)), !first);
        }
        if (isEnded()) {
            throw new IOException(server.closedHere());
        }
    }

    private void deleteAbandoned() throws IOException {
        String id = server.abandoned.get();
        if (id != null) {
            HttpRequest.Builder delete =
                    request(NO_SESSION).header(CONNECTION_ID, id).DELETE();
            exchange(delete.timeout(ServerEndpoint.CONNECT_TIMEOUT)).body().close();
            server.abandoned.set(null);
        }
    }

    /** The answer to the first frame names the connection, and is the only one that comes in a POST's body. */
    private void begin(HttpResponse<InputStream> response) throws IOException {
        String id = response.headers().firstValue(CONNECTION_ID).orElse(null);
        if (id == null) {
            end("The server at " + server.address + " does not speak ACP: it sent no " + CONNECTION_ID + ".", false);
            return;
        }
        connectionId = id;
        FrameAssembler reply = assembler(NO_SESSION);
        byte[] buffer = new byte[MAX_ERROR_BYTES];
        for (int count = 0; count >= 0; count = response.body().read(buffer)) {
            reply.add(buffer, count);
        }
        reply.end();
        SseStream main = listen(NO_SESSION);
        Threads.daemon("reins-http-watch", () -> watch(main));
    }

    /** A refused call fails alone. An answer that is refused would leave the agent waiting for good, so it is fatal. */
    private void refused(HttpResponse<InputStream> response, Json callId, boolean fatal) throws IOException {
        int status = response.statusCode();
        String problem = server.refusal(status, new String(response.body().readNBytes(MAX_ERROR_BYTES), UTF_8));
        if (connectionId != null && FORGOTTEN.contains(status)) {
            end(server.lost("the server no longer knows it"), true);
        } else if (fatal || NOT_ALLOWED.contains(status)) {
            end(problem, connectionId != null && status >= 500);
        } else if (callId.isAbsent()) {
            tell(() -> receiver.stderr(problem));
        } else if (calls.remove(callId) != null) {
            Json reply = JsonRpc.error(callId, JsonRpc.INTERNAL_ERROR, problem);
            tell(() -> receiver.frame(reply.toString()));
        }
    }

    private SseStream listen(String session) {
        return streams.computeIfAbsent(session, unknown -> {
            SseStream stream = new SseStream();
            Threads.daemon("reins-http-stream", () -> follow(session, stream));
            return stream;
        });
    }

    private void follow(String session, SseStream stream) {
        String cause = "the server ended it";
        try {
            HttpResponse<InputStream> response = exchange(request(session).header("Accept", "text/event-stream"));
            try (InputStream body = response.body()) {
                if (response.statusCode() == 200) {
                    stream.read(body, assembler(session));
                } else if (session.isEmpty() || isAwaited(session)) {
                    refused(response, Json.ABSENT, true);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            cause = ServerEndpoint.BROKE_OFF;
        } finally {
            streams.remove(session, stream);
            stream.finish();
            if (session.isEmpty()) {
                awaitLastFrames();
            }
            if (!stream.isGivenUp() && (session.isEmpty() || isAwaited(session))) {
                end(server.lost(cause), true);
            }
        }
    }

    private boolean isAwaited(String session) {
        return calls.values().stream().anyMatch(call -> call.session().equals(session));
    }

    private void awaitLastFrames() {
        long deadline = System.nanoTime() + CLOSE_GRACE.toNanos();
        streams.values().forEach(stream -> stream.awaitFinish(Duration.ofNanos(deadline - System.nanoTime())));
    }

    private FrameAssembler assembler(String session) {
        return new FrameAssembler(
                Transport.MAX_FRAME_BYTES,
                text -> arrived(session, Json.parseOrAbsent(text), () -> receiver.frame(text)),
                (outline, bytes) ->
                        arrived(session, Json.parseOrAbsent(outline), () -> receiver.oversized(outline, bytes)));
    }

    private void arrived(String session, Json message, Runnable delivery) {
        Json id = message.get("id");
        boolean isReply = !message.get("method").isString();
        if (!isReply && !id.isAbsent()) {
            asked.put(id, session);
        }
        PostedCall call = isReply ? calls.remove(id) : null;
        if (call != null && call.loads() && !call.session().equals(session)) {
            awaitReplay(streams.get(call.session()));
        }
        tell(delivery);
        if (call != null && call.endsSession() && !message.get("error").hasValue()) {
            retire(call.session());
        }
        String named = sessionNamedBy(message);
        if (named != null && streams.size() < MAX_STREAMS) {
            listen(named);
        }
    }

    /**
     * A server takes a while to notice that a stream was given up, and until then refuses the next for that session. So the
     * streams of the sessions that were closed last stay open.
     */
    private void retire(String session) {
        synchronized (retired) {
            if (!isAwaited(session)) {
                retired.add(session);
            }
            SseStream oldest = retired.size() > MAX_RETIRED_STREAMS ? streams.remove(retired.removeFirst()) : null;
            if (oldest != null) {
                oldest.giveUp();
            }
        }
    }

    /** A new session, or a subagent: what the agent says of either waits on the server until its stream is opened. */
    private static @Nullable String sessionNamedBy(Json message) {
        Json update = message.at("params", "update");
        return update.get("sessionUpdate").string("").startsWith("subagent")
                ? update.get("subagentSessionId").string(update.get("sessionId").string(NO_SESSION))
                : message.at("result", "sessionId").string();
    }

    /** The reply to a load comes on the connection's stream, and must not overtake the history on the session's. */
    private static void awaitReplay(@Nullable SseStream stream) {
        for (int waits = 0; stream != null && waits < MAX_QUIET_WAITS; waits++) {
            if (stream.awaitFinish(REPLAY_QUIET) || stream.silence().compareTo(REPLAY_QUIET) >= 0) {
                return;
            }
        }
    }

    /** A server that sends comments is held to its own rhythm. Any other is asked, and whatever it answers will do. */
    private void watch(SseStream main) {
        while (!Waits.upTo(server.keepAlive, ended::await)) {
            Duration beat = main.heartbeat().compareTo(server.keepAlive) > 0 ? main.heartbeat() : server.keepAlive;
            Duration silence = main.silence();
            boolean overdue = !main.heartbeat().isZero()
                    && silence.compareTo(beat.multipliedBy(ServerEndpoint.SILENCES_BEFORE_LOST)) > 0;
            Duration probeLimit = server.keepAlive.multipliedBy(ServerEndpoint.SILENCES_BEFORE_LOST - 1L);
            if (overdue || (silence.compareTo(beat.plus(beat.dividedBy(2))) > 0 && !answers("OPTIONS", probeLimit))) {
                end(server.silent(), true);
            }
        }
    }

    private boolean answers(String method, Duration limit) {
        try {
            HttpRequest.Builder probe = request(NO_SESSION).method(method, BodyPublishers.noBody());
            exchange(probe.timeout(limit)).body().close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private HttpRequest.Builder request(String session) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.address.uri());
        server.headers.forEach(request::header);
        String id = connectionId;
        if (id != null) {
            request.header(CONNECTION_ID, id);
        }
        return session.isEmpty() ? request : request.header(SESSION_ID, session);
    }

    /** Waits for the head of the response, but not past the end of the connection. */
    private HttpResponse<InputStream> exchange(HttpRequest.Builder request) throws IOException {
        CompletableFuture<HttpResponse<InputStream>> response;
        try {
            response = server.http.sendAsync(request.build(), BodyHandlers.ofInputStream());
        } catch (RejectedExecutionException endedMeanwhile) {
            throw new IOException(server.closedHere(), endedMeanwhile);
        }
        exchanges.put(request, response);
        try {
            if (isEnded()) {
                throw new IOException(server.closedHere());
            }
            return response.join();
        } catch (CompletionException e) {
            throw new IOException(e.getCause());
        } finally {
            exchanges.remove(request);
        }
    }

    @Override
    public void close() {
        if (!isEnded()) {
            closing = true;
            if (connectionId != null && answers("DELETE", CLOSE_GRACE.multipliedBy(2))) {
                awaitLastFrames();
            }
        }
        end(server.closedHere(), false);
    }

    private boolean isEnded() {
        return ended.getCount() == 0;
    }

    private synchronized void tell(Runnable delivery) {
        if (!isEnded()) {
            delivery.run();
        }
    }

    private synchronized void end(String reason, boolean lost) {
        if (isEnded()) {
            return;
        }
        if (lost && !closing) {
            server.abandoned.set(connectionId);
            receiver.lost(reason);
        } else {
            receiver.closed(closing ? server.closedHere() : reason, null);
        }
        ended.countDown();
        exchanges.values().forEach(exchange -> exchange.completeExceptionally(new IOException()));
        streams.values().forEach(SseStream::giveUp);
        server.http.shutdownNow();
    }
}
