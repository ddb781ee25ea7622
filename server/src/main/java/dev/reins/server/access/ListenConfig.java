package dev.reins.server.access;

import dev.reins.store.input.UsageException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The address that a server listens on, and the host names and origins that it accepts.
 *
 * @param port 0 for any free one
 * @param proxied whether a proxy in front of it provides TLS
 * @param hosts the names that a request may give as its {@code Host}, beside the hub's own
 * @param origins the web pages that may connect, beside the hub's own
 */
public record ListenConfig(
        String address, int port, @Nullable Tls tls, boolean proxied, List<String> hosts, List<String> origins) {
    public static final String LOOPBACK = "127.0.0.1";

    /**
     * Checks and tidies it.
     *
     * @throws UsageException if it would send the token over a network in the clear, or a name is malformed
     */
    public ListenConfig {
        if (!resolve(address).isLoopbackAddress() && tls == null && !proxied) {
            throw new UsageException("Listening on " + address + " would send the token and every conversation in the"
                    + " clear. Give --tls-cert and --tls-key, or --behind-proxy if a proxy provides TLS.");
        }
        hosts = hosts.stream().map(ListenConfig::host).toList();
        origins = origins.stream().map(ListenConfig::origin).toList();
    }

    /** For this machine only. */
    public static ListenConfig loopback(int port) {
        return new ListenConfig(LOOPBACK, port, null, false, List.of(), List.of());
    }

    /** Whether a browser on this machine reaches it at its own address, with no certificate to match. */
    public boolean isLocal() {
        return tls == null && isLoopback(address);
    }

    /** A name that another site can point at this machine has to be allowed. Nobody can do that with an address. */
    boolean allowsHost(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return isLoopback(name)
                || hosts.contains(name)
                || name.equalsIgnoreCase(address)
                || (literal(name) != null && !resolve(address).isLoopbackAddress());
    }

    /** Whether a page is the hub's own, as a browser that asked for this host and port sees it. */
    boolean isOwnOrigin(String origin, String host, int askedPort) {
        return originOf(isSecure(host) ? "https" : "http", host, askedPort).equalsIgnoreCase(origin);
    }

    /** Whether a browser that asked for this host did so over TLS. */
    boolean isSecure(String host) {
        return tls != null || (proxied && !isLoopback(host));
    }

    /** By its name alone, without asking a name server. */
    public static boolean isLoopback(String host) {
        InetAddress literal = literal(host);
        return literal != null ? literal.isLoopbackAddress() : host.equalsIgnoreCase("localhost");
    }

    private static @Nullable InetAddress literal(String host) {
        try {
            return InetAddress.ofLiteral(host);
        } catch (IllegalArgumentException aName) {
            return null;
        }
    }

    private static InetAddress resolve(String address) {
        try {
            return InetAddress.getByName(address);
        } catch (UnknownHostException e) {
            throw new UsageException("--listen takes an address of this machine, not \"" + address + "\".");
        }
    }

    private static String host(String typed) {
        URI uri = parse("http://" + typed.strip());
        if (uri == null) {
            throw new UsageException("--allow-host takes a name such as hub.example.com, not \"" + typed + "\".");
        }
        return uri.getHost().toLowerCase(Locale.ROOT);
    }

    private static String origin(String typed) {
        URI uri = parse(typed.strip());
        if (uri == null) {
            throw new UsageException(
                    "--allow-origin takes an origin such as https://app.example.com, not \"" + typed + "\".");
        }
        return originOf(uri.getScheme().toLowerCase(Locale.ROOT), uri.getHost(), uri.getPort());
    }

    private static String originOf(String scheme, String host, int port) {
        boolean usual = port < 0 || port == (scheme.equals("https") ? 443 : 80);
        return scheme + "://" + host.toLowerCase(Locale.ROOT) + (usual ? "" : ":" + port);
    }

    /** Null unless it is a scheme, a host and perhaps a port. */
    private static @Nullable URI parse(String text) {
        try {
            URI uri = new URI(text);
            boolean hasOrigin = uri.getScheme() != null && uri.getHost() != null;
            return hasOrigin && uri.getPath().length() <= 1 ? uri : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }
}
