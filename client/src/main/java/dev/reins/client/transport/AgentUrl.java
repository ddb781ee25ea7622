package dev.reins.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.model.Room.Peer;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The URL of a remote agent.
 *
 * @param base scheme, host, port and path, which are safe to show
 * @param query as it is sent; empty if there is none
 */
record AgentUrl(String base, String query, @Nullable String userInfo) {
    private static final List<String> SCHEMES = List.of("ws", "wss", "http", "https");
    private static final List<String> ROOM_KEYS = List.of("room", "session", "mux");
    private static final List<String> PEER_KEYS = List.of("peer_id", "peer_name", "role", "replay");

    /** No message quotes the text, since a mistyped URL may hold a secret anywhere. */
    static AgentUrl parse(String text) {
        String form = " It should look like ws://127.0.0.1:8765/acp, with ws, wss, http or https.";
        URI uri;
        try {
            uri = new URI(text.strip());
        } catch (URISyntaxException e) {
            String where = e.getIndex() < 0 ? "" : " at position " + (e.getIndex() + 1);
            String why = e.getReason().toLowerCase(Locale.ROOT) + where;
            throw new IllegalArgumentException("The URL is malformed (" + why + ")." + form);
        }
        String scheme = Objects.toString(uri.getScheme(), "").toLowerCase(Locale.ROOT);
        if (!SCHEMES.contains(scheme)) {
            throw new IllegalArgumentException("The URL does not start with a scheme that Reins speaks." + form);
        } else if (uri.getHost() == null || uri.getPort() > 0xFFFF) {
            throw new IllegalArgumentException("The URL has no valid host and port." + form);
        }
        String port = uri.getPort() < 0 ? "" : ":" + uri.getPort();
        String base = scheme + "://" + uri.getHost() + port + uri.getRawPath();
        return new AgentUrl(base, Objects.toString(uri.getRawQuery(), ""), uri.getUserInfo());
    }

    /** The key goes by the name {@code session}, the one that the first hubs and all later ones take. */
    AgentUrl inRoom(String key, Peer self) {
        if (!key.matches("[A-Za-z0-9_-]{1,128}")) {
            throw new IllegalArgumentException(
                    "A room's key is 1 to 128 letters, digits, _ or -, which \"" + key + "\" is not.");
        } else if (self.id().isBlank()) {
            throw new IllegalArgumentException("A peer's id cannot be blank.");
        } else if (room() != null) {
            throw new IllegalArgumentException("The URL names the room " + room() + " already.");
        }
        String seat = "session=" + key
                + parameter("peer_id", self.id())
                + parameter("peer_name", self.name())
                + parameter("role", self.role());
        return new AgentUrl(base, query.isEmpty() ? seat : query + "&" + seat, userInfo);
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null
                ? ""
                : "&" + name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    URI uri() {
        return URI.create(query.isEmpty() ? base : base + "?" + query);
    }

    boolean isWebSocket() {
        return base.startsWith("ws");
    }

    boolean isSecure() {
        return base.startsWith("wss") || base.startsWith("https");
    }

    @Nullable
    String basicAuthentication() {
        if (userInfo == null) {
            return null;
        }
        String pair = userInfo.contains(":") ? userInfo : userInfo + ":";
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    @Nullable
    String room() {
        Stream<String> keys = ROOM_KEYS.stream().map(parameters()::get);
        return keys.filter(Objects::nonNull).findFirst().orElse(null);
    }

    @Nullable
    Peer peer() {
        Map<String, String> parameters = parameters();
        String id = parameters.get("peer_id");
        return id == null ? null : new Peer(id, parameters.get("peer_name"), parameters.get("role"));
    }

    /** What a server might quote back, and no message may show. */
    List<String> secrets() {
        Map<String, String> unknown = parameters();
        ROOM_KEYS.forEach(unknown::remove);
        PEER_KEYS.forEach(unknown::remove);
        List<String> secrets = new ArrayList<>();
        for (String value : unknown.values()) {
            secrets.addAll(List.of(value, URLEncoder.encode(value, UTF_8)));
        }
        if (userInfo != null) {
            secrets.add(userInfo.substring(userInfo.indexOf(':') + 1));
        }
        return secrets;
    }

    private Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                parameters.putIfAbsent(parts[0], URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return parameters;
    }

    @Override
    public String toString() {
        return room() == null ? base : base + " (room " + room() + ")";
    }
}
