package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.masking.Masker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** One entry as a window may see it: {@code values} by field, and the {@code stamps} that an edit has to bring back. */
record FormEntryView(Draft.Entry entry, StampHasher stamps, Masker masker) {
    Json json(Function<SavedRule, String> wording) {
        Map<String, Json> values = new LinkedHashMap<>();
        Map<String, String> seen = new LinkedHashMap<>();
        seen.put(FormFieldException.WHOLE, entry.stamp(stamps));
        for (FormField field : entry.form.fields()) {
            values.put(field.id(), shown(field, wording));
            if (field.type() == FormField.FieldType.VARIABLES) {
                VariableFields variables = new VariableFields(entry, field);
                variables
                        .all()
                        .forEach(each -> seen.putIfAbsent(
                                variables.idOf(each.name()),
                                stamps.of(each.value().value())));
            } else if (!stamp(field).isEmpty()) {
                seen.put(field.id(), stamp(field));
            }
        }
        return Json.object(
                "name",
                entry.name,
                "values",
                values,
                "stamps",
                seen,
                "plainUrl",
                entry.form != SettingsForm.GENERAL && url().hasPlaintext());
    }

    /** Empty for a list that is changed item by item, where nothing can be overwritten. */
    String stamp(FormField field) {
        return switch (field.type()) {
            case FOLDERS, RULES, VARIABLES -> "";
            case ENABLED -> stamps.of(Json.of(isEnabled()));
            case TRANSPORT -> stamps.of(Json.of(TransportField.of(entry)));
            default -> stamps.of(entry.get(field.routes()));
        };
    }

    CredentialUrl url() {
        return new CredentialUrl(entry.get("url").string("").strip());
    }

    List<String> arguments() {
        return entry.get("args").items().stream()
                .map(word -> word.string(word.toString()))
                .toList();
    }

    List<String> shownArguments() {
        return entry.form == SettingsForm.SERVERS ? masker.serverArguments(arguments()) : masker.arguments(arguments());
    }

    private boolean isEnabled() {
        return !entry.get("disabled").isTrue() && !entry.get("enabled").equals(Json.of(false));
    }

    private Json shown(FormField field, Function<SavedRule, String> wording) {
        return switch (field.type()) {
            case TRANSPORT -> Json.of(TransportField.of(entry));
            case ENABLED -> Json.of(isEnabled());
            case URL -> url().text().isEmpty() ? Json.ABSENT : Json.of(url().shown());
            case ARGUMENTS -> Json.of(shownArguments());
            case FOLDERS ->
                Json.of(entry.present(field.routes()).stream()
                        .flatMap(list -> list.value().items().stream())
                        .map(folder -> folder.string("").strip())
                        .distinct()
                        .toList());
            case RULES ->
                Json.of(new RuleField(entry, field)
                        .all().keySet().stream()
                                .map(rule -> RuleField.json(rule).with("words", wording.apply(rule)))
                                .toList());
            case VARIABLES -> {
                VariableFields variables = new VariableFields(entry, field);
                yield Json.of(variables.all().stream()
                        .map(variables::shown)
                        .distinct()
                        .toList());
            }
            default -> plain(field, entry.get(field.routes()));
        };
    }

    private static Json plain(FormField field, Json value) {
        String text = value.string(value.hasValue() ? value.toString() : "").strip();
        if (text.isEmpty()) {
            return Json.ABSENT;
        }
        return switch (field.type()) {
            case OBJECT -> Json.of(true);
            case FLAG -> value;
            case SERVERS ->
                Json.of(value.items().stream()
                        .map(name -> name.string("").strip())
                        .toList());
            case CHOICE ->
                Json.of(value.isBoolean() ? (value.isTrue() ? "always" : "off") : text.toLowerCase(Locale.ROOT));
            case NUMBER -> Json.of(text.replaceFirst("(?i)^v", ""));
            default -> Json.of(text);
        };
    }
}
