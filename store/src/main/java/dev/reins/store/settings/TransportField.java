package dev.reins.store.settings;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Locale;

/**
 * How an entry is reached, which its {@code type}, {@code command} and {@code url} say together: an agent by {@code command},
 * {@code url} or {@code catalogue}, a server by {@code stdio}, {@code http} or {@code sse}. Any other type is as it is written.
 */
final class TransportField {
    private TransportField() {}

    static String of(Draft.Entry entry) {
        String type = entry.get("type").string("").strip().toLowerCase(Locale.ROOT);
        boolean command = entry.get("command").hasValue();
        boolean url = entry.get("url").hasValue();
        if (entry.form == SettingsForm.SERVERS) {
            return McpReader.transport(type, url);
        } else if (AgentReader.isRemote(type, command, url)) {
            return "url";
        }
        return !type.isEmpty() && !AgentReader.LOCAL.contains(type) ? type : command ? "command" : "catalogue";
    }

    /** Also removes the keys that the new way has no use for. */
    static void set(Draft.Entry entry, String way) {
        boolean agent = entry.form == SettingsForm.AGENTS;
        if (!(agent ? List.of("command", "url", "catalogue") : List.of("stdio", "http", "sse")).contains(way)) {
            throw new FormFieldException("type", "Choose how it is reached.");
        }
        List<String> unused = switch (way) {
            case "command", "stdio" -> List.of("url", "headers", "header_refs");
            case "catalogue" -> List.of("command", "args", "terminal", "url", "headers", "header_refs");
            default -> List.of("command", "args", "terminal", "env", "env_refs");
        };
        unused.forEach(key -> entry.set(key, Json.ABSENT));
        // The clients that call the agents otherwise need a type on each.
        boolean typed =
                entry.get("type").hasValue() || (agent && !entry.path.getFirst().equals("agents"));
        entry.set(
                "type",
                switch (way) {
                    case "command" -> typed ? Json.of("custom") : Json.ABSENT;
                    case "stdio" -> typed ? Json.of("stdio") : Json.ABSENT;
                    case "catalogue" -> Json.of("registry");
                    case "url" -> Json.ABSENT;
                    default -> Json.of(way);
                });
    }

    /** Asks for the command or the URL that a way needs. */
    static void requireTarget(Draft.Entry entry, String way) {
        if (List.of("command", "stdio").contains(way) && !entry.get("command").hasValue()) {
            throw new FormFieldException("command", "Enter the program to run.");
        } else if (List.of("url", "http", "sse").contains(way)
                && !entry.get("url").hasValue()) {
            throw new FormFieldException("url", "Enter its address.");
        }
    }
}
