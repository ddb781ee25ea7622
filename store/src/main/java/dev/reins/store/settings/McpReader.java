package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.secrets.References;
import dev.reins.store.secrets.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads MCP servers, from arrays of them and from objects that are keyed by name. A mistake in one entry makes that entry
 * {@link McpSettings.RefusedServer}, and is noted in the {@link ReadContext}.
 */
final class McpReader {
    private static final List<String> HTTP =
            List.of("http", "streamable-http", "streamable_http", "streamablehttp", "remote");

    private final ReadContext reading;
    private final References references;
    private final Map<String, JsoncNode> all = new LinkedHashMap<>();
    private final Map<String, McpSettings> byName = new LinkedHashMap<>();
    private final List<McpSettings> enabled = new ArrayList<>();

    /** {@code inputs} are VS Code's arrays of that name. */
    McpReader(List<JsoncNode> collections, List<JsoncNode> inputs, ReadContext reading) {
        this.reading = reading;
        this.references = new References(defaultsOf(inputs));
        for (JsoncNode collection : collections) {
            if (collection.json().isObject()) {
                for (Map.Entry<String, JsoncNode> server :
                        ReadContext.named(List.of(collection)).entrySet()) {
                    add(server.getKey(), server.getValue());
                }
            } else {
                for (JsoncNode server : collection.items()) {
                    add(null, server);
                }
            }
        }
    }

    /** One of {@code stdio}, {@code http} and {@code sse} for each of their spellings; any other type in small letters. */
    static String transport(String type, boolean hasUrl) {
        String word = type.strip().toLowerCase(Locale.ROOT);
        if (word.isEmpty()) {
            return hasUrl ? "http" : "stdio";
        }
        return HTTP.contains(word) ? "http" : word.equals("local") ? "stdio" : word;
    }

    private static Map<String, String> defaultsOf(List<JsoncNode> inputs) {
        Map<String, String> defaults = new HashMap<>();
        for (JsoncNode list : inputs) {
            for (JsoncNode input : list.items()) {
                String value = input.json().get("default").string();
                if (value != null) {
                    defaults.put(input.json().get("id").string(""), value);
                }
            }
        }
        return defaults;
    }

    List<McpSettings> enabled() {
        return List.copyOf(enabled);
    }

    /** The server that a value names, enabled or not. */
    McpSettings named(JsoncNode name) {
        McpSettings server = byName.get(name.name());
        if (server == null) {
            throw name.location()
                    .mistake("names the MCP server " + name.name() + ", which is not defined. "
                            + Spelling.hint(name.name(), byName.keySet()) + "Add it to the top-level mcp_servers.");
        }
        return server;
    }

    /** A server that stands where it is used, and that no session gets. */
    McpSettings inline(String usualName, JsoncNode node) {
        Section server = reading.section(node, ObjectType.MCP_SERVER);
        return read(requireNonNullElse(server.text("name"), usualName), node, server);
    }

    private void add(@Nullable String key, JsoncNode node) {
        String label = key != null ? key : node.json().get("name").string("").strip();
        String name = label.isEmpty() ? node.location().key() : label;
        JsoncNode earlier = all.putIfAbsent(name, node);
        if (earlier != null && earlier.json().equals(node.json())) {
            return;
        }
        boolean on = true;
        McpSettings settings;
        try {
            Section server = reading.section(node, ObjectType.MCP_SERVER);
            boolean disabled = server.flag("disabled", false);
            on = server.flag("enabled", true) && !disabled;
            if (server.text("name") == null && key == null) {
                throw node.location().mistake("has no name. Add one.");
            } else if (earlier != null) {
                throw node.location()
                        .mistake("is named " + name + ", as is the server on line "
                                + earlier.location().line() + ". Rename or remove one of the two.");
            }
            settings = read(name, node, server);
        } catch (InvalidValueException mistake) {
            settings = new McpSettings.RefusedServer(name, String.valueOf(mistake.getMessage()));
            if (on) {
                reading.serverMistakes.add(mistake);
            }
        }
        byName.putIfAbsent(name, settings);
        if (on) {
            enabled.add(settings);
        }
    }

