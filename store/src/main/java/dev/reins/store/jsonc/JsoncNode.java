package dev.reins.store.jsonc;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value and its place in a file. An accessor throws {@link UsageException} for a value of another type. No message
 * holds a value, since any may be a secret.
 */
public final class JsoncNode {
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

    public JsoncLocation location() {
        return location;
    }

    public Json json() {
        return json;
    }

    public Map<String, JsoncNode> fields() {
        if (!json.isObject()) {
            throw expected("an object, in { }");
        }
        return fields;
    }

    public List<JsoncNode> items() {
        if (!json.isArray()) {
            throw expected("an array, in [ ]");
        }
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

    public String string() {
        String string = json.string();
        if (string == null) {
            throw expected("a string, in double quotes");
        }
        if (string.indexOf('\0') >= 0) {
            throw location.mistake("holds a NUL character. Remove it.");
        }
        return string;
    }

    /** A string with something in it, without the spaces around. */
    public String name() {
        String name = string().strip();
        if (name.isEmpty()) {
            throw location.mistake("is empty. Fill it in.");
        }
        return name;
    }

    /** A string, or a number or boolean as it is spelled. */
    public String word() {
        return json.isNumber() || json.isBoolean() ? json.toString() : string();
    }

    public boolean flag() {
        if (!json.isBoolean()) {
            throw expected("true or false, without quotes");
        }
        return json.isTrue();
    }

    /** A number, or a string that is a plain decimal one. */
    public double number() {
        Double number = json.number();
        if (number != null) {
            return number;
        }
        if (!json.string("").matches("[0-9]+(\\.[0-9]+)?")) {
            throw expected("a number, with no unit and with a point for a fraction");
        }
        return Double.parseDouble(string());
    }

    public UsageException expected(String wanted) {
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
