package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.Rule;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object of a {@link SettingsDraft}, such as an agent. Its settings are read and written by their routes, which are
 * canonical names with dots between, wherever and however the file spells them. Nothing is checked on the way.
 */
public class DraftObject {
    private final SettingsDraft draft;
    private final List<Object> path;

    /** Its node in the document {@link #nodeDocument}. */
    private @Nullable SettingNode node;

    private @Nullable JsoncDocument nodeDocument;

    /** {@code path} holds until an entry is added, renamed or removed. */
    public DraftObject(SettingsDraft draft, List<Object> path) {
        this.draft = draft;
        this.path = path;
    }

    public SettingsDraft draft() {
        return draft;
    }

    public List<Object> path() {
        return path;
    }

    public SettingNode node() {
        if (node == null || !draft.document().equals(nodeDocument)) {
            node = draft.objectAt(path);
            nodeDocument = draft.document();
        }
        return node;
    }

    /** Each value that the file has for a setting. */
    public List<SettingNode> find(String route) {
        List<SettingNode> found = List.of(node());
        for (String name : route.split("\\.", -1)) {
            found = valuesIn(found, name);
        }
        return found;
    }

    public Json get(String route) {
        return find(route).stream().map(SettingNode::json).findFirst().orElse(Json.ABSENT);
    }

    /** The members of a collection, from all of its spellings. */
    public List<SettingNode> members(String route) {
        Stream<SettingNode> members = find(route).stream().flatMap(collection -> collection.members.stream());
        return members.filter(member -> member.json().hasValue()).toList();
    }

    /** No value removes the setting. */
    public void set(String route, Json value) {
        List<SettingNode> present = find(route);
        boolean same = present.stream().allMatch(old -> old.json().equals(value));
        if (present.isEmpty() ? !value.hasValue() : same) {
            return;
        }
        for (SettingNode parent : find(route.substring(0, Math.max(0, route.lastIndexOf('.'))))) {
            String shorthand = parent.shorthand();
            if (shorthand != null) {
                draft.put(parent.entryPath(), Json.object(shorthand, parent.json()));
            }
        }
        if (!value.hasValue()) {
            draft.remove(find(route), false);
            return;
        }
        for (List<Object> home : homes(route)) {
            boolean byItem = draft.document().json(home).isArray() && value.isArray();
            draft.edit(old -> byItem ? old.putItems(home, value.items()) : old.put(home, value));
        }
    }

    /** Adds a variable that is not there yet to an {@code env} or {@code headers}, in the form that this has. */
    public void addVariable(String route, String name, String text) {
        for (List<Object> home : homes(route)) {
            if (draft.document().json(home).isArray()) {
                draft.append(home, Json.object("name", name, "value", text));
            } else {
                draft.put(JsoncDocument.extend(home, name), Json.of(text));
            }
        }
    }

    /** Whether this agent has to name its type: it does already, or it stands among those of a client that requires one. */
    public boolean needsAgentType() {
        return get("type").hasValue() || !path.getFirst().equals("agents");
    }

    /** The rules of its {@code permissions}, the strictest first, each with the items that state it. */
    public Map<SavedRule, List<SettingNode>> rules() {
        Map<SavedRule, List<SettingNode>> rules = new LinkedHashMap<>();
        for (Rule.Effect effect : List.of(Rule.Effect.DENY, Rule.Effect.ASK, Rule.Effect.ALLOW)) {
            for (SettingNode item : members("permissions." + Words.of(effect))) {
                rules.computeIfAbsent(SavedRule.read(effect, item), _ -> new ArrayList<>())
                        .add(item);
            }
        }
        return rules;
    }

    /** Adds a rule to its {@code permissions}, unless it is there. */
    public void addRule(SavedRule rule) {
        if (!rules().containsKey(rule)) {
            homes("permissions." + Words.of(rule.rule().effect())).forEach(list -> draft.append(list, rule.json()));
        }
    }

    /** The paths at which a setting is written: wherever it is, in our spelling first, or else in the nearest object that the file has. */
    public List<List<Object>> homes(String route) {
        List<String> names = List.of(route.split("\\.", -1));
        List<SettingNode> parents = List.of(node());
        for (int depth = 0; depth < names.size(); depth++) {
            List<String> missing = names.subList(depth, names.size());
            List<SettingNode> values = valuesIn(parents, missing.getFirst()).stream()
                    .filter(value -> missing.size() == 1 ? !value.key.isSupplement() : canHold(value, missing.get(1)))
                    .toList();
            if (values.isEmpty()) {
                // An object that stands twice has to stay the same in both places.
                Json first = parents.getFirst().json();
                Stream<SettingNode> twins =
                        parents.stream().filter(parent -> parent.json().equals(first));
                return twins.map(parent -> newPath(parent, missing)).toList();
            }
            parents = values;
        }
        Stream<List<Object>> homes = parents.stream().map(SettingNode::entryPath);
        return homes.sorted(Comparator.comparing(home -> !home.equals(names))).toList();
    }

    private List<Object> newPath(SettingNode parent, List<String> names) {
        SettingNode home =
                parent.wrapper != null && canHold(parent.wrapper, names.getFirst()) ? parent.wrapper : parent;
        List<Object> keys = new ArrayList<>(home.entryPath());
        ObjectType type = home.type;
        for (String name : names) {
            SettingKey key = requireNonNull(requireNonNull(type).keyFor(name));
            keys.add(key.spellingToWrite(draft.isOtherClients));
            type = key.type();
        }
        return keys;
    }

    private static boolean canHold(SettingNode object, String name) {
        return object.type != null && object.type.keyFor(name) != null;
    }

    private static List<SettingNode> valuesIn(List<SettingNode> objects, String name) {
        return objects.stream().flatMap(object -> object.all(name).stream()).toList();
    }
}
