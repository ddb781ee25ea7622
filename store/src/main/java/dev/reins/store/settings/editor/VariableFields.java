package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.masking.ReferenceNames;
import dev.reins.store.secrets.ServerReferenceParser;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.SettingNode;
import dev.reins.store.settings.editor.PendingSecrets.PendingSecret;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The form fields for the {@code env} or the {@code headers} of an entry. Each variable is one, and its value is never shown.
 *
 * @param route {@code env} or {@code headers}
 */
record VariableFields(FormEntry entry, String route) {
    /** What a person types who means a reference, as in <code>Bearer ${env:TOKEN}</code>. */
    static final String REFERENCE = "(\\w+ )?\\$\\{(secret|env):[^{}]+}";

    /** Only plain names, since anything else between the braces may be the secret itself. */
    private static final String SERVER_REFERENCE =
            REFERENCE + "|(\\w+ )?\\$\\{[A-Z_]+\\d?[A-Z_]*}|\\$\\{(workspaceFolder|userHome)}(/.*)?";

    /** The variables by the ids of their fields. */
    Map<String, SettingNode> byId() {
        Map<String, SettingNode> byId = new LinkedHashMap<>();
        entry.members(route).forEach(variable -> byId.putIfAbsent(idOf(variable.name()), variable));
        return byId;
    }

    List<Json> shown() {
        return entry.members(route).stream().map(this::shown).distinct().toList();
    }

    private Json shown(SettingNode variable) {
        SettingText value = parse(variable);
        String unkept = value.variables().isEmpty() ? "file" : "env";
        String source = value.secrets().isEmpty() ? unkept : "keychain";
        List<String> variables =
                value.variables().stream().map(ReferenceNames::shown).toList();
        return Json.object("name", variable.name(), "source", source, "secrets", value.secrets())
                .with("variables", variables)
                .with("movable", plaintext(variable) != null);
    }

    /** Makes the changes that are to these variables, and perhaps moves the plaintext of the others to the keychain. */
    void apply(Json changes, PendingSecrets pending) {
        changes.fields().forEach((id, change) -> {
            if (id.startsWith(idOf(""))) {
                change(id.substring(idOf("").length()), change, pending);
            }
        });
        for (SettingNode variable : entry.members(route)) {
            String plain = plaintext(variable);
            String id = idOf(variable.name());
            if (pending.movesPlaintext() && plain != null && changes.get(id).isAbsent()) {
                putInKeychain(variable.name(), new PendingSecret(id, plain, false), pending);
            }
        }
    }

    /** {@code change} is null, to remove it, or has a {@code source} and a {@code value}. In the file, no value keeps the old one. */
    private void change(String name, Json change, PendingSecrets pending) {
        String id = idOf(name);
        String source = change.get("source").string("keychain");
        String typed = change.get("value").string("");
        if (!change.hasValue()) {
            entry.draft().remove(named(name), true);
        } else if (!name.matches("[^=\\s\\p{Cntrl}]+") || JsoncDocument.isCommentKey(name)) {
            throw new FormFieldException(
                    id, "Give it a name with no space or =, and put the value in the field beside it.");
        } else if (route.equals("headers") && !name.matches("[\\w!#$%&'*+.^`|~-]+")) {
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
            putInKeychain(name, new PendingSecret(id, typed.strip(), true), pending);
        }
    }

    private void putInKeychain(String name, PendingSecret value, PendingSecrets pending) {
        String secret = pending.add(entry.name, name, value);
        if (!named(name).isEmpty() && named(name).stream().allMatch(SettingNode::namesSecret)) {
            overwrite(name, secret);
        } else {
            put(name, SettingText.reference(secret));
        }
    }

    private void put(String name, String text) {
        if (named(name).stream().anyMatch(SettingNode::namesSecret)) {
            entry.draft().remove(named(name), false);
        }
        if (named(name).isEmpty()) {
            entry.addVariable(route, name, text);
        } else {
            overwrite(name, text);
        }
    }

    private void overwrite(String name, String text) {
        named(name).forEach(old -> entry.draft().put(old.location().path(), Json.of(text)));
    }

    private @Nullable String plaintext(SettingNode variable) {
        String plain = parse(variable).plain();
        return variable.json().isString() && plain != null && !plain.isEmpty() ? plain : null;
    }

    private SettingText parse(SettingNode variable) {
        if (variable.namesSecret()) {
            return SettingText.secret(variable.json().string("").strip(), variable.location());
        }
        String text = variable.json().string(variable.json().toString());
        return entry.form == SettingsForm.SERVERS
                ? ServerReferenceParser.PLAIN.parse(text, variable.location(), _ -> {})
                : SettingText.parse(text, variable.location(), _ -> {});
    }

    private List<SettingNode> named(String name) {
        List<SettingNode> all = entry.members(route);
        return all.stream().filter(variable -> variable.name().equals(name)).toList();
    }

    private String idOf(String name) {
        return route + "." + name;
    }
}
