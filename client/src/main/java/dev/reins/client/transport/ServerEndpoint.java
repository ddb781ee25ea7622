package dev.reins.client.transport;

import dev.reins.client.conventions.Words;
import java.io.EOFException;
import java.net.ConnectException;
import java.net.CookieManager;
import java.net.CookiePolicy;
import java.net.SocketException;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The server of one remote connection: its URL, headers and HTTP client, and the messages for its failures. */
final class ServerEndpoint {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(20);
    static final int SILENCES_BEFORE_LOST = 3;

    static final String BROKE_OFF = "it broke off";

    private static final int QUOTED_CHARS = 300;

    /** A shorter value, such as a version, would be found in every sentence. */
    private static final int SHORTEST_SECRET = 4;

    final AgentUrl address;
    final Map<String, String> headers;
    final Duration keepAlive;

    /** The id of a lost HTTP connection, which the server keeps, with its place in a room, until it is told or gives up. */
    final AtomicReference<@Nullable String> abandoned;

    /** This connection's own, so that shutting it down ends every exchange of the connection. */
    final HttpClient http;

    ServerEndpoint(RemoteAgent agent) {
        address = agent.address;
        headers = agent.headers;
        keepAlive = agent.keepAlive;
        abandoned = agent.abandoned;
        // Without TLS, HTTP/2 starts with an upgrade, which many servers take for that of a WebSocket.
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(address.isSecure() ? HttpClient.Version.HTTP_2 : HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .cookieHandler(agent.cookies);
        if (address.isWebSocket()) {
            // On a pool, the end of the stream races the last message, and the JDK can lose either one.
            builder.executor(Runnable::run);
        }
        http = (agent.tls == null ? builder : builder.sslContext(agent.tls)).build();
    }

    /** The JDK would return a cookie that has {@code Max-Age} in the form of RFC 2965, which servers no longer read. */
    static CookieManager cookieJar() {
        return new CookieManager(null, (uri, cookie) -> {
            cookie.setVersion(0);
            return CookiePolicy.ACCEPT_ORIGINAL_SERVER.shouldAccept(uri, cookie);
        });
    }

    String unreachable(Throwable failure) {
        String cause = cause(failure);
        if (cause.equals(BROKE_OFF)) {
            cause += " without an answer" + (address.isSecure() ? "" : ". If it uses TLS, the URL needs wss or https");
        }
        return "Cannot reach " + address + ": " + cause + ".";
    }

    String lost(String cause) {
        return "The connection to " + address + " was lost: " + cause + ".";
    }

    String silent() {
        long millis = keepAlive.toMillis() * SILENCES_BEFORE_LOST;
        return lost("the server gave no sign of life for " + (millis < 1000 ? millis + " ms" : millis / 1000 + " s"));
    }

    String closedHere() {
        return "The connection to " + address + " was closed.";
    }

    String cause(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        String deepest = null;
        for (Throwable link = failure; link != null && !chain.contains(link); link = link.getCause()) {
            chain.add(link);
            String message = link.getMessage();
            deepest = message == null || message.isBlank() ? deepest : message;
        }
        String detail =
                quote(deepest != null ? deepest : chain.getLast().getClass().getSimpleName());
        if (has(chain, UnresolvedAddressException.class)) {
            return "its host is unknown";
        } else if (has(chain, HttpTimeoutException.class)) {
            return "it did not answer within " + CONNECT_TIMEOUT.toSeconds() + " s";
        } else if (has(chain, CertPathBuilderException.class)) {
            return "its certificate is not signed by anyone that this machine trusts";
        } else if (has(chain, CertificateException.class)) {
            return "its certificate is not valid (" + detail + ")";
        } else if (has(chain, SSLException.class)) {
            return "TLS failed (" + detail + "). Check that the server uses TLS";
        } else if (has(chain, ConnectException.class)) {
            return "nothing accepts connections there";
        }
        return has(chain, EOFException.class) || has(chain, SocketException.class) ? BROKE_OFF : detail;
    }

    private static boolean has(List<Throwable> chain, Class<?> type) {
        return chain.stream().anyMatch(type::isInstance);
    }

    /** An HTTP status in place of the one that was expected. */
    String refusal(int status, String body) {
        String other = address.isWebSocket() ? "http:// or https://" : "ws:// or wss://";
        boolean anonymous = headers.isEmpty() && address.secrets().isEmpty();
        String advice = switch (status) {
            case 401 -> anonymous ? " It wants a token, and none was sent." : " It did not accept the token.";
            case 403 -> " It does not let this client in. Check the token and the host's name.";
            case 404 -> " There is no ACP endpoint at that path; the usual one is /acp.";
            case 200, 405, 406, 426 -> " If it speaks ACP, it may need a URL with " + other + ".";
            case 301, 302, 303, 307, 308 -> " Redirects are not followed: give the URL that it leads to.";
            default -> "";
        };
        String said = body.isBlank() || body.stripLeading().startsWith("<") ? "" : " (" + quote(body) + ")";
        return "The server at " + address + " answered HTTP " + status + said + "." + advice;
    }

    /** A WebSocket's close frame. */
    String closeMessage(int code, String reason) {
        String advice = switch (code) {
            case 1001, 1012 -> reason.isBlank() ? " It is shutting down." : "";
            case 1009 -> " A frame was larger than it takes.";
            case 1011 -> " Its agent ended, or could not be started.";
            case 4400 -> " It wants a valid room key and a peer id: name a room, as with --room.";
            case 4409 -> " A peer with this id is in the room already.";
            default -> "";
        };
        return "The server at " + address + " closed the connection (code " + code
                + (reason.isBlank() ? "" : ": " + quote(reason).replaceFirst("\\.$", "")) + ")." + advice;
    }

    /** Another program's words on one short line, without the secrets that it was sent. */
    private String quote(String text) {
        List<String> secrets = address.secrets();
        headers.values().forEach(value -> secrets.add(value.substring(value.indexOf(' ') + 1)));
        String safe = text;
        for (String secret : secrets) {
            safe = secret.length() < SHORTEST_SECRET ? safe : safe.replace(secret, "***");
        }
        return Words.cut(safe.replaceAll("[\\s\\p{Cc}]+", " ").strip(), QUOTED_CHARS);
    }
}
