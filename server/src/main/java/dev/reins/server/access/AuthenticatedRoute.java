package dev.reins.server.access;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.Function;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.ServerUpgradeResponse;
import org.eclipse.jetty.websocket.core.server.WebSocketNegotiator;

/** A request handler that is told the caller's {@link Access}. Host, Origin and the token have been checked. */
public abstract class AuthenticatedRoute extends Handler.Abstract {
    private final Handshaker handshaker = Handshaker.newInstance();
    private final WebSocketComponents components = new WebSocketComponents();

    protected AuthenticatedRoute() {
        installBean(components);
    }

    /**
     * Answers a request, or returns false to leave it to the next route. It may block. What it changes must not be
     * asked for with GET.
     *
     * @throws HttpError to refuse it
     */
    protected abstract boolean handle(Access access, Request request, Response response, Callback callback)
            throws IOException;

    @Override
    public final boolean handle(Request request, Response response, Callback callback) throws IOException {
        return handle((Access) requireNonNull(request.getAttribute(AccessFilter.ACCESS)), request, response, callback);
    }

    /** Makes a WebSocket of the request, and tells whether that asked for one. */
    protected final boolean upgrade(
            Request request, Response response, Callback callback, Function<ServerUpgradeResponse, FrameHandler> socket)
            throws IOException {
        WebSocketNegotiator negotiator = (_, upgrade, _) -> {
            if (BrowserTokens.subprotocols(request).contains(BrowserTokens.SUBPROTOCOL)) {
                upgrade.setAcceptedSubProtocol(BrowserTokens.SUBPROTOCOL);
            }
            return socket.apply(upgrade);
        };
        return handshaker.isWebSocketUpgradeRequest(request)
                && handshaker.upgradeRequest(negotiator, request, response, callback, components, null);
    }
}
