package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.SettingsDraft.RemovedMember;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Holds what one edit has removed from the settings, and puts that back.
 *
 * @param members in the order in which they were removed
 * @param secrets the values of those that left the keychain, by name
 */
record UndoableRemoval(
        JsoncDocument before, JsoncDocument after, List<RemovedMember> members, Map<String, String> secrets) {
    /** The document with the members back in their places. All that was changed since stays. */
    JsoncDocument undoneIn(JsoncDocument current) {
        JsoncDocument restored = current;
        for (RemovedMember member : members.reversed()) {
            restored = restore(member, restored);
        }
        // Only this gives back the very layout.
        boolean sameValues = restored.json(List.of()).equals(before.json(List.of()));
        return current.hasSameText(after) && sameValues ? before : restored;
    }

    private JsoncDocument restore(RemovedMember member, JsoncDocument current) {
        List<Object> oldHome = member.path().subList(0, member.path().size() - 1);
        List<Object> home = currentPath(oldHome, current);
        Json gone = member.source().json(member.path());
        Json formerly = member.source().json(oldHome);
        Json present = current.json(home);
        if (member.path().getLast() instanceof String key && present.get(key).hasValue()) {
            // A default that was chosen since stays.
            if ((home.isEmpty() && gone.isString()) || present.get(key).equals(gone)) {
                return current;
            } else if (!home.equals(List.of("hooks"))) {
                throw new UsageException("The settings have another " + key + " now, so nothing was put back.");
            }
            home.add(key);
        } else if (formerly.isArray()
                && Collections.frequency(present.items(), gone) >= Collections.frequency(formerly.items(), gone)) {
            return current;
        }
        // An event has one hook, or a list of them.
        boolean hook = home.size() == 2 && home.getFirst().equals("hooks");
        JsoncDocument ready = hook && current.json(home).isObject() ? current.wrapInArray(home) : current;
        if (hook ? !ready.json(home).isArray() : !isSameKind(ready.json(home), formerly)) {
            throw parentIsGone();
        }
        return ready.restore(home, member.source(), member.path());
    }

    private static boolean isSameKind(Json one, Json other) {
        return one.isArray() ? other.isArray() : one.isObject() && other.isObject();
    }

    /** An item is found by its name or its content, since its index may have come to mean another. */
    private List<Object> currentPath(List<Object> old, JsoncDocument current) {
        List<Object> path = new ArrayList<>();
        for (Object step : old) {
            if (step instanceof Integer) {
                Json item = after.json(old.subList(0, path.size() + 1));
                List<Json> items = current.json(path).items();
                int index = item.get("name").hasValue()
                        ? items.stream().map(each -> each.get("name")).toList().indexOf(item.get("name"))
                        : items.indexOf(item);
                if (index < 0) {
                    throw parentIsGone();
                }
                path.add(index);
            } else {
                path.add(step);
            }
        }
        return path;
    }

    private static UsageException parentIsGone() {
        return new UsageException(
                "What it belonged to was renamed, changed or removed since, so nothing was put back.");
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return members.stream().map(RemovedMember::path).toList().toString();
    }
}
