package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;

import dev.reins.client.json.Json;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.SavedRule;
import java.net.URL;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Shows one entry to a window: its {@code values} by field, and the {@code stamps} that an edit has to bring back. */
record FormEntryView(FormEntry entry, StampHasher hasher, Masker masker) {
    Json json(Function<SavedRule, String> wording) {
        Map<String, Json> values = new LinkedHashMap<>();
        entry.form.fields().forEach(field -> values.put(field.id(), shown(field, wording)));
        boolean plainUrl = entry.url().hasPlaintext();
        return Json.object("name", entry.name, "values", values, "stamps", stamps(), "plainUrl", plainUrl);
    }

    /** By field. One without a value has none, nor has a list that is changed item by item, where nothing can be overwritten. */
    Map<String, String> stamps() {
        Map<String, String> stamps = new LinkedHashMap<>();
        stamps.put(WHOLE_ENTRY, entry.stamp(hasher));
        for (SettingsField field : entry.form.fields()) {
            switch (field.type()) {
                case TEXT_LIST, RULES -> {}
                case VARIABLES ->
                    new VariableFields(entry, field.id())
                            .byId()
                            .forEach((id, each) -> stamps.put(id, hasher.of(each.json())));
                case ENABLED -> stamps.put(field.id(), hasher.of(Json.of(isEnabled())));
                case TRANSPORT -> stamps.put(field.id(), hasher.of(Json.of(TransportField.of(entry))));
                default -> stamps.put(field.id(), hasher.of(entry.get(field.id())));
            }
        }
        stamps.values().removeIf(String::isEmpty);
        return stamps;
    }

    private boolean isEnabled() {
        return !entry.get("disabled").isTrue() && !entry.get("enabled").equals(Json.of(false));
    }

    private Json shown(SettingsField field, Function<SavedRule, String> wording) {
        return switch (field.type()) {
            case TRANSPORT -> Json.of(TransportField.of(entry));
            case ENABLED -> Json.of(isEnabled());
            case URL ->
                entry.url().text().isEmpty() ? Json.ABSENT : Json.of(entry.url().shown());
            case ARGUMENTS -> Json.of(new ArgumentsField(entry, masker).shown());
            case VARIABLES -> Json.of(new VariableFields(entry, field.id()).shown());
            case TEXT_LIST ->
                Json.of(entry.members(field.id()).stream()
                        .map(folder -> SettingsField.text(folder.json()))
                        .distinct()
                        .toList());
            case RULES ->
                Json.of(entry.rules().keySet().stream()
                        .map(rule -> RuleField.shown(rule, wording.apply(rule)))
                        .toList());
            default -> plain(field, entry.get(field.id()));
        };
    }

    private static Json plain(SettingsField field, Json value) {
        String text = SettingsField.text(value);
        if (text.isEmpty()) {
            return Json.ABSENT;
        }
        return switch (field.type()) {
            case OBJECT -> Json.of(true);
            case FLAG -> value;
            case SERVER_NAMES ->
                Json.of(value.items().stream().map(SettingsField::text).toList());
            case CHOICE ->
                Json.of(value.isBoolean() ? (value.isTrue() ? "always" : "off") : text.toLowerCase(Locale.ROOT));
            case NUMBER -> Json.of(text.replaceFirst("(?i)^v", ""));
            default -> Json.of(text);
        };
    }
}
