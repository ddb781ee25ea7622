package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.TerminalProfile;
import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.remote.RemoteUrl;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent of the user's own, or additions to the catalogue's agent of the same name.
 *
 * @param argv the command and its arguments; empty if the command is the catalogue's, or if there is a refusal
 * @param cwd where its process runs
 * @param options what to set in a new session, by {@link ConfigOption} category or else by id
 * @param reviewer what it changes of the general reviewer, for its own sessions
 * @param rules what it adds to the permission rules, for its own sessions
 * @param remote where it is, if it is reached at a URL
 * @param localWorkspace whether it works on this machine's files
 * @param terminal its profile, if the settings say that it speaks no ACP
 * @param refusal why Reins cannot run an agent of this type; null if it can
 */
public record AgentSettings(
        String name,
        List<String> argv,
        @Nullable Path cwd,
        int protocol,
        VariableSettings variables,
        Map<String, String> options,
        ReviewerSettings reviewer,
        List<SavedRule> rules,
        SandboxSettings sandbox,
        @Nullable RemoteAddress remote,
        boolean localWorkspace,
        @Nullable TerminalProfile terminal,
        @Nullable String refusal) {

    /** Before Zed had types, these needed no command. */
    private static final List<String> BUILT_INTO_ZED = List.of("claude", "codex", "gemini");

    /** A URL, and the headers to send there. */
    public record RemoteAddress(SettingText address, VariableSettings headers) {
        /** The URL with no secret looked up, which is enough to tell its host and its room. */
        public String url() {
            return address.outline();
        }

        /** A missing secret is a {@link UsageException}. */
        public RemoteAgent reach(RemoteOptions reach, Secrets secrets, ProcessEnvironment around) {
            Map<String, String> values = headers.resolve(secrets);
            secrets.masker().rememberSecretsAmong(values);
            return reach.urlFor(address.resolve(secrets), around.env()).withHeaders(values, around);
        }

        /** Without credentials and query. */
        @Override
        public String toString() {
            return RemoteUrl.forDisplay(url());
        }
    }

    /** The agent's variables, with their secrets looked up. A missing one, or a refusal, is a {@link UsageException}. */
    public Map<String, String> env(Secrets secrets) {
        if (refusal != null) {
            throw new UsageException(refusal);
        }
        Map<String, String> env = variables.resolve(secrets);
        secrets.masker().rememberSecretsAmong(env);
        return env;
    }

    /** The name alone, because an argument may be secret. */
    @Override
    public String toString() {
        return name;
    }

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
            String noUrl = "has no url, which its type needs. Add one.";
            refusal = address == null ? agent.location().message(noUrl) : faultOf(address);
        } else if (transport.equals("command")) {
            argv = context.argv(agent, cwd != null ? cwd : context.folder());
        } else if (!transport.equals("catalogue")) {
            String advice = Spelling.hint(type, TransportNames.LOCAL_AGENT)
                    + "Choose another agent, or give this one a command or a url, and no type.";
            refusal = agent.location().message("has the type " + type + ", which Reins cannot run. " + advice);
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
            reviewer = reviewer.under(ReviewerSettings.read(each, false, context));
        }
        PermissionSettings permissions = PermissionSettings.read(agent.object("permissions"), false, context);
        if (permissions.mode() != null) {
            String advice = "has a mode, which is ignored here. Put it in a template for this agent.";
            context.warn(agent.required("permissions"), advice);
        }
        SettingNode terminal = agent.get("terminal");
        if (terminal != null && remote) {
            context.warn(terminal, "is ignored, because the agent has a url. Remove one of the two.");
        }
        Map<String, String> options = Template.readOptions(agent, "default_");
        for (SettingNode option : agent.named("default_config_options").values()) {
            // Zed writes both, and goes by this one for an agent that has config options.
            options.put(option.name(), option.scalarText());
        }
        int protocol = readProtocol(agent.get("protocol"));
        options = Collections.unmodifiableMap(options);
        List<SavedRule> rules = permissions.rules();
        RemoteAddress endpoint =
                remote && address != null && refusal == null ? new RemoteAddress(address, headers) : null;
        boolean local = agent.flag("local_workspace", !remote);
        TerminalProfile profile = terminal == null ? null : TerminalReader.read(terminal);
        return new AgentSettings(
                name,
                argv,
                cwd,
                protocol,
                env,
                options,
                reviewer,
                rules,
                SandboxSettings.read(agent, context),
                endpoint,
                local,
                profile,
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

    private static int readProtocol(@Nullable SettingNode protocol) {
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
