package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rules of one {@code permissions} object, from all of its lists. They are added and removed one by one. */
record RuleField(Draft.Entry entry, FormField field) {
    private static final List<String> PARTS = List.of("kind", "tool", "path", "command", "project");

    /** The rule that a form describes by its {@code effect} and its parts, read as one in the file is. */
    static SavedRule parse(Json typed, String fieldId) {
        String effect = typed.get("effect").string("");
        if (!List.of("allow", "ask", "deny").contains(effect)) {
            throw new FormFieldException(fieldId, "Choose whether the rule allows, asks or denies.");
        }
        JsoncDocument alone = JsoncDocument.empty(Path.of("")).put(List.of(effect), Json.array(parts(typed)));
        try {
            return RuleReader.read(new Section(alone.top(), ObjectType.PERMISSIONS, _ -> {}))
                    .getFirst();
        } catch (InvalidValueException e) {
            throw new FormFieldException(fieldId, "This " + e.predicate());
        }
    }

    static Json json(SavedRule saved) {
        return saved.json().with("effect", saved.rule().effect().name().toLowerCase(Locale.ROOT));
    }

    private static Json parts(Json rule) {
        Json parts = Json.object();
        for (String part : PARTS) {
            String text = rule.get(part).string("").strip();
            parts = parts.with(part, text.isEmpty() ? null : text);
        }
        return parts;
    }

    /** Each rule, with the items that state it. */
    Map<SavedRule, List<Spot>> all() {
        Map<SavedRule, List<Spot>> all = new LinkedHashMap<>();
        for (String key : List.of("deny", "ask", "allow", "trust_rules")) {
            for (Spot list : entry.present(routes(key))) {
                for (Spot item : list.members()) {
                    JsoncNode node = requireNonNull(entry.draft().document().at(item.path()));
                    SavedRule rule = key.equals("trust_rules")
                            ? RuleReader.trusted(node)
                            : RuleReader.own(Rule.Effect.valueOf(key.toUpperCase(Locale.ROOT)), node);
                    all.computeIfAbsent(rule, _ -> new ArrayList<>()).add(item);
                }
            }
        }
        return all;
    }

    /** Takes the lists {@code remove} and {@code add}. */
    void change(Json change) {
        for (Json gone : change.get("remove").items()) {
            List<Spot> items = all().get(parse(gone, field.id()));
            // To replace a rule that another has replaced already would leave both of the new ones.
            if (items == null && !change.get("add").items().isEmpty()) {
                throw FormFieldException.conflict(field.id());
            }
            for (Spot item : requireNonNullElse(items, List.<Spot>of()).reversed()) {
                if (change.get("add").items().isEmpty()) {
                    entry.draft().delete(item.path());
                } else {
                    entry.draft().edit(document -> document.remove(item.path()));
                }
            }
        }
        for (Json added : change.get("add").items()) {
            SavedRule rule = parse(added, field.id());
            if (!all().containsKey(rule)) {
                Json json = json(rule);
                entry.homes(routes(json.get("effect").string(""))).forEach(list -> entry.add(list, parts(json)));
            }
        }
    }

    private List<String> routes(String list) {
        return field.routes().stream()
                .map(route -> route.replaceFirst("rules$", list))
                .toList();
    }
}
