package dev.reins.store.settings.editor;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.DraftObject;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.SettingNode;
import dev.reins.store.settings.SettingsDraft;
import java.nio.file.Path;
import java.util.List;

/** The form field for an entry's permission rules, which are added and removed one by one. */
final class RuleField {
    private static final String ID = "permissions.rules";

    private RuleField() {}

    /** The rule that a form describes by its {@code effect} and its parts, read as one in the file is. */
    static SavedRule parse(Json typed, String fieldId) {
        String effect = typed.get("effect").string("");
        if (!List.of("allow", "ask", "deny").contains(effect)) {
            throw new FormFieldException(fieldId, "Choose whether the rule allows, asks or denies.");
        }
        Json parts = Json.object();
        for (String part : List.of("kind", "tool", "path", "command", "project")) {
            String text = typed.get(part).string("").strip();
            parts = parts.with(part, text.isEmpty() ? null : text);
        }
        DraftObject alone = new SettingsDraft(JsoncDocument.empty(Path.of(""))).top();
        alone.set("permissions." + effect, Json.array(parts));
        try {
            return alone.rules().keySet().iterator().next();
        } catch (InvalidValueException e) {
            throw new FormFieldException(fieldId, "This " + e.predicate());
        }
    }

    static Json shown(SavedRule saved, String words) {
        String effect = Words.of(saved.rule().effect());
        return saved.json().with("effect", effect).with("words", words);
    }

    /** Takes the lists {@code remove} and {@code add}. */
    static void change(FormEntry entry, Json change) {
        List<Json> added = change.get("add").items();
        for (Json gone : change.get("remove").items()) {
            List<SettingNode> items = entry.rules().getOrDefault(parse(gone, ID), List.of());
            // To replace a rule that another has replaced already would leave both of the new ones.
            if (items.isEmpty() && !added.isEmpty()) {
                throw FormFieldException.conflict(ID);
            }
            entry.draft().remove(items, added.isEmpty());
        }
        added.forEach(rule -> entry.addRule(parse(rule, ID)));
    }
}
