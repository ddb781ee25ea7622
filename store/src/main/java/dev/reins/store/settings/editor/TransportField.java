package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.settings.TransportNames;
import java.util.List;

/** The form field for how an agent or a server is reached, which its {@code type}, {@code command} and {@code url} say together. */
final class TransportField {
    private TransportField() {}

    /** One of the {@link TransportNames}. */
    static String of(FormEntry entry) {
        String type = entry.get("type").string("");
        boolean url = entry.get("url").hasValue();
        return entry.form == SettingsForm.SERVERS
                ? TransportNames.ofServer(type, url)
                : TransportNames.ofAgent(type, entry.get("command").hasValue(), url);
    }

    /** Also removes the keys that the new transport has no use for. */
    static void set(FormEntry entry, String transport) {
        boolean agent = entry.form == SettingsForm.AGENTS;
        if (!(agent ? List.of("command", "url", "catalogue") : List.of("stdio", "http", "sse")).contains(transport)) {
            throw new FormFieldException("type", "Choose how it is reached.");
        }
        List<String> unused = switch (transport) {
            case "command", "stdio" -> List.of("url", "headers");
            case "catalogue" -> List.of("command", "args", "terminal", "url", "headers");
            default -> List.of("command", "args", "terminal", "env");
        };
        unused.forEach(key -> entry.set(key, Json.ABSENT));
        boolean typed = agent ? entry.needsAgentType() : entry.get("type").hasValue();
        Json type = switch (transport) {
            case "command" -> typed ? Json.of("custom") : Json.ABSENT;
            case "stdio" -> typed ? Json.of("stdio") : Json.ABSENT;
            case "catalogue" -> Json.of("registry");
            case "url" -> Json.ABSENT;
            default -> Json.of(transport);
        };
        entry.set("type", type);
    }

    /** Asks for the command or the URL that a transport needs. */
    static void requireTarget(FormEntry entry, String transport) {
        if (List.of("command", "stdio").contains(transport)
                && !entry.get("command").hasValue()) {
            throw new FormFieldException("command", "Enter the program to run.");
        } else if (List.of("url", "http", "sse").contains(transport)
                && !entry.get("url").hasValue()) {
            throw new FormFieldException("url", "Enter its address.");
        }
    }
}
