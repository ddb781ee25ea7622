package dev.reins.sessions.share;

import static java.util.Objects.requireNonNullElse;

import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a shared session is to be served. The flags are those of {@code reins serve}.
 *
 * @param origin the address of a proxy or a tunnel, for the link
 * @param listen null for loopback
 * @param port 0 for any free one
 */
public record ShareAddress(
        @Nullable URI origin,
        @Nullable String listen,
        int port,
        @Nullable Path certificate,
        @Nullable Path key,
        boolean proxied) {
    private static final String PROXIED = "--behind-proxy";
    private static final List<String> FLAGS = List.of("--port", "--listen", "--tls-cert", "--tls-key", PROXIED);
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");

    /**
     * Reads what follows {@code /share}. {@code files} turns a typed name into a path.
     *
     * @throws UsageException if it is malformed
     */
    public static ShareAddress parse(String typed, Function<String, Path> files) {
        Map<String, String> given = new HashMap<>();
        Iterator<String> words = WORD.matcher(typed)
                .results()
                .map(word -> word.group().replaceAll("([\"'])(.*?)\\1", "$2"))
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            String[] flag = word.startsWith("-") ? word.split("=", 2) : new String[] {"", word};
            if (!flag[0].isEmpty() && !FLAGS.contains(flag[0])) {
                throw new UsageException("/share has no " + flag[0] + ". " + Spelling.hint(flag[0], FLAGS) + "It takes "
                        + String.join(", ", FLAGS) + ".");
            } else if (flag[0].equals(PROXIED) ? flag.length > 1 : flag.length == 1 && !words.hasNext()) {
                throw new UsageException(flag[0] + (flag.length > 1 ? " takes no value." : " needs a value."));
            }
            String value = flag.length > 1 ? flag[1] : flag[0].equals(PROXIED) ? "" : words.next();
            if (given.put(flag[0], value) != null) {
                throw new UsageException("Give " + (flag[0].isEmpty() ? "one address." : flag[0] + " once."));
            }
        }
        String port = requireNonNullElse(given.get("--port"), "0");
        String certificate = given.get("--tls-cert");
        String key = given.get("--tls-key");
        String origin = given.get("");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new UsageException("--port must be a number from 0 to 65535.");
        } else if ((certificate == null) != (key == null)) {
            throw new UsageException("TLS takes both --tls-cert and --tls-key.");
        }
        URI named = origin == null ? null : origin(origin);
        Path chain = certificate == null ? null : files.apply(certificate);
        Path secret = key == null ? null : files.apply(key);
        boolean proxied = given.containsKey(PROXIED);
        return new ShareAddress(named, given.get("--listen"), Integer.parseInt(port), chain, secret, proxied);
    }

    private static URI origin(String typed) {
        String example = "/share takes `stop`, or an address such as https://box.example.com";
        try {
            URI uri = new URI(typed.toLowerCase(Locale.ROOT));
            if (!typed.matches("(?i)https?://.+") || uri.getHost() == null || uri.getPort() > 65_535) {
                throw new UsageException(example + ".");
            } else if (!typed.matches("[^/]+//[^/?#@]+/?")) {
                throw new UsageException(example + ", with nothing after the port. The page is served at the root.");
            }
            return new URI(uri.getScheme(), null, uri.getHost(), uri.getPort(), null, null, null);
        } catch (URISyntaxException e) {
            throw new UsageException(example + ".");
        }
    }
}
