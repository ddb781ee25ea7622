package dev.reins.sandbox.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The head of a request to the proxy: a CONNECT, or a plain request with an absolute URL.
 *
 * @param path the URL from its path on; null for a CONNECT
 * @param headers whole lines, without those that are for the proxy
 * @param bodyLength {@link #CHUNKED} if the body comes in chunks
 */
record ProxyRequest(
        String method,
        Destination destination,
        @Nullable String path,
        String version,
        List<String> headers,
        long bodyLength) {
    private static final long CHUNKED = -1;
    private static final int MAX_HEAD_BYTES = 128 << 10;
    private static final Pattern FIRST_LINE = Pattern.compile("([A-Z-]+) ([!-\\xff]+) (HTTP/1\\.[01])");
    private static final Pattern URL = Pattern.compile("(?is)http://(?:[^/?#@]*@)?([^/?#]+)(.*)");
    private static final Pattern HEADER = Pattern.compile("(?s)([\\w!#$%&'*+.^`|~-]+):(.*)");
    private static final Set<String> NOT_PASSED_ON =
            Set.of("host", "connection", "keep-alive", "upgrade", "proxy-connection", "proxy-authorization");

    static ProxyRequest read(InputStream in) throws IOException {
        List<String> lines = head(in);
        Matcher first = FIRST_LINE.matcher(lines.isEmpty() ? "" : lines.getFirst());
        if (!first.matches()) {
            throw malformed("This is an HTTP proxy.");
        }
        boolean tunnel = first.group(1).equals("CONNECT");
        Matcher url = URL.matcher(first.group(2));
        Destination destination = tunnel
                ? Destination.parse(first.group(2), 443)
                : url.matches() ? Destination.parse(url.group(1), 80) : null;
        if (destination == null) {
            throw malformed("Give a whole http:// URL, or CONNECT to a host and port.");
        }
        List<String> headers = new ArrayList<>();
        List<Long> lengths = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            Matcher header = HEADER.matcher(line);
            if (!header.matches()) {
                throw malformed("A header has no name.");
            }
            String name = header.group(1).toLowerCase(Locale.ROOT);
            if (name.equals("content-length") || name.equals("transfer-encoding")) {
                lengths.add(lengthIn(name, header.group(2).strip()));
            }
            if (!NOT_PASSED_ON.contains(name)) {
                headers.add(line);
            }
        }
        if (lengths.size() > 1) {
            throw malformed("The body's length is given twice.");
        }
        String path = tunnel ? null : url.group(2).startsWith("/") ? url.group(2) : "/" + url.group(2);
        return new ProxyRequest(
                first.group(1), destination, path, first.group(3), headers, lengths.isEmpty() ? 0 : lengths.getFirst());
    }

    private static long lengthIn(String header, String value) throws ProxyRefusal {
        boolean counted = header.equals("content-length");
        if (!value.matches(counted ? "\\d{1,18}" : "(?i)chunked")) {
            throw malformed("The body's length cannot be read.");
        }
        return counted ? Long.parseLong(value) : CHUNKED;
    }

    /** The lines up to the empty one. It reads no byte beyond that. */
    static List<String> head(InputStream in) throws IOException {
        List<String> lines = new ArrayList<>();
        int left = MAX_HEAD_BYTES;
        for (String line = line(in, left); !line.isEmpty(); line = line(in, left)) {
            lines.add(line);
            left -= line.length();
        }
        return lines;
    }

    private static String line(InputStream in, int maxBytes) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the connection ended within a line");
            } else if (line.length() >= maxBytes) {
                throw new ProxyRefusal(431, "The headers are longer than 128 KiB.");
            } else if (next != '\r') {
                line.append((char) next);
            }
        }
        return line.toString();
    }

    private static ProxyRefusal malformed(String advice) {
        return new ProxyRefusal(400, "The sandbox's proxy cannot read the request. " + advice);
    }

    boolean isTunnel() {
        return path == null;
    }

    /**
     * The head to send on. It asks for the connection to be closed, since the client's next request may be for another host.
     *
     * @param forProxy the further header lines for the user's proxy; null for the server itself
     */
    byte[] forwarded(@Nullable String forProxy) {
        String authority = destination.port() == 80 && path != null ? destination.host() : destination.toString();
        String target = path == null ? authority : forProxy == null ? path : "http://" + authority + path;
        StringBuilder head =
                new StringBuilder(method + " " + target + " " + version + "\r\nHost: " + authority + "\r\n");
        if (path != null) {
            headers.forEach(line -> head.append(line).append("\r\n"));
            head.append("Connection: close\r\n");
        }
        return head.append(requireNonNullElse(forProxy, ""))
                .append("\r\n")
                .toString()
                .getBytes(ISO_8859_1);
    }

    /** Copies the body and no more: what follows it is another request, which has not been checked. */
    void copyBody(InputStream in, OutputStream out) throws IOException {
        if (bodyLength != CHUNKED) {
            SocketStreams.copy(in, out, bodyLength);
            return;
        }
        for (long size = chunkSize(in); size > 0; size = chunkSize(in)) {
            out.write((Long.toHexString(size) + "\r\n").getBytes(US_ASCII));
            SocketStreams.copy(in, out, size);
            line(in, 1);
            out.write("\r\n".getBytes(US_ASCII));
        }
        head(in);
        out.write("0\r\n\r\n".getBytes(US_ASCII));
    }

    private static long chunkSize(InputStream in) throws IOException {
        String size = line(in, MAX_HEAD_BYTES).replaceFirst("(?s)[; ].*", "");
        if (!size.matches("\\p{XDigit}{1,15}")) {
            throw malformed("A chunk has no size.");
        }
        return Long.parseLong(size, 16);
    }
}
