package dev.reins.server.view;

import dev.reins.client.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the difference between two views, which are what {@link PageJson} writes, as the page's {@code patch.mjs}
 * applies it:
 * <ul>
 *   <li>{@code ["=", value]} replaces a value, and {@code ["+", text]} adds to a string.
 *   <li>{@code ["o", {key: patch}]} changes an object, where {@code null} removes the key.
 *   <li>{@code ["a", length, {index: patch}]} changes an array.
 * </ul>
 */
public final class ViewPatches {
    private ViewPatches() {}

    /** Absent if they are equal. A part that is the same object in both costs nothing. */
    @SuppressWarnings("ReferenceEquality")
    public static Json between(@Nullable Object before, @Nullable Object after) {
        if (before == after) {
            return Json.ABSENT;
        }
        Object old = PageJson.outerLevel(before);
        Object now = PageJson.outerLevel(after);
        if (old instanceof Map<?, ?> oldFields && now instanceof Map<?, ?> fields) {
            return objects(oldFields, fields);
        } else if (old instanceof List<?> oldItems && now instanceof List<?> items) {
            return arrays(oldItems, items);
        } else if (old.equals(now)) {
            return Json.ABSENT;
        }
        Json value = PageJson.write(now);
        String start = old instanceof Json text ? text.string("") : "";
        if (value.isAbsent()) {
            return Json.NULL;
        }
        boolean grown = !start.isEmpty() && value.string("").startsWith(start);
        return grown ? Json.array("+", value.string("").substring(start.length())) : Json.array("=", value);
    }

    private static Json objects(Map<?, ?> before, Map<?, ?> after) {
        Map<Object, Json> changes = new LinkedHashMap<>();
        Stream.concat(after.keySet().stream(), before.keySet().stream().filter(key -> !after.containsKey(key)))
                .forEach(key -> put(changes, key, between(before.get(key), after.get(key))));
        return changes.isEmpty() ? Json.ABSENT : Json.array("o", changes);
    }

    private static Json arrays(List<?> before, List<?> after) {
        Map<Integer, Json> changes = new LinkedHashMap<>();
        for (int i = 0; i < after.size(); i++) {
            put(changes, i, between(i < before.size() ? before.get(i) : null, after.get(i)));
        }
        return changes.isEmpty() && before.size() == after.size()
                ? Json.ABSENT
                : Json.array("a", after.size(), changes);
    }

    private static <K> void put(Map<K, Json> changes, K key, Json patch) {
        if (!patch.isAbsent()) {
            changes.put(key, patch);
        }
    }
}
