package dev.reins.sandbox.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.web.Proxies;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP proxy that is a sandbox's one way out. It tunnels HTTPS, and never looks inside. It goes through the user's own proxy
 * where their variables name one.
 *
 * <p>Programs inside send their requests for {@code localhost} here too. Such a request goes to the server inside that has the port,
 * and is about the user's machine only if there is none.
 */
public final class SandboxProxy {
    private static final int CONNECT_MILLIS = 15_000;
    private static final byte[] ESTABLISHED = "HTTP/1.1 200 Connection established\r\n\r\n".getBytes(US_ASCII);

    private final ConnectionFilter filter;
    private final SandboxLoopback inside;
    private final Set<Integer> ownPorts;
    private final Machine machine;
    private final Consumer<String> warnings;
    private final AtomicBoolean warned = new AtomicBoolean();

    /**
     * @param ownPorts those that belong to the sandbox, whether or not a server has them yet
     * @param environment has the user's proxy variables
     */
    public SandboxProxy(
            ConnectionFilter filter,
            SandboxLoopback inside,
            Set<Integer> ownPorts,
            Map<String, String> environment,
            Consumer<String> warnings) {
        this.warnings = warnings;
        this.filter = filter;
        this.inside = inside;
        this.ownPorts = ownPorts;
        this.machine = Machine.with(environment);
    }

    /** Starts to serve a socket, which the result then owns. */
    public SocketServer serve(ServerSocketChannel listener) {
        return new SocketServer(listener, client -> {
            try {
                carryOut(ProxyRequest.read(client.in()), client);
            } catch (ProxyRefusal refusal) {
                client.out().write(refusal.response());
                client.channel().shutdownOutput();
                // Closing with an upload unread would reset the connection before the client has the answer.
                client.in().transferTo(OutputStream.nullOutputStream());
            }
        });
    }

    private void carryOut(ProxyRequest request, SocketStreams client) throws IOException {
        Destination asked = request.destination();
        SocketChannel own = asked.isLocalhost() ? inside.connect(asked.port()) : null;
        if (own != null) {
            exchange(request, client, own, null);
            return;
        } else if (asked.isLocalhost() && ownPorts.contains(asked.port())) {
            throw new ProxyRefusal(502, "Nothing listens on port " + asked.port() + " in the sandbox.");
        }
        List<InetAddress> addresses = filter.admit(asked);
        URI upstream = upstreamFor(request);
        if (upstream == null) {
            exchange(request, client, connect(addresses, asked.port(), asked.toString()), null);
            return;
        }
        int port = upstream.getPort() < 0 ? 80 : upstream.getPort();
        exchange(request, client, connect(addressesOf(upstream), port, "the user's proxy"), authorization(upstream));
    }

    private @Nullable URI upstreamFor(ProxyRequest request) throws ProxyRefusal {
        Destination asked = request.destination();
        // A URI has no host if that holds an underscore.
        String target =
                (request.isTunnel() ? "https://" : "http://") + asked.toString().replace('_', '-');
        try {
            return asked.isLocalhost() ? null : Proxies.choose(new URI(target).parseServerAuthority(), machine);
        } catch (URISyntaxException e) {
            throw new ProxyRefusal(502, "Cannot reach " + asked + ": that is no host name.");
        } catch (IOException e) {
            throw upstreamFailure(e.getMessage() + ".");
        }
    }

    private static List<InetAddress> addressesOf(URI upstream) {
        try {
            return List.of(InetAddress.getAllByName(upstream.getHost()));
        } catch (UnknownHostException unknown) {
            return List.of();
        }
    }

    private static String authorization(URI upstream) {
        String user = upstream.getUserInfo();
        return user == null
                ? ""
                : "Proxy-Authorization: Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)) + "\r\n";
    }

    private static SocketChannel connect(List<InetAddress> addresses, int port, String name) throws IOException {
        String cause = null;
        for (InetAddress address : addresses) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket().connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
                return channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            } catch (IOException e) {
                channel.close();
                cause = cause == null ? e.getMessage() : cause;
            }
        }
        throw new ProxyRefusal(502, "Cannot reach " + name + ": " + requireNonNullElse(cause, "no such host") + ".");
    }

    /** {@code forProxy} is as in {@link ProxyRequest#forwarded}. */
    private void exchange(ProxyRequest request, SocketStreams client, SocketChannel channel, @Nullable String forProxy)
            throws IOException {
        try (SocketStreams server = SocketStreams.of(channel)) {
            if (request.isTunnel() && forProxy == null) {
                client.out().write(ESTABLISHED);
                client.join(server);
                return;
            }
            server.out().write(request.forwarded(forProxy));
            if (request.isTunnel()) {
                requireTunnel(server);
                client.out().write(ESTABLISHED);
                client.join(server);
                return;
            }
            client.inBackground(server, () -> {
                request.copyBody(client.in(), server.out());
                client.in().transferTo(OutputStream.nullOutputStream());
                channel.shutdownOutput();
            });
            passResponseHead(server, client);
            server.sendAll(client);
        }
    }

    /** Tells the client that the connection closes, which not every server says. Interim responses come first. */
    private static void passResponseHead(SocketStreams server, SocketStreams client) throws IOException {
        boolean interim;
        do {
            List<String> lines = ProxyRequest.head(server.in());
            interim = !lines.isEmpty() && lines.getFirst().matches("(?s)HTTP/\\S+ 1.*");
            lines.removeIf(line -> line.matches("(?is)(connection|keep-alive|proxy-connection):.*"));
            lines.addAll(interim ? List.of("", "") : List.of("Connection: close", "", ""));
            client.out().write(String.join("\r\n", lines).getBytes(ISO_8859_1));
        } while (interim);
    }

    /** Until the user's proxy has made the tunnel, it would take the client's bytes for further requests. */
    private void requireTunnel(SocketStreams upstream) throws IOException {
        String status = ProxyRequest.head(upstream.in()).stream().findFirst().orElse("");
        if (!status.matches("(?s)HTTP/\\S+ 2.*")) {
            throw upstreamFailure("it answered " + status);
        }
    }

    /** The user is told too, since most programs drop the text of a refused tunnel. */
    private ProxyRefusal upstreamFailure(String cause) {
        if (!warned.getAndSet(true)) {
            warnings.accept("The sandbox cannot use your proxy: " + cause);
        }
        return new ProxyRefusal(502, "Cannot use the user's proxy: " + cause);
    }
}
