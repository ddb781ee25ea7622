package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code review_agent}. With neither an agent nor a server, the session's own agent reviews.
 *
 * @param agent may name an agent of the catalogue, and so is not checked
 * @param namedTool null for the usual one
 * @param namedTimeout null for the usual one
 */
public record ReviewerSettings(
        boolean enabled,
        @Nullable String agent,
        @Nullable McpSettings server,
        @Nullable String namedTool,
        @Nullable String model,
        @Nullable Duration namedTimeout) {

    /** What holds where the settings say nothing. */
    public static final ReviewerSettings USUAL = new ReviewerSettings(true, null, null, null, null, null);

    /** The server's tool that judges. */
    public String tool() {
        return namedTool != null ? namedTool : "review_permission";
    }

    /** How long a verdict may take, once the reviewer is ready. An agent has a model to ask first. */
    public Duration timeout() {
        return namedTimeout != null ? namedTimeout : Duration.ofSeconds(server != null ? 10 : 30);
    }

    /** Whether it says who reviews. */
    public boolean hasTarget() {
        return agent != null || server != null;
    }

    /** With what one agent's entry says: another reviewer, or only other details for this one. Off in either is off. */
    public ReviewerSettings under(ReviewerSettings own) {
        ReviewerSettings base = own.hasTarget() ? own : this;
        String tool = own.namedTool != null ? own.namedTool : base.namedTool;
        String chosenModel = own.model != null ? own.model : base.model;
        Duration timeout = own.namedTimeout != null ? own.namedTimeout : base.namedTimeout;
        return new ReviewerSettings(enabled && own.enabled, base.agent, base.server, tool, chosenModel, timeout);
    }

    static ReviewerSettings read(SettingNode reviewer, boolean inTemplate, ReadContext context) {
        if (!reviewer.json().isBoolean() && !reviewer.json().isObject()) {
            throw reviewer.expected("true, false or an object, in { }");
        }
        String agent = reviewer.text("agent");
        List<McpSettings> servers = new ArrayList<>();
        SettingNode serverName = reviewer.filled("mcp_server_name");
        if (serverName != null) {
            servers.add(context.server(serverName));
        }
        SettingNode inline = reviewer.get("mcp_server");
        if (inline != null && inTemplate) {
            throw inline.mistake("cannot stand in a template. Move the server to the top-level mcp_servers, and name it"
                    + " with mcp_server_name.");
        } else if (inline != null) {
            servers.add(McpReader.read(requireNonNullElse(inline.text("name"), "reviewer"), inline, context));
        }
        if (servers.size() + (agent == null ? 0 : 1) > 1) {
            throw reviewer.mistake("names more than one reviewer. Keep one of agent, mcp_server_name and mcp_server.");
        }
        boolean enabled = reviewer.flag("enabled", true);
        McpSettings server = servers.isEmpty() ? null : servers.getFirst();
        String tool = reviewer.text("tool_name");
        return new ReviewerSettings(
                enabled, agent, server, tool, reviewer.text("model"), ReadContext.timeout(reviewer));
    }
}
