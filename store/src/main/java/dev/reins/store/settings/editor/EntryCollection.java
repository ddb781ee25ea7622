package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.ENTRY_NAME;
import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.SettingsDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Adds, renames and removes the entries of one form, and with them the names by which other settings refer to them. */
record EntryCollection(SettingsDraft draft, SettingsForm form) {
    /** A field that holds an entry's name. */
    private record NameReference(FormEntry entry, String field) {
        String owner() {
            if (entry.form != SettingsForm.GENERAL) {
                return "The " + entry.form.noun + " " + entry.name;
            }
            return field.startsWith("assistant_agent") ? "The helper" : "The reviewer";
        }
    }

    List<FormEntry> named(String name) {
        return FormEntry.all(draft, form).getOrDefault(name, List.of());
    }

    void add(String name) {
        requireFree(name);
        List<Object> collection = draft.top().homes(form.collection).getFirst();
        if (form == SettingsForm.SERVERS && !draft.document().json(collection).isObject()) {
            draft.append(collection, Json.object("name", name));
        } else {
            draft.put(JsoncDocument.extend(collection, name), Json.object());
        }
    }

    void rename(String old, String name) {
        requireFree(name);
        UnaryOperator<Json> renamed = each -> SettingsField.text(each).equals(old) ? Json.of(name) : each;
        for (NameReference reference : referencesTo(old)) {
            Json names = reference.entry.get(reference.field);
            List<Json> items = names.items().stream().map(renamed).toList();
            reference.entry.set(reference.field, Json.of(names.isArray() ? items : name));
        }
        for (FormEntry entry : named(old)) {
            if (entry.path().getLast() instanceof Integer) {
                entry.set("name", Json.of(name));
            } else {
                draft.edit(document -> document.rename(entry.path(), name));
            }
        }
    }

    /**
     * A default that names the entry goes with it. Any other reference keeps it, since dropping that would change what runs.
     *
     * @param catalogued whether a name finds an agent without the settings, so that references to it may stay
     */
    void remove(List<FormEntry> entries, Predicate<String> catalogued) {
        String name = entries.getFirst().name;
        List<NameReference> references = referencesTo(name);
        if (form == SettingsForm.AGENTS && !references.isEmpty() && catalogued.test(name)) {
            references = List.of();
        }
        for (NameReference reference : references) {
            if (reference.field.startsWith("default_")) {
                draft.remove(reference.entry.find(reference.field), true);
            } else if (reference.entry.form != form || !reference.entry.name.equals(name)) {
                throw new FormFieldException(
                        WHOLE_ENTRY, reference.owner() + " uses this " + form.noun + ". Change that first.");
            }
        }
        draft.remove(entries.stream().map(FormEntry::node).toList(), true);
    }

    private void requireFree(String name) {
        if (!name.matches("[^-\\p{Cntrl}]\\P{Cntrl}{0,99}") || JsoncDocument.isCommentKey(name)) {
            throw new FormFieldException(
                    ENTRY_NAME, "Enter a name of up to 100 characters, which does not start with a dash.");
        } else if (!named(name).isEmpty()) {
            throw new FormFieldException(ENTRY_NAME, "Another " + form.noun + " has this name.");
        }
    }

    private List<NameReference> referencesTo(String name) {
        List<NameReference> references = new ArrayList<>();
        for (SettingsForm other : SettingsForm.values()) {
            Stream<FormEntry> entries =
                    FormEntry.all(draft, other).values().stream().flatMap(List::stream);
            List<SettingsField> naming = other.fields().stream()
                    .filter(field -> field.refersTo(form))
                    .toList();
            for (FormEntry entry : entries.toList()) {
                for (SettingsField field : naming) {
                    Json value = entry.get(field.id());
                    List<Json> names = value.isArray() ? value.items() : List.of(value);
                    if (names.stream().map(SettingsField::text).anyMatch(name::equals)) {
                        references.add(new NameReference(entry, field.id()));
                    }
                }
            }
        }
        return references;
    }
}
