package dev.reins.server.transport;

import static dev.reins.server.peer.PeerConnection.MAX_MESSAGE_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.server.access.HttpError;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.PeerHandler.PeerHandlerFactory;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Handles the requests of Streamable HTTP, and keeps their connections. Any thread may use it. */
final class StreamableHttp {
    static final String CONNECTION_ID = "Acp-Connection-Id";

    private static final String SESSION_ID = "Acp-Session-Id";
    private static final String JSON = "application/json";

    private final PeerHandlerFactory handlers;
    private final PeerTimeouts timeouts;
    private final HubLog log;
    private final Map<String, HttpPeerConnection> connections = new ConcurrentHashMap<>();

    StreamableHttp(PeerHandlerFactory handlers, PeerTimeouts timeouts, HubLog log) {
        this.handlers = handlers;
        this.timeouts = timeouts;
        this.log = log;
    }

    void handle(Request request, Response response, Callback callback) throws IOException {
        switch (request.getMethod()) {
            case "POST" -> post(request, response, callback);
            case "GET" -> listen(request, response, callback);
            case "DELETE" -> {
                HttpPeerConnection connection = connectionOf(request);
                connections.remove(connection.id);
                connection.close(CloseReason.SHUTDOWN, "");
                connection.leave();
                accept(response, callback);
            }
            default -> {
                response.getHeaders().put(HttpHeader.ALLOW, "GET, POST, DELETE");
                throw new HttpError(405, "Use GET, POST or DELETE.");
            }
        }
    }

    /** Ends the connections that their peers have deserted. */
    void sweep() {
        connections.values().removeIf(HttpPeerConnection::sweep);
    }

    private void post(Request request, Response response, Callback callback) throws IOException {
        Json message = read(request);
        if (EncodedMessage.isRequest(message)
                && message.get("method").string("").equals(AcpMethods.INITIALIZE)) {
            initialize(message, request, response, callback);
            return;
        }
        HttpPeerConnection connection = connectionOf(request);
        String header = request.getHeaders().get(SESSION_ID);
        String named = message.at("params", "sessionId").string();
        if (connection.isClosed()) {
            throw new HttpError(404, "That connection has ended. Send initialize to make a new one.");
        } else if (named != null && !named.equals(header)) {
            throw new HttpError(400, "The header " + SESSION_ID + " must name the message's session.");
        }
        connection.receive(message, header);
        accept(response, callback);
    }

    private static Json read(Request request) throws IOException {
        String type = requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
        if (!type.split(";", 2)[0].strip().equalsIgnoreCase(JSON)) {
            throw new HttpError(415, "Send " + JSON + ".");
        }
        byte[] body = request.getLength() > MAX_MESSAGE_BYTES
                ? null
                : Content.Source.asInputStream(request).readNBytes(MAX_MESSAGE_BYTES + 1);
        if (body == null || body.length > MAX_MESSAGE_BYTES) {
            throw new HttpError(413, "A message may have " + (MAX_MESSAGE_BYTES >> 20) + " MiB at most.");
        }
        Json message = JsonRpc.parse(new String(body, UTF_8));
        if (message.isArray()) {
            throw new HttpError(501, "Send one message in each request, and no batch.");
        } else if (EncodedMessage.within(message).isEmpty()) {
            throw new HttpError(400, "The body is no JSON-RPC message.");
        }
        return message;
    }

    private void initialize(Json message, Request request, Response response, Callback callback) {
        if (request.getHeaders().contains(CONNECTION_ID) || message.get("id").isNull()) {
            throw new HttpError(
                    400, "initialize needs an id, and makes a new connection: send no " + CONNECTION_ID + ".");
        }
        Map<String, List<String>> query = AcpRoute.queryOf(request);
        HttpPeerConnection connection =
                new HttpPeerConnection(message.get("id"), handlers.needsOneStream(query), timeouts, log);
        try {
            connection.connect(handlers.connect(query, connection));
        } catch (ConnectionRefusedException refusal) {
            throw errorOf(refusal);
        }
        connections.put(connection.id, connection);
        request.addIdleTimeoutListener(_ -> false);
        connection.receive(message, null);
        var _ = connection.initialized.whenCompleteAsync(
                (answer, failure) -> {
                    if (failure instanceof ConnectionRefusedException refusal) {
                        errorOf(refusal).answer(response, callback);
                        return;
                    }
                    Json result = answer.get("result");
                    Json body = result.isObject()
                            ? answer.with("result", result.with("connectionId", connection.id))
                            : answer;
                    response.getHeaders().put(HttpHeader.CONTENT_TYPE, JSON).put(CONNECTION_ID, connection.id);
                    Content.Sink.write(response, true, body.toString(), callback);
                },
                request.getContext());
    }

    private void listen(Request request, Response response, Callback callback) {
        if (request.getHeaders().getValuesList(HttpHeader.ACCEPT).stream()
                .noneMatch(accepted -> accepted.toLowerCase(Locale.ROOT).contains("text/event-stream"))) {
            throw new HttpError(406, "Accept text/event-stream, or upgrade to a WebSocket.");
        }
        HttpPeerConnection connection = connectionOf(request);
        SseResponse stream = connection.stream(request.getHeaders().get(SESSION_ID));
        request.addIdleTimeoutListener(_ -> false);
        if (stream == null) {
            String limit = "A connection may have " + HttpPeerConnection.MAX_SESSION_STREAMS + " session streams.";
            throw connection.isClosed() ? new HttpError(404, "That connection has ended.") : new HttpError(429, limit);
        } else if (!stream.serve(response, callback, connection::drop)) {
            throw new HttpError(409, "Another request is reading that stream.");
        }
    }

    private HttpPeerConnection connectionOf(Request request) {
        String id = request.getHeaders().get(CONNECTION_ID);
        if (id == null) {
            throw new HttpError(400, "The header " + CONNECTION_ID + " is missing. Send initialize to get one.");
        }
        HttpPeerConnection connection = connections.get(id);
        if (connection == null) {
            throw new HttpError(404, "There is no such connection. Send initialize to make a new one.");
        }
        return connection;
    }

    private static HttpError errorOf(ConnectionRefusedException refusal) {
        return new HttpError(refusal.why().status(), refusal.getMessage());
    }

    private static void accept(Response response, Callback callback) {
        response.setStatus(202);
        callback.succeeded();
    }
}
