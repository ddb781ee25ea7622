package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.masking.Masker;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Changes the fields of one entry. Those that an edit does not name stay as they are, whoever has changed them.
 *
 * @param changes by field; null removes a value
 */
record FormEntryChange(FormEntryView view, Json changes, PendingSecrets deposit) {
    /** Refuses to change a field that is no longer as it was seen. */
    void requireAsSeen(Json seen) {
        for (FormField field : entry().form.fields()) {
            Map<String, String> now = new LinkedHashMap<>();
            if (field.type() == FormField.FieldType.VARIABLES) {
                VariableFields variables = new VariableFields(entry(), field);
                variablesOf(field)
                        .keySet()
                        .forEach(name ->
                                now.put(variables.idOf(name), view.stamps().of(variables.raw(name))));
            } else if (!changes.get(field.id()).isAbsent()) {
                now.put(field.id(), view.stamp(field));
            }
            now.forEach((id, stamp) -> {
                if (!stamp.equals(seen.get(id).string(""))) {
                    throw FormFieldException.conflict(id);
                }
            });
        }
    }

    /** With {@code plainUrl}, the credentials of a URL are written as they are. */
    void apply(boolean plainUrl) {
        boolean reached = entry().form == SettingsForm.AGENTS || entry().form == SettingsForm.SERVERS;
        String way = reached
                ? changes.get("type").string(TransportField.of(entry()))
                : entry().form == SettingsForm.HOOKS ? "command" : "";
        CredentialUrl earlier = reached ? view.url() : new CredentialUrl("");
        for (FormField field : entry().form.fields()) {
            if (field.type() == FormField.FieldType.VARIABLES) {
                VariableFields variables = new VariableFields(entry(), field);
                variablesOf(field).forEach((name, change) -> variables.change(name, change, deposit));
                if (deposit.moves()) {
                    variables.move(changes, deposit);
                }
            } else if (!changes.get(field.id()).isAbsent()) {
                change(field, changes.get(field.id()));
            }
        }
        if (reached && !plainUrl && view.url().hasPlaintext()) {
            entry().set(
                            "url",
                            Json.of(view.url()
                                    .deposited(entry().name, earlier, deposit)
                                    .text()));
        }
        TransportField.requireTarget(entry(), way);
    }

    /** The field that a mistake in the edited file is about; empty if it is none of this entry's. */
    String fieldOf(InvalidValueException mistake) {
        String found = FormFieldException.WHOLE;
        for (FormField field : entry().form.fields()) {
            if (field.type() == FormField.FieldType.VARIABLES) {
                VariableFields variables = new VariableFields(entry(), field);
                for (VariableFields.WrittenVariable variable : variables.all()) {
                    found = holds(variable.member(), mistake) ? variables.idOf(variable.name()) : found;
                }
            } else if (entry().present(field.routes()).stream().anyMatch(spot -> holds(spot, mistake))) {
                found = field.id();
            }
        }
        return found;
    }

    private boolean holds(Spot spot, InvalidValueException mistake) {
        JsoncNode node = entry().draft().document().at(spot.path());
        return node != null && mistake.isWithin(node.location());
    }

    private Draft.Entry entry() {
        return view.entry();
    }

    private Map<String, Json> variablesOf(FormField field) {
        Map<String, Json> variables = new LinkedHashMap<>();
        changes.fields().forEach((id, change) -> {
            if (id.startsWith(field.id() + ".")) {
                variables.put(id.substring(field.id().length() + 1), change);
            }
        });
        return variables;
    }

    private void change(FormField field, Json value) {
        String text = value.string(value.hasValue() ? value.toString() : "").strip();
        List<String> routes = field.routes();
        switch (field.type()) {
            case TRANSPORT -> TransportField.set(entry(), text);
            case ENABLED -> enable(value.isTrue());
            case RULES -> new RuleField(entry(), field).change(value);
            case FOLDERS -> changeFolders(routes, value);
            case FLAG, SERVERS -> entry().set(routes, value);
            case ARGUMENTS -> entry().set(routes, value.items().isEmpty() ? Json.ABSENT : unmasked(value.items()));
            case OBJECT -> {
                if (value.isTrue() != entry().get(routes).hasValue()) {
                    entry().set(routes, value.isTrue() ? Json.object() : Json.ABSENT);
                }
            }
            case NUMBER -> entry().set(routes, text.isEmpty() ? Json.ABSENT : number(field, text));
            case URL ->
                entry().set(
                                routes,
                                text.isEmpty()
                                        ? Json.ABSENT
                                        : Json.of(new CredentialUrl(text)
                                                .unmasked(view.url())
                                                .text()));
            default -> entry().set(routes, text.isEmpty() ? Json.ABSENT : Json.of(text));
        }
    }

    private static Json number(FormField field, String text) {
        if (!text.matches("-?(\\d{1,15}(\\.\\d{0,6})?|\\.\\d{1,6})")) {
            throw new FormFieldException(field.id(), "Enter a number, with no unit and with a point for a fraction.");
        }
        return Json.of(new BigDecimal(text));
    }

    private void enable(boolean on) {
        boolean positive = entry().get("enabled").hasValue();
        if (positive) {
            entry().set("enabled", Json.of(on));
        }
        if (entry().get("disabled").hasValue() || (!positive && !on)) {
            entry().set("disabled", Json.of(!on));
        }
    }

    private void changeFolders(List<String> routes, Json change) {
        for (Spot list : entry().present(routes)) {
            for (Spot folder : list.members().reversed()) {
                if (change.get("remove")
                        .items()
                        .contains(Json.of(folder.value().string("").strip()))) {
                    entry().draft().delete(folder.path());
                }
            }
        }
        for (Json added : change.get("add").items()) {
            Json folder = Json.of(added.string("").strip());
            if (entry().present(routes).stream()
                    .noneMatch(list -> list.value().items().contains(folder))) {
                entry().add(entry().homes(routes).getFirst(), folder);
            }
        }
    }

    /**
     * An argument that comes back masked gets its value again, found by the argument before it. Of several that look alike,
     * all have to come back or none, since nothing tells which was removed.
     */
    private Json unmasked(List<Json> typed) {
        List<String> saved = view.arguments();
        List<List<String>> shown = withContext(view.shownArguments());
        List<List<String>> entered =
                withContext(typed.stream().map(word -> word.string("")).toList());
        List<String> words = new ArrayList<>();
        for (List<String> word : entered) {
            if (!word.getLast().contains(Masker.MASK)) {
                words.add(word.getLast());
                continue;
            }
            List<String> values = IntStream.range(0, shown.size())
                    .filter(index -> shown.get(index).equals(word))
                    .mapToObj(saved::get)
                    .toList();
            int wanted = Collections.frequency(entered, word);
            if (wanted > values.size()
                    || (wanted < values.size() && Set.copyOf(values).size() > 1)) {
                throw new FormFieldException(
                        "args",
                        (values.size() > wanted ? "More than one saved value fits" : "No saved value fits")
                                + " the *** of argument " + (words.size() + 1) + ". Type the value in its place.");
            }
            words.add(values.get(Collections.frequency(entered.subList(0, words.size()), word)));
        }
        return Json.of(words);
    }

    /** Each argument, and before one that is wholly masked the one that precedes it. */
    private static List<List<String>> withContext(List<String> words) {
        return IntStream.range(0, words.size())
                .mapToObj(at -> words.subList(at > 0 && words.get(at).equals(Masker.MASK) ? at - 1 : at, at + 1))
                .toList();
    }
}
