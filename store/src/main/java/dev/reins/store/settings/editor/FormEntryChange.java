package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.SettingNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Changes the fields of one entry. Those that an edit does not name stay as they are, whoever has changed them.
 *
 * @param changes by field; null removes a value
 */
record FormEntryChange(FormEntry entry, Json changes, Masker masker) {
    /** Refuses to change a field that is no longer as the window saw it. */
    void requireAsSeen(Json seen, StampHasher hasher) {
        Map<String, String> now = new FormEntryView(entry, hasher, masker).stamps();
        for (String id : changes.fields().keySet()) {
            if (!now.getOrDefault(id, "").equals(seen.get(id).string(""))) {
                throw FormFieldException.conflict(id);
            }
        }
    }

    /** With {@code plainUrl}, the credentials of a URL are written as they are. */
    void apply(boolean plainUrl, PendingSecrets pending) {
        String transport = switch (entry.form) {
            case AGENTS, SERVERS -> changes.get("type").string(TransportField.of(entry));
            case HOOKS -> "command";
            case GENERAL, TEMPLATES -> "";
        };
        CredentialUrl earlier = entry.url();
        for (SettingsField field : entry.form.fields()) {
            if (field.type() == SettingsField.FieldType.VARIABLES) {
                new VariableFields(entry, field.id()).apply(changes, pending);
            } else if (!changes.get(field.id()).isAbsent()) {
                change(field, changes.get(field.id()));
            }
        }
        if (!plainUrl && entry.url().hasPlaintext()) {
            entry.set("url", Json.of(entry.url().withReferences(entry.name, earlier, pending)));
        }
        TransportField.requireTarget(entry, transport);
    }

    /** The field that a mistake in the edited file is about; empty if it is none of this entry's. */
    String fieldOf(InvalidValueException mistake) {
        List<String> found = new ArrayList<>(List.of(WHOLE_ENTRY));
        for (SettingsField field : entry.form.fields()) {
            boolean variables = field.type() == SettingsField.FieldType.VARIABLES;
            for (SettingNode value : variables ? entry.members(field.id()) : entry.find(field.id())) {
                if (mistake.isWithin(value.entryPath())) {
                    found.add(variables ? field.id() + "." + value.name() : field.id());
                }
            }
        }
        return found.getLast();
    }

    private void change(SettingsField field, Json value) {
        String id = field.id();
        String text = SettingsField.text(value);
        switch (field.type()) {
            case TRANSPORT -> TransportField.set(entry, text);
            case ENABLED -> enable(value.isTrue());
            case RULES -> RuleField.change(entry, value);
            case TEXT_LIST -> changeList(id, value);
            case FLAG, SERVER_NAMES -> entry.set(id, value);
            case ARGUMENTS -> new ArgumentsField(entry, masker).set(value.items());
            case OBJECT -> {
                if (value.isTrue() != entry.get(id).hasValue()) {
                    entry.set(id, value.isTrue() ? Json.object() : Json.ABSENT);
                }
            }
            default -> entry.set(id, text.isEmpty() ? Json.ABSENT : parse(field, text));
        }
    }

    private Json parse(SettingsField field, String text) {
        if (field.type() == SettingsField.FieldType.URL) {
            return Json.of(new CredentialUrl(text).unmasked(entry.url()));
        } else if (field.type() != SettingsField.FieldType.NUMBER) {
            return Json.of(text);
        } else if (!text.matches("-?(\\d{1,15}(\\.\\d{0,6})?|\\.\\d{1,6})")) {
            throw new FormFieldException(field.id(), "Enter a number, with no unit and with a point for a fraction.");
        }
        return Json.of(new BigDecimal(text));
    }

    private void enable(boolean on) {
        boolean positive = entry.get("enabled").hasValue();
        if (positive) {
            entry.set("enabled", Json.of(on));
        }
        if (entry.get("disabled").hasValue() || (!positive && !on)) {
            entry.set("disabled", Json.of(!on));
        }
    }

    private void changeList(String id, Json change) {
        List<Json> unwanted = change.get("remove").items();
        List<SettingNode> gone = entry.members(id).stream()
                .filter(folder -> unwanted.contains(Json.of(SettingsField.text(folder.json()))))
                .toList();
        entry.draft().remove(gone, true);
        for (Json added : change.get("add").items()) {
            Json folder = Json.of(added.string("").strip());
            if (entry.members(id).stream().noneMatch(present -> present.json().equals(folder))) {
                entry.draft().append(entry.homes(id).getFirst(), folder);
            }
        }
    }
}
