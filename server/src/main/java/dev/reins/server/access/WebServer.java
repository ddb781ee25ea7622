package dev.reins.server.access;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.eclipse.jetty.alpn.server.ALPNServerConnectionFactory;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.http2.server.HTTP2ServerConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.core.WebSocketConnection;
import org.jspecify.annotations.Nullable;

/** Runs Jetty on HTTP/1.1 and HTTP/2, with every route behind the {@link AccessFilter}. */
public final class WebServer implements AutoCloseable {
    /** A peer whose agent does not read holds one. */
    private static final int MAX_THREADS = 400;

    /** Longer than the time after which a peer counts as stalled. */
    private static final Duration IDLE = Duration.ofMinutes(2);

    private final Server jetty;
    private final ServerConnector connector;
    private final ListenConfig config;
    private final LoginCodes codes;

    /**
     * Starts to listen. A request goes to the first route that takes it.
     *
     * @param page serves the files that anybody may have
     * @throws PortInUseException if the address cannot be had
     */
    public WebServer(ListenConfig config, ServerCredential credential, Handler page, List<Handler> routes) {
        this.config = config;
        codes = new LoginCodes(credential.clock());
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 4);
        threads.setName("reins-web");
        threads.setDaemon(true);
        threads.setStopTimeout(500);
        jetty = new Server(threads);
        connector = connector(jetty, config.tls());
        connector.setHost(config.address());
        connector.setPort(config.port());
        connector.setIdleTimeout(IDLE.toMillis());
        connector.setAcceptQueueSize(1024);
        jetty.addConnector(connector);
        jetty.setHandler(new AccessFilter(config, credential, codes, page, new Handler.Sequence(routes)));
        // Jetty's own page repeats the address, and so the token.
        jetty.setErrorHandler((request, response, callback) -> {
            int status = request.getAttribute(ErrorHandler.ERROR_STATUS) instanceof Integer code ? code : 500;
            new HttpError(status, HttpStatus.getMessage(status)).answer(response, callback);
            return true;
        });
        try {
            jetty.start();
        } catch (Exception e) {
            close();
            String problem = "Cannot listen on " + config.address() + ", port " + config.port() + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage();
            throw new PortInUseException(problem + ". Choose another with --port; 0 picks a free one.", e);
        }
    }

    private static ServerConnector connector(Server jetty, @Nullable Tls tls) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        // A browser sends the cookies of everything that was ever served from this host, on any port.
        http.setRequestHeaderSize(64 * 1024);
        HttpConnectionFactory http1 = new HttpConnectionFactory(http);
        HTTP2ServerConnectionFactory http2 =
                tls == null ? new HTTP2CServerConnectionFactory(http) : new HTTP2ServerConnectionFactory(http);
        http2.setConnectProtocolEnabled(false);
        http2.setMaxConcurrentStreams(512);
        if (tls == null) {
            return new ServerConnector(jetty, http1, http2);
        }
        // The gate judges the Host.
        http.addCustomizer(new SecureRequestCustomizer(false));
        ALPNServerConnectionFactory alpn = new ALPNServerConnectionFactory();
        alpn.setDefaultProtocol(http1.getProtocol());
        return new ServerConnector(jetty, new SslConnectionFactory(tls.load(), alpn.getProtocol()), alpn, http2, http1);
    }

    /** Its root, with the port that it really has. */
    public URI uri() {
        String host = config.address();
        return URI.create((config.tls() == null ? "http://" : "https://")
                + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + connector.getLocalPort());
    }

    public PageAddress pageAddress() {
        return new PageAddress(uri().resolve("/"), codes.key);
    }

    /** Whether any WebSocket is open, as each window of the workspace has one. */
    public boolean hasSockets() {
        return connector.getConnectedEndPoints().stream()
                .anyMatch(end -> end.getConnection() instanceof WebSocketConnection);
    }

    @Override
    public void close() {
        try {
            jetty.stop();
        } catch (Exception ignored) {
            // Its threads are daemons, and its sockets end with the process.
        }
    }
}
