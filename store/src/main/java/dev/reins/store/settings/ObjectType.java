package dev.reins.store.settings;

import static dev.reins.store.settings.SettingKey.ValueLayout.LIST;
import static dev.reins.store.settings.SettingKey.ValueLayout.MAP;
import static dev.reins.store.settings.SettingKey.ValueLayout.MAP_OR_LIST;
import static dev.reins.store.settings.SettingKey.ValueLayout.SECRET_NAMES;
import static dev.reins.store.settings.SettingKey.ValueLayout.SINGLE_OR_LIST;
import static dev.reins.store.settings.SettingKey.ValueLayout.SINGLE_OR_WRAPPER;
import static dev.reins.store.settings.SettingKey.ValueLayout.TRUST_RULES;
import static dev.reins.store.settings.SettingKey.ValueLayout.VARIABLES;
import static dev.reins.store.settings.SettingKey.ValueLayout.WRAPPER;
import static dev.reins.store.settings.SettingKey.key;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of spellings: the keys of each kind of object in the settings file, with other clients' names for them. It is
 * read from the bottom, where {@link #TOP} is. {@link SettingsTreeBuilder} applies it.
 *
 * <p>A row's first string lists the keys that have a plain value, with {@code |} between the spellings of one. Some are only
 * accepted, and nothing reads them. {@code config.schema.json} has a definition for each row, and a test compares the two.
 */
@SuppressWarnings("ImmutableEnumChecker") // The collections are filled in the constructor, and never changed.
public enum ObjectType {
    PAIR("name value _meta"),
    MCP_COMMAND("", key("path").as("command"), key("args", LIST), key("env", VARIABLES)),
    MCP_SERVER(
            "name type env_file cwd url|server_url|http_url disabled enabled description id|server_id source settings"
                    + " remote timeout oauth dev gallery version sandbox sandbox_enabled _meta",
            key("command", SINGLE_OR_WRAPPER, MCP_COMMAND),
            key("args", LIST),
            key("env", VARIABLES),
            key("env_refs", SECRET_NAMES).as("env"),
            key("headers", VARIABLES),
            key("header_refs", SECRET_NAMES).as("headers")),
    REVIEWER(
            "enabled agent|agent_server_name|agent_server mcp_server_name tool_name model timeout_ms",
            key("mcp_server", MCP_SERVER)),
    HELPER("enabled agent|agent_name|agent_server_name|agent_server model generate_session_titles summarize_turns"
            + " collapse_execution_process fallback_title_characters timeout_ms"),
    RULE("kind tool path command project"),
    TRUST_RULE("decision", key("tool_name").as("tool"), key("tool_kind").as("kind")),
    PERMISSIONS(
            "mode",
            key("allow", LIST, RULE),
            key("ask", LIST, RULE),
            key("deny", LIST, RULE),
            key("trust_rules|rules", TRUST_RULES, TRUST_RULE),
            key("review_agent|approval_agent", REVIEWER)),
    SANDBOX("enabled", key("read", LIST), key("write", LIST), key("hosts", LIST), key("env", LIST), key("ports", LIST)),
    TERMINAL_QUESTION("pattern yes no kind"),
    TERMINAL_BLOCK("start end"),
    TERMINAL_PROFILE("prompt quiet_ms", key("questions", LIST, TERMINAL_QUESTION), key("multiline", TERMINAL_BLOCK)),
    AGENT(
            "type command cwd|working_directory protocol default_model default_mode default_effort url local_workspace"
                    + " persistence_id persistence_aliases favorite_models favorite_config_option_values"
                    + " ignore_system_version",
            key("args", LIST),
            key("env", VARIABLES),
            key("env_refs", SECRET_NAMES).as("env"),
            key("headers", VARIABLES),
            key("header_refs", SECRET_NAMES).as("headers"),
            key("default_config_options", MAP),
            key("terminal", TERMINAL_PROFILE),
            key("review_agent", REVIEWER),
            key("permissions", PERMISSIONS),
            key("sandbox", SANDBOX)),
    TEMPLATE(
            "name version description agent|agent_server model mode effort|reasoning_effort",
            key("mcp_servers", LIST),
            key("additional_directories", LIST),
            key("permissions", PERMISSIONS),
            key("sandbox", SANDBOX),
            key("assistant_agent", HELPER)),
    HOOK("command timeout_ms", key("args", LIST), key("env", VARIABLES)),
    HOOKS("", key("turn_ended", SINGLE_OR_LIST, HOOK), key("needs_user", SINGLE_OR_LIST, HOOK)),
    SNAPSHOTS("mode max_file_mb max_untracked_mb"),
    WORKTREE_PROJECT("setup timeout_ms"),
    WORKTREES("setup timeout_ms", key("projects", MAP, WORKTREE_PROJECT)),
    STORAGE("max_size_gb retention_days"),
    SERVE("read_files write_files terminals"),
    FILESYSTEM(
            "allow_read_outside_workspace",
            key("read_text_file").as("read_files"),
            key("write_text_file").as("write_files")),
    TERMINAL("", key("enabled").as("terminals")),
    PROVIDERS(
            "",
            key("filesystem|fs", FILESYSTEM).as("serve"),
            key("terminal", TERMINAL).as("serve"),
            key("permissions", PERMISSIONS)),
    SESSION("", key("mcp_servers", MAP_OR_LIST, MCP_SERVER), key("additional_directories", LIST)),
    MCP("", key("servers", MAP_OR_LIST, MCP_SERVER).as("mcp_servers"), key("inputs", LIST)),
    TOP(
            "$schema version default_agent|default_agent_server registry_url default_template|default_session_template",
            key("agents|agent_servers", MAP, AGENT),
            key("mcp_servers|context_servers|servers", MAP_OR_LIST, MCP_SERVER),
            key("inputs", LIST),
            key("additional_directories", LIST),
            key("serve", SERVE),
            key("permissions", PERMISSIONS),
            key("sandbox", SANDBOX),
            key("assistant_agent", HELPER),
            key("snapshots", SNAPSHOTS),
            key("storage", STORAGE),
            key("templates|session_templates", MAP, TEMPLATE),
            key("hooks", HOOKS),
            key("worktrees", WORKTREES),
            key("session", WRAPPER, SESSION),
            key("mcp", WRAPPER, MCP),
            key("client_providers", WRAPPER, PROVIDERS));

    final List<SettingKey> keys = new ArrayList<>();

    ObjectType(String plainKeys, SettingKey... otherKeys) {
        for (String spellings : plainKeys.isEmpty() ? new String[0] : plainKeys.split(" ", -1)) {
            keys.add(key(spellings));
        }
        Collections.addAll(keys, otherKeys);
    }

    /** The canonical names of its settings. */
    public List<String> settingNames() {
        return keys.stream().map(key -> key.name()).toList();
    }

    /** The keys by every spelling that is accepted. */
    Map<String, SettingKey> keysBySpelling() {
        Map<String, SettingKey> bySpelling = new LinkedHashMap<>();
        for (SettingKey key : keys) {
            for (String spelling : key.spellings()) {
                bySpelling.put(spelling, key);
                bySpelling.put(camelCase(spelling), key);
            }
        }
        return bySpelling;
    }

    /** The key under which a setting is written; null if this object cannot hold it. */
    @Nullable
    SettingKey keyFor(String name) {
        return keys.stream().filter(key -> key.name().equals(name)).findFirst().orElse(null);
    }

    /** The setting whose value may stand in the place of the whole object, as in {@code "snapshots": "off"}. */
    @Nullable
    String shorthand() {
        return this == SNAPSHOTS ? "mode" : this == REVIEWER || this == SANDBOX ? "enabled" : null;
    }

    private static String camelCase(String key) {
        StringBuilder camel = new StringBuilder(key);
        for (int at = camel.indexOf("_", 1); at > 0; at = camel.indexOf("_", at)) {
            camel.deleteCharAt(at).setCharAt(at, Character.toUpperCase(camel.charAt(at)));
        }
        return camel.toString();
    }
}
