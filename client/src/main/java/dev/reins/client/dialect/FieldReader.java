package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields as the schemas' {@code x-deserialize} marks ask: a value of the wrong type counts as missing, and a bad
 * item of a list is skipped. It reports each such fault.
 */
public record FieldReader(Consumer<String> onFault) {
    /** For shapes whose faults nobody is told of. */
    public static final FieldReader SILENT = new FieldReader(what -> {});

    /** Reads one item, or gives null if it is unreadable. */
    @FunctionalInterface
    public interface ItemReader<T> {
        @Nullable
        T read(FieldReader reader, Json json);
    }

    public void reportFault(String what) {
        onFault.accept(what);
    }

    public @Nullable String text(Json object, String key) {
        Json value = object.get(key);
        return checked(value, value.isString(), key, "a string").string();
    }

    public String text(Json object, String key, String fallback) {
        return requireNonNullElse(text(object, key), fallback);
    }

    /** An id, which some agents send as a number. */
    public @Nullable String id(Json object, String key) {
        if (object.get(key).isNumber()) {
            reportFault(key + " is a number, not a string");
            return object.get(key).toString();
        }
        return text(object, key);
    }

    public @Nullable Long integer(Json object, String key) {
        Json value = object.get(key);
        return checked(value, value.integer() != null, key, "a whole number").integer();
    }

    public @Nullable Double number(Json object, String key) {
        Json value = object.get(key);
        return checked(value, value.isNumber(), key, "a number").number();
    }

    /** The readable items of a list, or null if there is no list. */
    public <T> @Nullable List<T> listOrNull(Json object, String key, ItemReader<T> item) {
        Json value = object.get(key);
        if (!checked(value, value.isArray(), key, "a list").isArray()) {
            return null;
        }
        List<T> items = new ArrayList<>();
        for (Json json : value.items()) {
            T read = item.read(this, json);
            if (read == null) {
                reportFault("an item of " + key + " is unreadable");
            } else {
                items.add(read);
            }
        }
        return Collections.unmodifiableList(items);
    }

    public <T> List<T> list(Json object, String key, ItemReader<T> item) {
        return requireNonNullElse(listOrNull(object, key, item), List.of());
    }

    public List<String> texts(Json object, String key) {
        return list(object, key, (reader, json) -> json.string());
    }

    private Json checked(Json value, boolean right, String key, String expected) {
        if (right || !value.hasValue()) {
            return value;
        }
        reportFault(key + " is not " + expected);
        return Json.ABSENT;
    }
}
