package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.secrets.SettingText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads MCP servers. */
final class McpReader {
    private McpReader() {}

    /** Gives those that are enabled. A mistake in one makes it a {@link McpSettings.RefusedServer}, and stops no other. */
    static List<McpSettings> readAll(List<SettingNode> servers, ReadContext context) {
        Map<String, SettingNode> seen = new HashMap<>();
        List<McpSettings> enabled = new ArrayList<>();
        for (SettingNode server : servers) {
            String name = server.name().isEmpty() ? server.location().key() : server.name();
            SettingNode earlier = seen.putIfAbsent(name, server);
            if (earlier != null && earlier.json().equals(server.json())) {
                continue;
            }
            boolean on = true;
            McpSettings settings;
            try {
                boolean disabled = server.flag("disabled", false);
                on = server.flag("enabled", true) && !disabled;
                if (server.text("name") == null && server.name().isEmpty()) {
                    throw server.mistake("has no name. Add one.");
                } else if (earlier != null) {
                    throw server.mistake("is named " + name + ", as is the server on line "
                            + earlier.location().line() + ". Rename or remove one of the two.");
                }
                settings = read(name, server, context);
            } catch (InvalidValueException mistake) {
                settings = new McpSettings.RefusedServer(name, String.valueOf(mistake.getMessage()));
                if (on) {
                    context.serverMistakes.add(mistake);
                }
            }
            context.servers.putIfAbsent(name, settings);
            if (on) {
                enabled.add(settings);
            }
        }
        return List.copyOf(enabled);
    }

    static McpSettings read(String name, SettingNode server, ReadContext context) {
        SettingNode url = server.get("url");
        String type = requireNonNullElse(server.text("type"), "");
        if (type.isEmpty() && server.get("command") != null && url != null) {
            throw server.mistake("has both a command and a url. Remove one of the two.");
        }
        String transport = TransportNames.ofServer(type, url != null);
        VariableSettings env = VariableSettings.read(name, server, "env", context);
        VariableSettings headers = VariableSettings.read(name, server, "headers", context);
        if (transport.equals("stdio")) {
            return local(name, server, env, context);
        } else if (!transport.equals("sse") && !transport.equals("http")) {
            String refusal = "is the MCP server " + name + " of type " + transport
                    + ", which Reins cannot use. Make it stdio, http or sse, or give it \"disabled\": true.";
            return new McpSettings.RefusedServer(name, server.location().message(refusal));
        } else if (url == null) {
            throw server.mistake("has no url, which its type needs. Add one.");
        }
        warnIfSet(server.get("env"), "a server with a url takes headers", context);
        SettingText address = context.value(url.nonBlank(), url, true);
        // A reference may stand for any part of it, so one that has any is checked when that is filled in.
        if (address.plain() != null) {
            ReadContext.webAddress(address.outline(), url.location());
        }
        return new McpSettings.RemoteServer(name, address, transport.equals("sse"), headers);
    }

    private static McpSettings local(String name, SettingNode server, VariableSettings env, ReadContext context) {
        SettingNode command = server.get("command");
        if (command == null) {
            throw missingCommand(server);
        } else if (server.flag("sandbox_enabled", false)) {
            String fault =
                    "asks for VS Code's sandbox, which Reins does not have. Remove it to run the server without one.";
            throw server.required("sandbox_enabled").mistake(fault);
        }
        SettingText program = context.value(ReadContext.program(command), command, true);
        warnIfSet(server.get("headers"), "a server with a command takes env", context);
        List<SettingText> args = new ArrayList<>();
        for (SettingNode arg : server.items("args")) {
            args.add(context.value(arg.scalarText(), arg, true));
            context.ownVariables.put(args.getLast(), env.names());
        }
        SettingNode envFile = server.filled("env_file");
        SettingNode cwd = server.filled("cwd");
        SettingText file = envFile == null ? null : context.value(envFile.nonBlank(), envFile, true);
        SettingText folder = cwd == null ? null : context.value(cwd.nonBlank(), cwd, true);
        return new McpSettings.LocalServer(name, program, List.copyOf(args), env, file, folder, context.folder());
    }

    private static InvalidValueException missingCommand(SettingNode server) {
        if (server.wrapper != null) {
            return server.wrapper.mistake("has no path. Add the program's.");
        } else if (server.get("settings") != null || "extension".equals(server.text("source"))) {
            return server.mistake(
                    "is an extension of Zed's, which only Zed can start. Add its command, or give it \"enabled\": false.");
        }
        return server.mistake("has no command. Add one, or a url and the type http or sse.");
    }

    private static void warnIfSet(@Nullable SettingNode variables, String reason, ReadContext context) {
        if (variables != null && !variables.members().isEmpty()) {
            context.warn(variables, "is ignored, because " + reason + ".");
        }
    }
}
