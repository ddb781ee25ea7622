package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a setting stands, or would.
 *
 * @param path the keys as the file spells them, and the indices of items
 * @param missing how many of the last keys are not in the file
 * @param nearest the last value on the way that is
 * @param shorthand the word on the way that stands for an object, as in {@code "snapshots": "off"}, with that object
 */
record Spot(
        List<Object> path,
        Json value,
        int missing,
        Json nearest,
        @Nullable Spot shorthand) {
    static Spot at(List<Object> path, Json value) {
        return new Spot(path, value, 0, value, null);
    }

    /** A member, by its very key or index. */
    Spot member(Object key) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(key);
        Json inner = key instanceof Integer index ? value.items().get(index) : value.get(key.toString());
        return inner.hasValue()
                ? new Spot(longer, inner, 0, inner, shorthand)
                : new Spot(longer, Json.ABSENT, missing + 1, nearest, shorthand);
    }

    /** The items of an array, or the fields of an object but for remarks and nulls. */
    List<Spot> members() {
        List<Spot> members = new ArrayList<>();
        for (int index = 0; index < value.items().size(); index++) {
            members.add(member(index));
        }
        value.fields().keySet().stream()
                .filter(key -> !JsoncDocument.isCommentKey(key))
                .forEach(key -> members.add(member(key)));
        members.removeIf(member -> !member.exists());
        return members;
    }

    boolean exists() {
        return missing == 0;
    }

    /** What a member of a collection is called: by its key, or in an array by its {@code name}. */
    String name() {
        return (path.getLast() instanceof String key ? key : value.get("name").string("")).strip();
    }

    /** This spot with its shorthand written out, for an object of the shape. */
    Spot asObject(ObjectType shape) {
        String key = shape == ObjectType.SNAPSHOTS ? "mode" : "enabled";
        if (!exists() || value.isObject() || (shape != ObjectType.SNAPSHOTS && shape != ObjectType.REVIEWER)) {
            return this;
        }
        Json object = Json.object(key, value);
        return new Spot(path, object, 0, object, at(path, object));
    }
}
