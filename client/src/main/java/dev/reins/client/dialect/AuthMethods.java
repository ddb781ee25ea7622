package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import dev.reins.client.model.AuthMethod;
import org.jspecify.annotations.Nullable;

/** Reads the ways to sign in that an agent offers. */
final class AuthMethods {
    private AuthMethods() {}

    static @Nullable AuthMethod read(Reader reader, Json json) {
        String id = reader.id(json, json.get("methodId").hasValue() ? "methodId" : "id");
        if (id == null) {
            return null;
        }
        String name = reader.text(json, "name", id);
        String description = reader.text(json, "description");
        // Before terminal methods were stable, their type and arguments went under _meta.
        Json typed = json.get("type").hasValue() ? json : json.get("_meta");
        return switch (reader.text(typed, "type", "agent")) {
            case "agent" -> new AuthMethod.Managed(id, name, description);
            case "terminal" ->
                new AuthMethod.Terminal(
                        id, name, description, reader.texts(typed, "args"), Shapes.variables(typed.get("env")));
            default -> new AuthMethod.Unknown(id, name, json);
        };
    }
}
