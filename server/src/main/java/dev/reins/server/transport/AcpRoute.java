package dev.reins.server.transport;

import dev.reins.server.access.Access;
import dev.reins.server.access.AuthenticatedRoute;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.PeerHandler.PeerHandlerFactory;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves {@code /acp} over WebSocket and Streamable HTTP. It leaves other paths to the next handler. */
public final class AcpRoute extends AuthenticatedRoute {
    public static final String PATH = "/acp";

    private final PeerHandlerFactory handlers;
    private final PeerTimeouts timeouts;
    private final HubLog log;
    private final StreamableHttp http;

    public AcpRoute(PeerHandlerFactory handlers, PeerTimeouts timeouts, HubLog log) {
        this.handlers = handlers;
        this.timeouts = timeouts;
        this.log = log;
        this.http = new StreamableHttp(handlers, timeouts, log);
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
    protected boolean handle(Access access, Request request, Response response, Callback callback) throws IOException {
        if (!Request.getPathInContext(request).equals(PATH)) {
            return false;
        }
        boolean upgraded = upgrade(request, response, callback, upgrade -> {
            // Compression would cost each peer its own copy of every message.
            upgrade.setExtensions(List.of());
            upgrade.getHeaders()
                    .put(StreamableHttp.CONNECTION_ID, UUID.randomUUID().toString());
            return new SocketPeerConnection(queryOf(request), handlers, timeouts, log);
        });
        if (!upgraded) {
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
