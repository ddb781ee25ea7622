package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Converts file names, which are bytes. Inside this package a name is <em>raw</em>: a string with one character for each byte. Callers
 * and steps.jsonl get <em>text</em>: the name as UTF-8, or in git's quotes if it is not UTF-8 or starts with a quote.
 */
final class RawPaths {
    private RawPaths() {}

    static String raw(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    static byte[] bytes(String raw) {
        return raw.getBytes(ISO_8859_1);
    }

    /** A path's exact bytes. A URI is the only form in which the JDK gives them out. */
    static String raw(Path path) {
        String plain = path.toString();
        if (isAscii(plain)) {
            return plain;
        }
        String escaped = path.getFileSystem().getPath("/").resolve(path).toUri().getRawPath();
        String raw = URLDecoder.decode(escaped.replace("+", "%2B"), ISO_8859_1);
        int end = raw.endsWith("/") && !plain.endsWith("/") ? raw.length() - 1 : raw.length();
        return raw.substring(path.isAbsolute() ? 0 : 1, end);
    }

    static Path resolve(Path folder, String raw) {
        if (isAscii(raw)) {
            return folder.resolve(raw);
        }
        StringBuilder uri = new StringBuilder("file:///");
        for (byte b : bytes(raw)) {
            uri.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        Path absolute = Path.of(URI.create(uri.toString()));
        return folder.resolve(absolute.subpath(0, absolute.getNameCount()));
    }

    static String text(String raw) {
        String decoded = new String(bytes(raw), UTF_8);
        return raw.startsWith("\"") || !raw(decoded.getBytes(UTF_8)).equals(raw) ? quoted(raw) : decoded;
    }

    static List<String> texts(Collection<String> raws) {
        return raws.stream().sorted().map(RawPaths::text).toList();
    }

    /** The reverse of {@link #text}. */
    static String fromText(String text) {
        if (!text.startsWith("\"") || !text.endsWith("\"") || text.length() < 2) {
            return raw(text.getBytes(UTF_8));
        }
        try {
            return text.substring(1, text.length() - 1).translateEscapes();
        } catch (IllegalArgumentException notOurQuoting) {
            return raw(text.getBytes(UTF_8));
        }
    }

    static String quoted(String raw) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i);
            if (c < ' ' || c > '~') {
                quoted.append('\\').append(c >> 6).append((c >> 3) & 7).append(c & 7);
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /** The fields of git's {@code -z} output. */
    static List<String> fields(byte[] output) {
        String all = raw(output);
        List<String> fields = new ArrayList<>();
        for (int start = 0, end; (end = all.indexOf(0, start)) >= 0; start = end + 1) {
            fields.add(all.substring(start, end));
        }
        return fields;
    }

    /** The folder that holds a path; the workspace itself is the empty path. */
    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String child(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    /** The file that a path stands for. It starts at the workspace, perhaps with {@code ../}, or is absolute. */
    static Path locate(Path workspace, String path) {
        Path start = path.startsWith("/") ? workspace.getFileSystem().getPath("/") : workspace;
        String rest = path.startsWith("/") ? path.substring(1) : path;
        while (rest.startsWith("../")) {
            start = Objects.requireNonNullElse(start.getParent(), start);
            rest = rest.substring(3);
        }
        return resolve(start, rest);
    }

    /** Whether this is where paths start: the workspace, a folder above it, or the file system's root. */
    static boolean isBase(String folder) {
        return folder.isEmpty() || folder.equals("..") || folder.endsWith("/..");
    }

    /** The folders above a path, outermost first, without its {@link #isBase base}. */
    static List<String> parents(String path) {
        List<String> parents = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            String folder = path.substring(0, slash);
            if (!isBase(folder)) {
                parents.add(folder);
            }
        }
        return parents;
    }

    /** Whether the path, or a folder above it, is in the set. */
    static boolean within(String path, Set<String> places) {
        return places.contains(path) || parents(path).stream().anyMatch(places::contains);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
