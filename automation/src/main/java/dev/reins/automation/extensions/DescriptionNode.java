package dev.reins.automation.extensions;

import dev.reins.client.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON or YAML value in the description of an extension method, with the place where it was written.
 *
 * @param file null for one from code
 */
record DescriptionNode(
        @Nullable String file, int line, Json json, Map<String, DescriptionNode> fields, List<DescriptionNode> items) {
    static final int MAX_DEPTH = 64;

    static DescriptionNode scalar(@Nullable String file, int line, Json json) {
        return new DescriptionNode(file, line, json, Map.of(), List.of());
    }

    static DescriptionNode list(String file, int line, List<DescriptionNode> items) {
        return new DescriptionNode(
                file, line, Json.of(items.stream().map(DescriptionNode::json).toList()), Map.of(), items);
    }

    static DescriptionNode object(String file, int line, Map<String, DescriptionNode> fields) {
        Map<String, Json> values = new LinkedHashMap<>();
        fields.forEach((key, field) -> values.put(key, field.json));
        return new DescriptionNode(file, line, Json.of(values), fields, List.of());
    }

    static DescriptionNode inCode(Json json) {
        return scalar(null, 0, json);
    }

    /** The value under a key. One that has no place of its own, as an absent one, has this one's. */
    DescriptionNode get(String key) {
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

    static IllegalArgumentException tooDeep(String file, int line) {
        return problem(file, line, "The file is nested more than " + MAX_DEPTH + " deep");
    }
}
