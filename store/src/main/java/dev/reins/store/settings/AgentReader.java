package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.input.Spelling;
import dev.reins.store.secrets.SettingText;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one agent. */
final class AgentReader {
    /** Before Zed had types, these needed no command. */
    private static final List<String> BUILT_INTO_ZED = List.of("claude", "codex", "gemini");

    private AgentReader() {}

    static AgentSettings read(SettingNode agent, ReadContext context) {
        String name = agent.name();
        String type = requireNonNullElse(agent.text("type"), "").toLowerCase(Locale.ROOT);
        SettingNode url = agent.filled("url");
        SettingNode folder = agent.filled("cwd");
        Path cwd = folder == null ? null : ReadContext.resolve(context.folder(), context.path(folder));
        String transport = TransportNames.ofAgent(type, agent.get("command") != null, url != null);
        boolean remote = transport.equals("url");
        SettingText address = url == null ? null : context.value(url.nonBlank(), url, false);
        List<String> argv = List.of();
        String refusal = null;
        if (remote) {
            refusal = address == null
                    ? agent.location().message("has no url, which its type needs. Add one.")
                    : faultOf(address);
        } else if (transport.equals("command")) {
            argv = context.argv(agent, cwd != null ? cwd : context.folder());
        } else if (!transport.equals("catalogue")) {
            refusal = agent.location()
                    .message("has the type " + type + ", which Reins cannot run. "
                            + Spelling.hint(type, TransportNames.LOCAL_AGENT)
                            + "Choose another agent, or give this one a command or a url, and no type.");
        } else if (type.isEmpty() ? !BUILT_INTO_ZED.contains(name) : type.equals("custom") || type.equals("stdio")) {
            throw agent.mistake("has no command. Add one, or \"type\": \"registry\" to add to the agent of this name"
                    + " in `reins agents`.");
        } else if (!agent.items("args").isEmpty()) {
            context.warn(agent.required("args"), "is ignored, because the agent has no command. Add the command.");
        }
        VariableSettings env = VariableSettings.read(name, agent, "env", context);
        VariableSettings headers = VariableSettings.read(name, agent, "headers", context);
        ReviewerSettings reviewer = ReviewerSettings.USUAL;
        for (SettingNode each : agent.all("review_agent").reversed()) {
            reviewer = reviewer.under(SideAgentReader.reviewer(each, false, context));
        }
        PermissionSettings permissions = PermissionsReader.read(agent.object("permissions"), false, context);
        if (permissions.mode() != null) {
            context.warn(
                    agent.required("permissions"),
                    "has a mode, which is ignored here. Put it in a template for this agent.");
        }
        SettingNode terminal = agent.get("terminal");
        if (terminal != null && remote) {
            context.warn(terminal, "is ignored, because the agent has a url. Remove one of the two.");
        }
        Map<String, String> options = TemplateReader.options(agent, "default_");
        for (SettingNode option : agent.named("default_config_options").values()) {
            // Zed writes both, and goes by this one for an agent that has config options.
            options.put(option.name(), option.scalarText());
        }
        return new AgentSettings(
                name,
                argv,
                cwd,
                protocol(agent.get("protocol")),
                env,
                Collections.unmodifiableMap(options),
                reviewer,
                permissions.rules(),
                remote && address != null && refusal == null ? new AgentSettings.RemoteAddress(address, headers) : null,
                agent.flag("local_workspace", !remote),
                terminal == null ? null : TerminalReader.read(terminal),
                refusal);
    }

    /** A bad address is refused on use, so that it costs the other agents nothing. */
    private static @Nullable String faultOf(SettingText address) {
        try {
            RemoteAgent.at(address.outline());
            return null;
        } catch (IllegalArgumentException e) {
            return address.location().message("cannot be used. " + e.getMessage());
        }
    }

    private static int protocol(@Nullable SettingNode protocol) {
        if (protocol == null) {
            return 1;
        }
        Json json = protocol.json();
        return switch (json.string(String.valueOf(json.integer())).strip().toLowerCase(Locale.ROOT)) {
            case "", "1", "v1" -> 1;
            case "2", "v2" -> 2;
            default -> throw protocol.mistake("must be 1 or 2.");
        };
    }
}
