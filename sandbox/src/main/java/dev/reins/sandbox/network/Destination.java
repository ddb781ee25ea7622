package dev.reins.sandbox.network;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A host and a port, in one spelling.
 *
 * @param host a name in lower case, an address of version 4, or one of version 6 in brackets
 */
public record Destination(String host, int port) {
    /** Stands for a port that was not given. */
    public static final int ANY_PORT = -1;

    private static final Pattern AUTHORITY =
            Pattern.compile("(\\[[\\da-f:.]{2,45}]|[a-z\\d_][a-z\\d_.-]{0,252}?)\\.?(?::(\\d{1,5}))?");
    private static final Pattern VERSION_4 =
            Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(?:\\.(?=.)|$)){4}");
    private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "0.0.0.0", "[::1]");

    /** Reads {@code host} or {@code host:port}; null if it is neither. */
    public static @Nullable Destination parse(String authority, int usualPort) {
        Matcher parts = AUTHORITY.matcher(authority.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        int port = parts.group(2) == null ? usualPort : Integer.parseInt(parts.group(2));
        Destination parsed = new Destination(parts.group(1), port);
        boolean valid = port != 0 && port <= 0xFFFF && (!parsed.host.startsWith("[") || parsed.address() != null);
        return valid ? parsed : null;
    }

    /** Where a URL leads; null if it names no host. */
    public static @Nullable Destination of(URI url) {
        String authority = url.getRawAuthority();
        boolean secure = String.valueOf(url.getScheme()).matches("(?i)https|wss");
        return authority == null ? null : parse(authority.substring(authority.lastIndexOf('@') + 1), secure ? 443 : 80);
    }

    static Destination of(InetAddress address, int port) {
        String text = address.getHostAddress().replaceFirst("%.*", "");
        return new Destination(text.contains(":") ? "[" + text + "]" : text, port);
    }

    /** The address that its host spells out, or null for a name. Nothing is looked up, and {@code localhost} counts as an address. */
    @Nullable
    InetAddress address() {
        try {
            if (isLocalhost()) {
                return InetAddress.getLoopbackAddress();
            }
            return host.contains(":") || VERSION_4.matcher(host).matches() ? InetAddress.getByName(host) : null;
        } catch (UnknownHostException malformed) {
            return null;
        }
    }

    /** Whether its host is one of the usual spellings of this machine, which all mean the same here. */
    public boolean isLocalhost() {
        return THIS_MACHINE.contains(host);
    }

    /** What a question about it names, and a yes allows: a name at the web's own ports stands alone. */
    String label() {
        return (port == 80 || port == 443) && address() == null ? host : toString();
    }

    @Override
    public String toString() {
        return port == ANY_PORT ? host : host + ":" + port;
    }
}
