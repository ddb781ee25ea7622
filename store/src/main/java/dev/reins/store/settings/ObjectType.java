package dev.reins.store.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The keys of each kind of object in the file. An entry is one setting: our spelling, then those of other clients. Each
 * may also be written in camelCase. {@code config.schema.json} has a definition for each shape, and a test compares them.
 */
enum ObjectType {
    TOP(
            "$schema",
            "version",
            "agents agent_servers",
            "default_agent default_agent_server",
            "registry_url",
            "mcp_servers context_servers servers",
            "mcp",
            "inputs",
            "additional_directories",
            "serve",
            "permissions",
            "assistant_agent",
            "snapshots",
            "storage",
            "templates session_templates",
            "default_template default_session_template",
            "session",
            "client_providers",
            "hooks"),
    AGENT(
            "type",
            "command",
            "args",
            "env",
            "env_refs",
            "cwd working_directory",
            "protocol",
            "default_model",
            "default_mode",
            "default_effort",
            "default_config_options",
            "url",
            "headers",
            "header_refs",
            "local_workspace",
            "terminal",
            "review_agent",
            "permissions",
            "persistence_id",
            "persistence_aliases",
            "favorite_models",
            "favorite_config_option_values",
            "ignore_system_version"),
    TERMINAL_PROFILE("prompt", "questions", "multiline", "quiet_ms"),
    TERMINAL_QUESTION("pattern", "yes", "no", "kind"),
    TERMINAL_BLOCK("start", "end"),
    MCP_SERVER(
            "name",
            "type",
            "command",
            "args",
            "env",
            "env_refs",
            "env_file",
            "cwd",
            "url server_url http_url",
            "headers",
            "header_refs",
            "disabled",
            "enabled",
            "description",
            "id server_id",
            "source",
            "settings",
            "remote",
            "timeout",
            "oauth",
            "dev",
            "gallery",
            "version",
            "sandbox",
            "sandbox_enabled",
            "_meta"),
    MCP_COMMAND("path", "args", "env"),
    MCP("servers", "inputs"),
    PAIR("name", "value", "_meta"),
    TEMPLATE(
            "name",
            "version",
            "description",
            "agent agent_server",
            "mcp_servers",
            "additional_directories",
            "permissions",
            "assistant_agent",
            "model",
            "mode",
            "effort reasoning_effort"),
    PERMISSIONS("mode", "allow", "ask", "deny", "trust_rules rules", "review_agent approval_agent"),
    RULE("kind", "tool", "path", "command", "project"),
    TRUST_RULE("tool_name", "tool_kind", "decision"),
    REVIEWER(
            "enabled",
            "agent agent_server_name agent_server",
            "mcp_server_name",
            "mcp_server",
            "tool_name",
            "model",
            "timeout_ms"),
    HELPER(
            "enabled",
            "agent agent_name agent_server_name agent_server",
            "model",
            "generate_session_titles",
            "summarize_turns",
            "collapse_execution_process",
            "fallback_title_characters",
            "timeout_ms"),
    SNAPSHOTS("mode", "max_file_mb"),
    HOOKS("turn_ended", "needs_user"),
    HOOK("command", "args", "env", "timeout_ms"),
    SERVE("read_files", "write_files", "terminals"),
    STORAGE("max_size_gb", "retention_days"),
    SESSION("mcp_servers", "additional_directories"),
    PROVIDERS("filesystem fs", "terminal", "permissions"),
    FILESYSTEM("read_text_file", "write_text_file", "allow_read_outside_workspace"),
    TERMINAL("enabled");

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<String> entries;

    ObjectType(String... entries) {
        this.entries = List.of(entries);
    }

    /** Our spelling by every accepted one, ours first. */
    Map<String, String> spellings() {
        Map<String, String> spellings = new LinkedHashMap<>();
        for (String entry : entries) {
            String[] words = entry.split(" ", -1);
            for (String word : words) {
                spellings.put(word, words[0]);
                spellings.put(camelCase(word), words[0]);
            }
        }
        return spellings;
    }

    /** The shape of the object under one of our keys. */
    static ObjectType under(String key) {
        return switch (key) {
            case "client_providers" -> PROVIDERS;
            case "command" -> MCP_COMMAND;
            case "review_agent" -> REVIEWER;
            case "assistant_agent" -> HELPER;
            default -> valueOf(key.toUpperCase(Locale.ROOT));
        };
    }

    private static String camelCase(String key) {
        StringBuilder camel = new StringBuilder(key);
        for (int at = camel.indexOf("_", 1); at > 0; at = camel.indexOf("_", at)) {
            camel.deleteCharAt(at).setCharAt(at, Character.toUpperCase(camel.charAt(at)));
        }
        return camel.toString();
    }
}
