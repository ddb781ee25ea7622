package dev.reins.client.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value whose accessors never throw: a value of another type reads as missing.
 *
 * <p>{@link #ABSENT} stands for a key that is not there, so that a patch can tell it from {@code null}. A number keeps
 * the spelling that it came with. {@link #toString()} gives compact JSON on one line.
 */
public final class Json {
    /** What {@link #get} returns for a missing key. It is left out of objects. */
    public static final Json ABSENT = new Json(Sentinel.ABSENT);

    /** JSON's {@code null}. */
    public static final Json NULL = new Json(Sentinel.NULL);

    private enum Sentinel {
        ABSENT,
        NULL
    }

    /** A number as it was spelled. */
    record Numeral(String text) {}

    /** An array's unmodifiable items. */
    record Items(List<Json> list) {}

    /** A marker, Boolean, String, Numeral, Items or Fields: all final classes, which are the cheapest to test for. */
    final Object value;

    Json(Object value) {
        this.value = value;
    }

    /**
     * Reads one JSON value, nested at most 1,024 deep. Of two equal keys the last wins.
     *
     * @throws IllegalArgumentException if the text is anything else
     */
    public static Json parse(String text) {
        return parse(text, 1024);
    }

    /**
     * Reads one JSON value whose arrays and objects nest at most {@code maxDepth} deep.
     *
     * @throws IllegalArgumentException if the text is anything else
     */
    public static Json parse(String text, int maxDepth) {
        return JsonText.read(text, maxDepth);
    }

    /** As {@link #parse(String)}, with {@link #ABSENT} for a text that is no JSON. */
    public static Json parseOrAbsent(String text) {
        try {
            return text.isEmpty() ? ABSENT : parse(text);
        } catch (IllegalArgumentException notJson) {
            return ABSENT;
        }
    }

    /**
     * Converts {@code null}, a Json, string, boolean or finite number, or a map or collection of these.
     *
     * @throws IllegalArgumentException for any other value
     */
    public static Json of(@Nullable Object value) {
        if (value == null) {
            return NULL;
        } else if (value instanceof Json json) {
            return json;
        } else if (value instanceof String || value instanceof Boolean) {
            return new Json(value);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new Json(new Numeral(number.toString()));
        } else if (value instanceof Collection<?> items) {
            List<Json> converted = new ArrayList<>(items.size());
            items.forEach(item -> converted.add(of(item)));
            return new Json(new Items(Collections.unmodifiableList(converted)));
        } else if (value instanceof Map<?, ?> fields) {
            Fields converted = new Fields();
            fields.forEach((key, field) -> put(converted, String.valueOf(key), of(field)));
            return new Json(converted);
        }
        throw new IllegalArgumentException("JSON has no form for " + value + " of " + value.getClass());
    }

    /**
     * An object from alternating keys and values, which are converted as by {@link #of}. A key whose value is Java's
     * {@code null} is left out; {@link #NULL} gives an explicit null.
     */
    public static Json object(@Nullable Object... keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw new IllegalArgumentException("The key " + keysAndValues[keysAndValues.length - 1] + " has no value");
        }
        Fields fields = new Fields();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            put(fields, String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
        }
        return new Json(fields);
    }

    /** An array of the items, which are converted as by {@link #of}. */
    public static Json array(@Nullable Object... items) {
        return of(Arrays.asList(items));
    }

    private static void put(Fields fields, String key, @Nullable Object value) {
        Json json = value == null ? ABSENT : of(value);
        if (!json.isAbsent()) {
            fields.set(key, json);
        }
    }

    /** This object with one key set, or removed if the value is Java's {@code null} or {@link #ABSENT}. */
    public Json with(String key, @Nullable Object field) {
        Fields old = value instanceof Fields fields ? fields : new Fields();
        return new Json(old.with(key, field == null ? ABSENT : of(field)));
    }

    /** The value under a key, or {@link #ABSENT}. */
    public Json get(String key) {
        return value instanceof Fields fields ? fields.find(key) : ABSENT;
    }

    /** The value under a chain of keys, or {@link #ABSENT}. */
    public Json at(String... keys) {
        Json found = this;
        for (String key : keys) {
            found = found.get(key);
        }
        return found;
    }

    /** An object's fields in their order; empty for any other value. */
    public Map<String, Json> fields() {
        return value instanceof Fields fields ? fields : Map.of();
    }

    /** An array's items; empty for any other value. */
    public List<Json> items() {
        return value instanceof Items array ? array.list() : List.of();
    }

    /** The string, if this is one. */
    public @Nullable String string() {
        return value instanceof String text ? text : null;
    }

    /** The string, or the fallback if this is none. */
    public String string(String fallback) {
        return value instanceof String text ? text : fallback;
    }

    /** The nearest double, if this is a number. */
    public @Nullable Double number() {
        return value instanceof Numeral numeral ? Double.valueOf(numeral.text()) : null;
    }

    /** The value, if this is a whole number, however it is spelled. One beyond a long reads as the nearest long. */
    public @Nullable Long integer() {
        if (!(value instanceof Numeral numeral)) {
            return null;
        }
        try {
            return Long.valueOf(numeral.text());
        } catch (NumberFormatException fractionOrHuge) {
            double number = Double.parseDouble(numeral.text());
            return number == Math.rint(number) ? Long.valueOf((long) number) : null;
        }
    }

    /** The whole number, or the fallback if this is none. */
    public long integer(long fallback) {
        Long value = integer();
        return value == null ? fallback : value;
    }

    /** Whether this is {@link #ABSENT}. */
    public boolean isAbsent() {
        return value instanceof Sentinel marker && marker == Sentinel.ABSENT;
    }

    /** Whether this is an explicit {@code null}. */
    public boolean isNull() {
        return value instanceof Sentinel marker && marker == Sentinel.NULL;
    }

    /** Whether this is neither absent nor null. */
    public boolean hasValue() {
        return !(value instanceof Sentinel);
    }

    /** Whether this is {@code true}. */
    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    /** Whether this is {@code true} or {@code false}. */
    public boolean isBoolean() {
        return value instanceof Boolean;
    }

    /** Whether this is a number. */
    public boolean isNumber() {
        return value instanceof Numeral;
    }

    /** Whether this is a string. */
    public boolean isString() {
        return value instanceof String;
    }

    /** Whether this is an array. */
    public boolean isArray() {
        return value instanceof Items;
    }

    /** Whether this is an object. */
    public boolean isObject() {
        return value instanceof Fields;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Json json && value.equals(json.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return JsonText.write(this);
    }
}
