package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;

/**
 * One thing that a form can set.
 *
 * @param id its route from the form's entry, in canonical names
 */
record SettingsField(String id) {
    enum FieldType {
        TEXT,
        /** One of a few words, in any case. */
        CHOICE,
        NUMBER,
        FLAG,
        /** Whether an object is there. Other fields set what is in it. */
        OBJECT,
        SERVER_NAMES,
        ARGUMENTS,
        TEXT_LIST,
        RULES,
        VARIABLES,
        URL,
        /** How an agent or a server is reached. */
        TRANSPORT,
        /** Whether a server is in use. */
        ENABLED
    }

    /** A key has the same type in every form. */
    FieldType type() {
        return switch (key()) {
            case "mode" -> id.equals("mode") ? FieldType.TEXT : FieldType.CHOICE;
            case "enabled" -> id.equals("enabled") ? FieldType.ENABLED : FieldType.FLAG;
            case "read_files", "write_files", "terminals", "local_workspace" -> FieldType.FLAG;
            case "generate_session_titles", "summarize_turns", "collapse_execution_process" -> FieldType.FLAG;
            case "max_file_mb", "max_untracked_mb", "max_size_gb", "retention_days", "timeout_ms" -> FieldType.NUMBER;
            case "protocol", "version", "fallback_title_characters" -> FieldType.NUMBER;
            case "permissions", "assistant_agent", "mcp_server" -> FieldType.OBJECT;
            case "mcp_servers" -> FieldType.SERVER_NAMES;
            case "args" -> FieldType.ARGUMENTS;
            case "additional_directories", "read", "write", "hosts" -> FieldType.TEXT_LIST;
            case "rules" -> FieldType.RULES;
            case "env", "headers" -> FieldType.VARIABLES;
            case "url" -> FieldType.URL;
            case "type" -> FieldType.TRANSPORT;
            default -> FieldType.TEXT;
        };
    }

    /** Whether it holds the names of a form's entries. */
    boolean refersTo(SettingsForm form) {
        return switch (key()) {
            case "agent", "default_agent" -> form == SettingsForm.AGENTS;
            case "mcp_servers", "mcp_server_name" -> form == SettingsForm.SERVERS;
            case "default_template" -> form == SettingsForm.TEMPLATES;
            default -> false;
        };
    }

    private String key() {
        return id.substring(id.lastIndexOf('.') + 1);
    }

    /** A value as the text of an input; empty if there is none. */
    static String text(Json value) {
        return value.string(value.hasValue() ? value.toString() : "").strip();
    }
}
