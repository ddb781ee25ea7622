package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What one edit has removed from the settings, with all that it takes to put that back.
 *
 * @param members in the order in which they were removed
 * @param secrets the values of those that left the keychain, by name
 */
record UndoableRemoval(
        JsoncDocument before, JsoncDocument after, List<RemovedMember> members, Map<String, String> secrets) {
    /** A field or an item, in the last document that had it. */
    record RemovedMember(JsoncDocument source, List<Object> path) {}

    /** The document with the members back in their places. All that was changed since stays. */
    JsoncDocument undoneIn(JsoncDocument current) {
        JsoncDocument restored = current;
        for (RemovedMember member : members.reversed()) {
            restored = restore(member, restored);
        }
        // Only this gives back the very layout.
        boolean nothingElse = Arrays.equals(current.bytes(), after.bytes())
                && json(restored, List.of()).equals(json(before, List.of()));
        return nothingElse ? before : restored;
    }

    private JsoncDocument restore(RemovedMember member, JsoncDocument current) {
        List<Object> oldHome = member.path().subList(0, member.path().size() - 1);
        List<Object> home = placeNow(oldHome, current);
        Json gone = json(member.source(), member.path());
        Json formerly = json(member.source(), oldHome);
        if (member.path().getLast() instanceof String key
                && json(current, home).get(key).hasValue()) {
            // A default that was chosen since stays.
            if ((home.isEmpty() && gone.isString())
                    || json(current, home).get(key).equals(gone)) {
                return current;
            } else if (!home.equals(List.of("hooks"))) {
                throw new UsageException("The settings have another " + key + " now, so nothing was put back.");
            }
            home.add(key);
        } else if (formerly.isArray()
                && Collections.frequency(json(current, home).items(), gone)
                        >= Collections.frequency(formerly.items(), gone)) {
            return current;
        }
        // An event has one hook, or a list of them.
        boolean hook = home.size() == 2 && home.getFirst().equals("hooks");
        JsoncDocument ready = hook && json(current, home).isObject() ? current.wrapInArray(home) : current;
        if (hook ? !json(ready, home).isArray() : !isSameKind(json(ready, home), formerly)) {
            throw placeIsGone();
        }
        return ready.restore(home, member.source(), member.path());
    }

    private static boolean isSameKind(Json one, Json other) {
        return one.isArray() ? other.isArray() : one.isObject() && other.isObject();
    }

    /** An item is found by its name or its content, since its index may have come to mean another. */
    private List<Object> placeNow(List<Object> old, JsoncDocument current) {
        List<Object> path = new ArrayList<>();
        for (Object step : old) {
            if (step instanceof Integer) {
                Json item = json(after, old.subList(0, path.size() + 1));
                List<Json> items = json(current, path).items();
                int index = item.get("name").hasValue()
                        ? items.stream().map(each -> each.get("name")).toList().indexOf(item.get("name"))
                        : items.indexOf(item);
                if (index < 0) {
                    throw placeIsGone();
                }
                path.add(index);
            } else {
                path.add(step);
            }
        }
        return path;
    }

    private static UsageException placeIsGone() {
        return new UsageException(
                "What it belonged to was renamed, changed or removed since, so nothing was put back.");
    }

    private static Json json(JsoncDocument document, List<Object> path) {
        JsoncNode node = document.at(path);
        return node == null ? Json.ABSENT : node.json();
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return members.stream().map(RemovedMember::path).toList().toString();
    }
}
