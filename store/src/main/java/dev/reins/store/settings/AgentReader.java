package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.secrets.Value;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one agent. */
final class AgentReader {
    static final List<String> LOCAL = List.of("custom", "stdio", "registry", "extension");

    private static final List<String> REMOTE =
            List.of("remote", "websocket", "ws", "http", "streamable_http", "streamable-http");

    /** Before Zed had types, these needed no command. */
    private static final List<String> BUILT_INTO_ZED = List.of("claude", "codex", "gemini");

    private AgentReader() {}

    static AgentSettings read(String name, JsoncNode node, McpReader servers, ReadContext reading) {
        Section agent = reading.section(node, ObjectType.AGENT);
        String typed = agent.text("type");
        String type = typed == null ? "" : typed.toLowerCase(Locale.ROOT);
        JsoncNode command = agent.get("command");
        JsoncNode args = agent.get("args");
        String url = agent.text("url");
        Path cwd = agent.text("cwd") == null
                ? null
                : ReadContext.resolve(reading.folder(), reading.path(requireNonNull(agent.get("cwd"))));
        List<String> argv = List.of();
        String refusal = null;
        boolean remote = isRemote(type, command != null, url != null);
        Value address = url == null ? null : reading.value(url, requireNonNull(agent.get("url")));
        if (remote) {
            refusal = faultOf(address == null ? null : address.outline(), node, agent);
        } else if (!type.isEmpty() && !LOCAL.contains(type)) {
            refusal = node.location()
                    .message("has the type " + type + ", which Reins cannot run. " + Spelling.hint(type, LOCAL)
                            + "Choose another agent, or give this one a command or a url, and no type.");
        } else if (command != null) {
            argv = reading.argv(command, args, cwd != null ? cwd : reading.folder());
        } else if (type.isEmpty() ? !BUILT_INTO_ZED.contains(name) : type.equals("custom") || type.equals("stdio")) {
            throw node.location()
                    .mistake("has no command. Add one, or \"type\": \"registry\" to add to the agent of this name"
                            + " in `reins agents`.");
        } else if (args != null && !args.items().isEmpty()) {
            reading.warn(args, "is ignored, because the agent has no command. Add the command.");
        }
        VariableSettings env = VariableSettings.read(name, agent.get("env"), agent.get("env_refs"), reading);
        VariableSettings headers = VariableSettings.read(name, agent.get("headers"), agent.get("header_refs"), reading);
        ReviewerSettings reviewer = SideAgentReader.reviewer(agent.get("review_agent"), servers, false, reading);
        JsoncNode own = agent.get("permissions");
        PermissionSettings permissions =
                own == null ? PermissionSettings.NONE : PermissionsReader.read(own, servers, false, reading);
        if (own != null && permissions.mode() != null) {
            reading.warn(own, "has a mode, which is ignored here. Put it in a template for this agent.");
        }
        JsoncNode terminal = agent.get("terminal");
        if (terminal != null && remote) {
            reading.warn(terminal, "is ignored, because the agent has a url. Remove one of the two.");
        }
        return new AgentSettings(
                name,
                argv,
                cwd,
                protocol(agent.get("protocol")),
                env,
                options(agent),
                permissions.reviewer().under(reviewer),
                permissions.rules(),
                remote && address != null && refusal == null ? new AgentSettings.RemoteAddress(address, headers) : null,
                agent.flag("local_workspace", !remote),
                terminal == null ? null : TerminalReader.read(terminal, reading),
                refusal);
    }

    static boolean isRemote(String type, boolean hasCommand, boolean hasUrl) {
        return REMOTE.contains(type) || (hasUrl && !hasCommand && type.matches("(custom)?"));
    }

    /** A bad address is refused on use, so that it costs the other agents nothing. */
    private static @Nullable String faultOf(@Nullable String url, JsoncNode node, Section agent) {
        if (url == null) {
            return node.location().message("has no url, which its type needs. Add one.");
        }
        try {
            RemoteAgent.at(url);
            return null;
        } catch (IllegalArgumentException e) {
            return requireNonNull(agent.get("url")).location().message("cannot be used. " + e.getMessage());
        }
    }

    private static int protocol(@Nullable JsoncNode protocol) {
        if (protocol == null) {
            return 1;
        }
        Json json = protocol.json();
        return switch (json.string(String.valueOf(json.integer())).strip().toLowerCase(Locale.ROOT)) {
            case "", "1", "v1" -> 1;
            case "2", "v2" -> 2;
            default -> throw protocol.location().mistake("must be 1 or 2.");
        };
    }

    private static Map<String, String> options(Section agent) {
        Map<String, String> options = TemplateReader.options(
                agent.text("default_model"), agent.text("default_mode"), agent.text("default_effort"));
        for (Map.Entry<String, JsoncNode> option :
                ReadContext.named(agent.all("default_config_options")).entrySet()) {
            // Zed writes both, and goes by this one for an agent that has config options.
            options.put(option.getKey(), option.getValue().word());
        }
        return Collections.unmodifiableMap(options);
    }
}
