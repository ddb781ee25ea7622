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
public final class Node {
    private final Place place;
    private final Json json;
    private final Map<String, Node> fields;
    private final List<Node> items;

    /** The value's bytes are those from here up to {@link #end}. Both are negative unless the file is in UTF-8. */
    final int start;

    final int end;

    /** Where its key starts, or the value itself if it has none. */
    final int head;

    Node(Place place, Json json, Map<String, Node> fields, List<Node> items, int head, int start, int end) {
        this.place = place;
        this.json = json;
        this.fields = Collections.unmodifiableMap(fields);
        this.items = Collections.unmodifiableList(items);
        this.head = head;
        this.start = start;
        this.end = end;
    }

    public Place place() {
        return place;
    }

    public Json json() {
        return json;
    }

    public Map<String, Node> fields() {
        if (!json.isObject()) {
            throw expected("an object, in { }");
        }
        return fields;
    }

    public List<Node> items() {
        if (!json.isArray()) {
            throw expected("an array, in [ ]");
        }
        return items;
    }

    /** The item at an index, or the field under a key; null if there is none. */
    @Nullable
    Node member(Object key) {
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
            throw place.mistake("holds a NUL character. Remove it.");
        }
        return string;
    }

    /** A string with something in it, without the spaces around. */
    public String name() {
        String name = string().strip();
        if (name.isEmpty()) {
            throw place.mistake("is empty. Fill it in.");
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
        return place.mistake("must be " + wanted + ", but is " + type() + ".");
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
        return place.toString();
    }
}
