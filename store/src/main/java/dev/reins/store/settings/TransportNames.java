package dev.reins.store.settings;

import java.util.List;
import java.util.Locale;

/** Tells how an agent or an MCP server is reached, from any client's word for its {@code type}. */
public final class TransportNames {
    static final List<String> LOCAL_AGENT = List.of("custom", "stdio", "registry", "extension");

    private static final List<String> HTTP = List.of("http", "streamable-http", "streamable_http", "remote");

    private TransportNames() {}

    /** {@code command}, {@code url} or {@code catalogue}; any other type in small letters. */
    public static String ofAgent(String type, boolean hasCommand, boolean hasUrl) {
        String word = type.strip().toLowerCase(Locale.ROOT);
        boolean untyped = word.isEmpty() || word.equals("custom");
        boolean remote = HTTP.contains(word) || word.equals("websocket") || word.equals("ws");
        if (remote || (untyped && hasUrl && !hasCommand)) {
            return "url";
        } else if (untyped || LOCAL_AGENT.contains(word)) {
            return hasCommand ? "command" : "catalogue";
        }
        // An unknown type must not pass for one of the three.
        return List.of("command", "url", "catalogue").contains(word) ? '"' + word + '"' : word;
    }

    /** {@code stdio}, {@code http} or {@code sse}; any other type in small letters. */
    public static String ofServer(String type, boolean hasUrl) {
        String word = type.strip().toLowerCase(Locale.ROOT);
        if (word.isEmpty()) {
            return hasUrl ? "http" : "stdio";
        } else if (HTTP.contains(word) || word.equals("streamablehttp")) {
            return "http";
        }
        return word.equals("local") ? "stdio" : word;
    }
}
