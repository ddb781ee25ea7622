package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import dev.reins.client.system.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Validates what an agent sends against the shapes in {@code shapes.json}, a digest of the protocol's schemas. Further fields are allowed.
 *
 * <p>A shape is a basic type, the name of another shape, words parted by {@code |}, an array of one shape, or an object. There a
 * key with {@code ?} may be missing, and one with {@code ??} also null. {@code +} adds the fields of another shape, {@code |}
 * lists shapes of which one must fit, and {@code @key} chooses a shape by that key's value, with {@code *} for any other. In v2
 * every list of words and every such choice is open.
 */
final class SchemaValidator {
    private static final Json ALL = Json.parse(Resources.text(SchemaValidator.class, "shapes.json"));
    private static final Pattern ABSOLUTE = Pattern.compile("/|\\\\\\\\|[A-Za-z]:[\\\\/]");

    /** Is told what a value holds. */
    interface MismatchListener {
        void mismatch(String complaint);

        default void path(String place, String path, boolean absolute) {}
    }

    private final Json own;
    private final boolean open;

    SchemaValidator(int version) {
        this.own = ALL.get(Integer.toString(version));
        this.open = version == 2;
    }

    /** Whether there is a shape of this name, such as {@code call session/update} or {@code result session/new}. */
    boolean has(String name) {
        return !named(name).isAbsent();
    }

    void judge(String name, Json value, String place, MismatchListener listener) {
        fit(named(name), value, place, listener);
    }

    private Json named(String name) {
        return own.get(name).isAbsent() ? ALL.at("both", name) : own.get(name);
    }

    private void fit(Json shape, Json value, String place, MismatchListener listener) {
        if (shape.isString()) {
            fitWord(shape.string(""), value, place, listener);
        } else if (shape.isArray()) {
            expect(value.isArray(), "an array", value, place, listener);
            for (int i = 0; i < value.items().size(); i++) {
                fit(shape.items().getFirst(), value.items().get(i), place + "[" + i + "]", listener);
            }
        } else if (expect(value.isObject(), "an object", value, place, listener)) {
            shape.fields().forEach((key, part) -> fitPart(key, part, value, place, listener));
        }
    }

    private void fitWord(String word, Json value, String place, MismatchListener listener) {
        Long whole = value.integer();
        switch (word) {
            case "any" -> expect(!value.isAbsent(), "a value", value, place, listener);
            case "string" -> expect(value.isString(), "a string", value, place, listener);
            case "boolean" -> expect(value.isBoolean(), "true or false", value, place, listener);
            case "number" -> expect(value.isNumber(), "a number", value, place, listener);
            case "integer" -> expect(whole != null, "a whole number", value, place, listener);
            case "count" -> expect(whole != null && whole >= 0, "a whole number from 0 up", value, place, listener);
            case "path" -> {
                if (expect(value.isString(), "a path", value, place, listener)) {
                    String path = value.string("");
                    listener.path(place, path, ABSOLUTE.matcher(path).lookingAt());
                }
            }
            default -> {
                if (word.contains("|")) {
                    boolean fits = value.isString() && (open || isAmong(word, value));
                    expect(fits, "one of " + word.replace("|", ", "), value, place, listener);
                } else {
                    fit(named(word), value, place, listener);
                }
            }
        }
    }

    private void fitPart(String key, Json shape, Json object, String place, MismatchListener listener) {
        if (key.equals("+")) {
            fit(shape, object, place, listener);
        } else if (key.equals("|")) {
            fitOne(shape.items(), object, place, listener);
        } else if (key.startsWith("@")) {
            fitVariant(key.substring(1), shape, object, place, listener);
        } else {
            String name = key.replace("?", "");
            Json field = object.get(name);
            if (!(field.isAbsent() && key.endsWith("?")) && !(field.isNull() && key.endsWith("??"))) {
                fit(shape, field, place + "." + name, listener);
            }
        }
    }

    private void fitOne(List<Json> shapes, Json object, String place, MismatchListener listener) {
        List<String> complaints = new ArrayList<>();
        for (Json shape : shapes) {
            int before = complaints.size();
            fit(shape, object, place, complaints::add);
            if (complaints.size() == before) {
                return;
            }
        }
        listener.mismatch(complaints.getFirst());
    }

    private void fitVariant(String key, Json variants, Json object, String place, MismatchListener listener) {
        Json tag = object.get(key);
        for (Map.Entry<String, Json> variant : variants.fields().entrySet()) {
            if (variant.getKey().equals("*") || isAmong(variant.getKey(), tag)) {
                fit(variant.getValue(), object, place, listener);
                return;
            }
        }
        expect(open && tag.isString(), "a kind that the protocol has", tag, place + "." + key, listener);
    }

    private static boolean isAmong(String words, Json value) {
        return List.of(words.split("\\|", -1)).contains(value.string(""));
    }

    private static boolean expect(boolean holds, String wanted, Json value, String place, MismatchListener listener) {
        if (!holds) {
            String fault = value.isAbsent() ? " is missing" : " is " + CheckFindings.quote(value) + ", not " + wanted;
            listener.mismatch(place + fault);
        }
        return holds;
    }
}
