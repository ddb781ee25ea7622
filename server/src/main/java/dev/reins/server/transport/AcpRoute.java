package dev.reins.server.transport;

import dev.reins.server.line.HubLog;
import dev.reins.server.line.PeerHandler;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketNegotiator;

/** Serves {@code /acp} over WebSocket and Streamable HTTP. It leaves other paths to the next handler. */
public final class AcpRoute extends Handler.Abstract {
    public static final String PATH = "/acp";

    private final PeerHandler.PeerHandlerFactory handlers;
    private final PeerTimeouts timeouts;
    private final HubLog log;
    private final StreamableHttp http;
    private final Handshaker handshaker = Handshaker.newInstance();
    private final WebSocketComponents components = new WebSocketComponents();

    public AcpRoute(PeerHandler.PeerHandlerFactory handlers, PeerTimeouts timeouts, HubLog log) {
        this.handlers = handlers;
        this.timeouts = timeouts;
        this.log = log;
        this.http = new StreamableHttp(handlers, timeouts, log);
        installBean(components);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        sweep();
    }

    private void sweep() {
        http.sweep();
        getServer().getScheduler().schedule(this::sweep, timeouts.stall().dividedBy(10));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        if (!Request.getPathInContext(request).equals(PATH)) {
            return false;
        }
        WebSocketNegotiator negotiator = (_, upgrade, _) -> {
            // Compression would cost each peer its own copy of every message.
            upgrade.setExtensions(List.of());
            upgrade.getHeaders()
                    .put(StreamableHttp.CONNECTION_ID, UUID.randomUUID().toString());
            return new SocketPeerConnection(queryOf(request), handlers, timeouts, log);
        };
        if (!handshaker.isWebSocketUpgradeRequest(request)
                || !handshaker.upgradeRequest(negotiator, request, response, callback, components, null)) {
            http.handle(request, response, callback);
        }
        return true;
    }

    static Map<String, List<String>> queryOf(Request request) {
        Map<String, List<String>> query = new HashMap<>();
        Request.extractQueryParameters(request).forEach(field -> query.put(field.getName(), field.getValues()));
        return query;
    }
}