    private McpSettings read(String name, JsoncNode node, Section server) {
        JsoncNode given = server.get("command");
        // Zed used to have the program's path, args and env in an object.
        boolean nested = given != null && given.json().isObject();
        Section inner = reading.section(nested ? given : null, ObjectType.MCP_COMMAND);
        JsoncNode command = nested ? inner.get("path") : given;
        JsoncNode url = server.get("url");
        String typed = requireNonNullElse(server.text("type"), "");
        if (typed.isEmpty() && command != null && url != null) {
            throw node.location().mistake("has both a command and a url. Remove one of the two.");
        }
        String type = transport(typed, url != null);
        JsoncNode variables = Section.agreed(server.get("env"), inner.get("env"));
        VariableSettings env = VariableSettings.read(name, variables, server.get("env_refs"), reading, this::value);
        VariableSettings headers =
                VariableSettings.read(name, server.get("headers"), server.get("header_refs"), reading, this::value);
        if (type.equals("stdio")) {
            if (nested && command == null) {
                throw requireNonNull(given).location().mistake("has no path. Add the program's.");
            } else if (command == null) {
                throw node.location()
                        .mistake(
                                server.get("settings") != null || "extension".equals(server.text("source"))
                                        ? "is an extension of Zed's, which only Zed can start. Add its command, or"
                                                + " give it \"enabled\": false."
                                        : "has no command. Add one, or a url and the type http or sse.");
            }
            return local(name, server, command, Section.agreed(server.get("args"), inner.get("args")), env);
        }
        if (type.equals("sse") || type.equals("http")) {
            if (url == null) {
                throw node.location().mistake("has no url, which its type needs. Add one.");
            }
            ignored(server.get("env"), "a server with a url takes headers");
            Value address = value(url.name(), url);
            // A reference may stand for any part of it, so one that has any is checked when that is filled in.
            if (address.plain() != null) {
                ReadContext.webAddress(address.outline(), url.location());
            }
            return new McpSettings.RemoteServer(name, address, type.equals("sse"), headers);
        }
        return new McpSettings.RefusedServer(
                name,
                node.location()
                        .message("is the MCP server " + name + " of type " + type + ", which Reins cannot use. "
                                + "Make it stdio, http or sse, or give it \"disabled\": true."));
    }

    private McpSettings local(
            String name, Section server, JsoncNode command, @Nullable JsoncNode args, VariableSettings env) {
        JsoncNode sandboxed = server.get("sandbox_enabled");
        if (sandboxed != null && sandboxed.flag()) {
            throw sandboxed
                    .location()
                    .mistake("asks for VS Code's sandbox, which Reins does not have. Remove it to run the server"
                            + " without one.");
        } else if (command.json().isArray()) {
            throw command.location().mistake("must be the program alone, as a string. Put its arguments in args.");
        }
        ignored(server.get("headers"), "a server with a command takes env");
        List<Value> words = new ArrayList<>();
        for (JsoncNode arg : args == null ? List.<JsoncNode>of() : args.items()) {
            words.add(value(arg.word(), arg));
            reading.ownVariables.put(words.getLast(), env.names());
        }
        return new McpSettings.LocalServer(
                name,
                value(command.name(), command),
                List.copyOf(words),
                env,
                optional(server, "env_file"),
                optional(server, "cwd"),
                reading.folder());
    }

    private @Nullable Value optional(Section server, String key) {
        JsoncNode node = server.get(key);
        return node == null || node.string().isBlank() ? null : value(node.name(), node);
    }

    private Value value(String text, JsoncNode node) {
        Value value = references.parse(text, node.location(), reading.warnings);
        String unknown = value.unknownReference();
        if (unknown != null) {
            throw node.location()
                    .mistake((unknown.equals("${")
                                    ? "has an unfinished reference"
                                    : "has " + unknown + ", which Reins cannot fill in")
                            + ". Write ${NAME} for a variable, ${secret:NAME} for a secret, or $${ for plain text.");
        }
        reading.values.add(value);
        return value;
    }

    private void ignored(@Nullable JsoncNode values, String reason) {
        if (values != null
                && !(values.json().items().isEmpty() && values.json().fields().isEmpty())) {
            reading.warn(values, "is ignored, because " + reason + ".");
        }
    }
}
