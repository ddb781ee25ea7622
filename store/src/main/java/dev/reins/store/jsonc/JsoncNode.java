package dev.reins.store.jsonc;

import dev.reins.client.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value with its location in a file. */
public final class JsoncNode {
    /** For {@link #expected}. */
    public static final String OBJECT = "an object, in { }";

    private final JsoncLocation location;
    private final Json json;
    private final Map<String, JsoncNode> fields;
    private final List<JsoncNode> items;

    /** The value's bytes are those from here up to {@link #end}. Both are negative unless the file is in UTF-8. */
    final int start;

    final int end;

    /** Where its key starts, or the value itself if it has none. */
    final int head;

    JsoncNode(
            JsoncLocation location,
            Json json,
            Map<String, JsoncNode> fields,
            List<JsoncNode> items,
            int head,
            int start,
            int end) {
        this.location = location;
        this.json = json;
        this.fields = Collections.unmodifiableMap(fields);
        this.items = Collections.unmodifiableList(items);
        this.head = head;
        this.start = start;
        this.end = end;
    }

    /** Stands for an object that the file does not have. */
    public static JsoncNode emptyObject(JsoncLocation location) {
        return new JsoncNode(location, Json.object(), Map.of(), List.of(), -1, -1, -1);
    }

    public JsoncLocation location() {
        return location;
    }

    public Json json() {
        return json;
    }

    /** Throws {@link InvalidValueException} unless it is an object. */
    public Map<String, JsoncNode> fields() {
        if (!json.isObject()) {
            throw expected(OBJECT);
        }
        return fields;
    }

    /** Empty unless it is an array. */
    public List<JsoncNode> items() {
        return items;
    }

    /** The item at an index, or the field under a key; null if there is none. */
    @Nullable
    JsoncNode member(Object key) {
        if (key instanceof Integer index) {
            return index < items.size() ? items.get(index) : null;
        }
        return fields.get(key.toString());
    }

    /** The mistake of having another type. It does not show the value, which may be a secret. */
    public InvalidValueException expected(String wanted) {
        return location.mistake("must be " + wanted + ", but is " + type() + ".");
    }

    private String type() {
        if (json.isObject() || json.isArray()) {
            return json.isObject() ? "an object" : "an array";
        } else if (json.isString() || json.isNumber()) {
            return json.isString() ? "a string" : "a number";
        }
        return json.isBoolean() ? "a boolean" : "null";
    }

    @Override
    public String toString() {
        return location.toString();
    }
}
