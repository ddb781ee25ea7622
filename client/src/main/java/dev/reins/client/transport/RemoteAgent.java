package dev.reins.client.transport;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Room.Peer;
import dev.reins.client.process.Waits;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * An agent or a hub at a URL: over WebSocket for {@code ws} and {@code wss}, over Streamable HTTP for {@code http} and
 * {@code https}. Immutable, but for the server's cookies, which it keeps from one connection to the next.
 *
 * {@snippet :
 * RemoteAgent hub = RemoteAgent.at("wss://build.example/acp")
 *         .withHeader("Authorization", "Bearer " + token)
 *         .withRoom("release", new Room.Peer("bot-1", "Release bot", Room.Peer.HEADLESS));
 * }
 *
 * <p>A user and a password in the URL are sent as basic authentication. Redirects are not followed. No message shows the
 * URL's credentials or query, or a header's value.
 */
public final class RemoteAgent implements Transport {
    final AgentUrl address;
    final Map<String, String> headers;
    final @Nullable SSLContext tls;
    final Duration keepAlive;
    final CookieManager cookies = ServerEndpoint.cookieJar();
    final AtomicReference<@Nullable String> abandoned = new AtomicReference<>();

    private RemoteAgent(AgentUrl address, Map<String, String> headers, @Nullable SSLContext tls, Duration keepAlive) {
        this.address = address;
        this.headers = headers;
        this.tls = tls;
        this.keepAlive = keepAlive;
    }

    /**
     * The agent at a URL.
     *
     * @throws IllegalArgumentException if that is no URL with a host and one of the four schemes
     */
    public static RemoteAgent at(String url) {
        AgentUrl address = AgentUrl.parse(url);
        RemoteAgent agent = new RemoteAgent(address, Map.of(), null, Duration.ofSeconds(15));
        String basic = address.basicAuthentication();
        return basic == null ? agent : agent.withHeader("Authorization", basic);
    }

    /**
     * This agent with a header for every request, in place of an earlier one of that name.
     *
     * @throws IllegalArgumentException if HTTP does not allow the name or the value, or the transport sets it itself
     */
    public RemoteAgent withHeader(String name, String value) {
        try {
            HttpRequest.newBuilder().header(name, value);
        } catch (IllegalArgumentException quotesTheValue) {
            throw new IllegalArgumentException("The header " + name + " cannot be sent: its name is reserved or"
                    + " malformed, or its value has a character that HTTP forbids.");
        }
        if (name.matches("(?i)sec-websocket-.*|acp-(connection|session)-id")) {
            throw new IllegalArgumentException("The header " + name + " cannot be sent: the transport sets it itself.");
        }
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, value);
        return new RemoteAgent(address, more, tls, keepAlive);
    }

    /** This agent with other trusted certificates than the JVM's, or with a client certificate. */
    public RemoteAgent withTls(SSLContext context) {
        return new RemoteAgent(address, headers, requireNonNull(context), keepAlive);
    }

    /**
     * This agent with another time of silence after which the server is asked for a sign of life; the default is 15 s.
     * After three times as long the connection counts as lost.
     */
    public RemoteAgent withKeepAlive(Duration silence) {
        if (silence.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("The keep-alive time must be positive, not " + silence);
        }
        return new RemoteAgent(address, headers, tls, Waits.bounded(silence));
    }

    /**
     * A room of this hub, in which several clients share one session.
     *
     * @throws IllegalArgumentException unless the key is 1 to 128 letters, digits, {@code _} or {@code -}, the peer has an
     *     id, and the URL names no room yet
     */
    public RemoteAgent withRoom(String key, Peer self) {
        return new RemoteAgent(address.inRoom(key, self), headers, tls, keepAlive);
    }

    /** The URL with its query, which may hold a secret. */
    public URI uri() {
        return address.uri();
    }

    /** The key of the room that the URL names, or null for a private connection. */
    public @Nullable String room() {
        return address.room();
    }

    /** Who this client is in that room, if the URL says so. */
    public @Nullable Peer peer() {
        return address.peer();
    }

    @Override
    public Channel open(Receiver receiver) {
        ServerEndpoint server = new ServerEndpoint(this);
        return address.isWebSocket() ? SocketChannel.open(server, receiver) : new HttpChannel(server, receiver);
    }

    /** The URL without credentials and query, and the room if there is one. */
    @Override
    public String toString() {
        return address.toString();
    }
}
