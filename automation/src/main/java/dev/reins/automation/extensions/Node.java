package dev.reins.automation.extensions;

import dev.reins.client.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a description that knows where it was written.
 *
 * @param file null for one from code
 */
record Node(@Nullable String file, int line, Json json, Map<String, Node> fields, List<Node> items) {
    static final int MAX_DEPTH = 64;

    static Node scalar(@Nullable String file, int line, Json json) {
        return new Node(file, line, json, Map.of(), List.of());
    }

    static Node list(String file, int line, List<Node> items) {
        return new Node(file, line, Json.of(items.stream().map(Node::json).toList()), Map.of(), items);
    }

    static Node object(String file, int line, Map<String, Node> fields) {
        Map<String, Json> values = new LinkedHashMap<>();
        fields.forEach((key, field) -> values.put(key, field.json));
        return new Node(file, line, Json.of(values), fields, List.of());
    }

    static Node inCode(Json json) {
        return scalar(null, 0, json);
    }

    /** The value under a key. One that has no place of its own, as an absent one, has this one's. */
    Node get(String key) {
        return fields.getOrDefault(key, scalar(file, line, json.get(key)));
    }

    String place() {
        return file == null ? "code" : place(file, line);
    }

    private static String place(String file, int line) {
        return line > 0 ? file + ":" + line : file;
    }

    IllegalArgumentException problem(String what) {
        return file == null ? new IllegalArgumentException(what) : problem(file, line, what);
    }

    /** The line is 0 if it is unknown. */
    static IllegalArgumentException problem(String file, int line, String what) {
        return new IllegalArgumentException(place(file, line) + ": " + what);
    }
}
