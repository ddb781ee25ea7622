package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.masking.ReferenceNames;
import dev.reins.store.secrets.References;
import dev.reins.store.secrets.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code env} or the {@code headers} of an entry. Each variable is a field, whose value is never shown. */
record VariableFields(Draft.Entry entry, FormField field) {
    /**
     * @param member what goes when it is removed
     * @param named whether the value is the bare name of a secret
     */
    record WrittenVariable(String name, Spot member, Spot value, boolean named) {
        Value parsed(JsoncLocation location, boolean ofServer) {
            String text = value.value().string(value.value().toString());
            return named
                    ? Value.secret(value.value().string("").strip(), location)
                    : ofServer ? References.PLAIN.parse(text, location, _ -> {}) : Value.parse(text, location, _ -> {});
        }
    }

    /** What a person types who means a reference, as in <code>Bearer ${env:TOKEN}</code>. */
    static final String REFERENCE = "(\\w+ )?\\$\\{(secret|env):[^{}]+}";

    /** Only plain names, since anything else between the braces may be the secret itself. */
    private static final String SERVER_REFERENCE =
            REFERENCE + "|(\\w+ )?\\$\\{[A-Z_]+\\d?[A-Z_]*}|\\$\\{(workspaceFolder|userHome)}(/.*)?";

    /** The keys that hold such variables. */
    static List<String> keysOf(String id) {
        return List.of(id, id.equals("env") ? "env_refs" : "header_refs");
    }

    List<WrittenVariable> all() {
        List<WrittenVariable> all = new ArrayList<>();
        for (String key : keysOf(field.id())) {
            for (Spot collection : entry.present(List.of(key))) {
                for (Spot member : collection.members()) {
                    Spot value = collection.value().isArray() ? member.member("value") : member;
                    if (value.exists()) {
                        all.add(new WrittenVariable(member.name(), member, value, !key.equals(field.id())));
                    }
                }
            }
        }
        return all;
    }

    String idOf(String name) {
        return field.id() + "." + name;
    }

    Json raw(String name) {
        return named(name).stream()
                .map(variable -> variable.value().value())
                .findFirst()
                .orElse(Json.ABSENT);
    }

    Json shown(WrittenVariable variable) {
        Value value = parsed(variable);
        String source =
                !value.secrets().isEmpty() ? "keychain" : !value.variables().isEmpty() ? "env" : "file";
        return Json.object(
                "name", variable.name(),
                "source", source,
                "secrets", value.secrets(),
                "variables",
                        value.variables().stream().map(ReferenceNames::shown).toList(),
                "movable", plaintext(variable) != null);
    }

    /**
     * Changes one variable.
     *
     * @param change null, to remove it, or its {@code source} and {@code value}. In the file, no value keeps the old one
     */
    void change(String name, Json change, PendingSecrets deposit) {
        String id = idOf(name);
        String source = change.get("source").string("keychain");
        String typed = change.get("value").string("");
        if (!change.hasValue()) {
            named(name)
                    .reversed()
                    .forEach(old -> entry.draft().delete(old.member().path()));
        } else if (!name.matches("[^=\\s\\p{Cntrl}]+") || JsoncDocument.isCommentKey(name)) {
            throw new FormFieldException(
                    id, "Give it a name with no space or =, and put the value in the field beside it.");
        } else if (field.id().equals("headers") && !name.matches("[\\w!#$%&'*+.^`|~-]+")) {
            throw new FormFieldException(id, "A header's name has letters, digits and dashes, and no colon.");
        } else if (source.equals("file")) {
            if (change.get("value").isString() || named(name).isEmpty()) {
                put(name, typed.replace("${", "$${"));
            }
        } else if (typed.strip().matches(entry.form == SettingsForm.SERVERS ? SERVER_REFERENCE : REFERENCE)) {
            put(name, typed.strip());
        } else if (source.equals("env")) {
            if (!typed.strip().matches("\\$?[A-Za-z_]\\w*")) {
                throw new FormFieldException(
                        id, "Enter the name of a variable, such as API_TOKEN, or Bearer ${env:API_TOKEN}.");
            }
            put(name, "${env:" + typed.strip().replace("$", "") + "}");
        } else if (typed.isBlank()) {
            throw new FormFieldException(id, "Enter its value.");
        } else {
            keep(name, new PendingSecrets.PendingSecret(id, typed.strip(), true), deposit);
        }
    }

    /** Moves the plaintext values to the keychain, but for those whose field is among the changes. */
    void move(Json changes, PendingSecrets deposit) {
        for (WrittenVariable variable : all()) {
            String plain = plaintext(variable);
            String id = idOf(variable.name());
            if (plain != null && changes.get(id).isAbsent()) {
                keep(variable.name(), new PendingSecrets.PendingSecret(id, plain, false), deposit);
            }
        }
    }

    private @Nullable String plaintext(WrittenVariable variable) {
        String plain = parsed(variable).plain();
        return variable.value().value().isString() && plain != null && !plain.isEmpty() ? plain : null;
    }

    private Value parsed(WrittenVariable variable) {
        return variable.parsed(
                requireNonNull(entry.draft().document().at(variable.value().path()))
                        .location(),
                entry.form == SettingsForm.SERVERS);
    }

    private List<WrittenVariable> named(String name) {
        return all().stream().filter(variable -> variable.name().equals(name)).toList();
    }

    private void keep(String name, PendingSecrets.PendingSecret item, PendingSecrets deposit) {
        String secret = deposit.keep(entry.name, name, item);
        List<WrittenVariable> present = named(name);
        if (!present.isEmpty() && present.stream().allMatch(WrittenVariable::named)) {
            present.forEach(old ->
                    entry.draft().edit(document -> document.put(old.value().path(), Json.of(secret))));
        } else {
            put(name, Value.reference(secret));
        }
    }

    private void put(String name, String text) {
        if (named(name).stream().anyMatch(WrittenVariable::named)) {
            remove(name);
        }
        List<WrittenVariable> present = named(name);
        present.forEach(
                old -> entry.draft().edit(document -> document.put(old.value().path(), Json.of(text))));
        for (Spot home : present.isEmpty() ? entry.homes(field.routes()) : List.<Spot>of()) {
            if (home.value().isArray()) {
                entry.add(home, Json.object("name", name, "value", text));
            } else {
                entry.draft().edit(document -> document.put(home.member(name).path(), Json.of(text)));
            }
        }
    }

    private void remove(String name) {
        named(name)
                .reversed()
                .forEach(old -> entry.draft()
                        .edit(document -> document.remove(old.member().path())));
    }
}
