package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;

/** Reads the settings of the two agents that work beside a session: the reviewer and the helper. */
final class SideAgentReader {
    private SideAgentReader() {}

    static ReviewerSettings reviewer(SettingNode reviewer, boolean inTemplate, ReadContext context) {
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
        return new ReviewerSettings(
                reviewer.flag("enabled", true),
                agent,
                servers.isEmpty() ? null : servers.getFirst(),
                reviewer.text("tool_name"),
                reviewer.text("model"),
                ReadContext.timeout(reviewer));
    }

    static HelperSettings helper(SettingNode helper) {
        HelperSettings usual = HelperSettings.OFF;
        SettingNode length = helper.get("fallback_title_characters");
        return new HelperSettings(
                helper.flag("enabled", usual.enabled()),
                helper.text("agent"),
                helper.text("model"),
                helper.flag("generate_session_titles", usual.titles()),
                helper.flag("summarize_turns", usual.summaries()),
                helper.flag("collapse_execution_process", usual.folds()),
                length == null ? usual.fallbackTitleLength() : length.wholeNumber(8, 128),
                requireNonNullElse(ReadContext.timeout(helper), usual.timeout()));
    }
}
