package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import dev.reins.client.model.AuthMethod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the ways to sign in that an agent offers. */
final class AuthMethods {
    private AuthMethods() {}

    static @Nullable AuthMethod read(FieldReader reader, Json json) {
        String id = reader.id(json, json.get("methodId").hasValue() ? "methodId" : "id");
        if (id == null) {
            return null;
        }
        String name = reader.text(json, "name", id);
        String description = reader.text(json, "description");
        // Before terminal methods were stable, agents described them under _meta, in two ways.
        boolean stable = json.get("type").hasValue();
        Json typed = stable ? json : json.get("_meta");
        Json command = json.at("_meta", "terminal-auth");
        return switch (reader.text(typed, "type", "agent")) {
            case "agent" ->
                command.isObject()
                        ? terminal(reader, id, name, description, command, true)
                        : new AuthMethod.Managed(id, name, description);
            case "terminal" ->
                terminal(reader, id, name, description, !stable && command.isObject() ? command : typed, !stable);
            case "env_var" ->
                new AuthMethod.Environment(id, name, description, variables(reader, typed), reader.text(typed, "link"));
            default -> new AuthMethod.Unknown(id, name, json);
        };
    }

    private static AuthMethod terminal(
            FieldReader reader, String id, String name, @Nullable String description, Json how, boolean standalone) {
        String program = standalone ? reader.text(how, "command", "") : "";
        List<String> args = reader.texts(how, "args");
        Map<String, String> env = ValueReaders.variables(how.get("env"));
        return new AuthMethod.Terminal(
                id, name, description, args, env, standalone, program.isBlank() ? null : program);
    }

    private static List<AuthMethod.Variable> variables(FieldReader reader, Json method) {
        return reader.list(method, "vars", (inner, variable) -> {
            String name = inner.text(variable, "name", "");
            if (!name.matches("[A-Za-z_]\\w*")) {
                return null;
            }
            Json flag = variable.get("secret");
            boolean secret = !flag.isBoolean() || flag.isTrue();
            boolean optional = variable.get("optional").isTrue();
            return new AuthMethod.Variable(name, inner.text(variable, "label", name), secret, optional);
        });
    }
}
