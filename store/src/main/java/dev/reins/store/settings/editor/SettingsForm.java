package dev.reins.store.settings.editor;

import dev.reins.store.input.UsageException;
import dev.reins.store.settings.editor.SettingsField.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of entry that can be edited, with their fields in the order in which changes are made. */
enum SettingsForm {
    GENERAL("settings", ""),
    AGENTS("agent", "agents"),
    SERVERS("MCP server", "mcp_servers"),
    TEMPLATES("template", "templates"),
    HOOKS("hook", "hooks");

    final String noun;

    /** The route to the collection that holds its entries. */
    final String collection;

    SettingsForm(String noun, String collection) {
        this.noun = noun;
        this.collection = collection;
    }

    static SettingsForm of(String id) {
        return Arrays.stream(values())
                .filter(form -> form.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no such form. Reload the page."));
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a field of this type holds the names of such entries. */
    boolean isNamedBy(FieldType type) {
        return switch (this) {
            case GENERAL, HOOKS -> false;
            case AGENTS -> type == FieldType.AGENT_NAME;
            case SERVERS -> type == FieldType.SERVER_NAME || type == FieldType.SERVER_NAMES;
            case TEMPLATES -> type == FieldType.TEMPLATE_ID;
        };
    }

    List<SettingsField> fields() {
        FieldList fields = switch (this) {
            case GENERAL ->
                new FieldList()
                        .add(FieldType.AGENT_NAME, "default_agent")
                        .add(FieldType.TEMPLATE_ID, "default_template")
                        .add(FieldType.FOLDERS, "additional_directories")
                        .add(FieldType.FLAG, "serve.read_files", "serve.write_files", "serve.terminals")
                        .add(FieldType.CHOICE, "snapshots.mode")
                        .add(FieldType.NUMBER, "snapshots.max_file_mb", "storage.max_size_gb", "storage.retention_days")
                        .addPermissionsAndHelper();
            case AGENTS ->
                new FieldList()
                        .addTransport()
                        .add(FieldType.TEXT, "cwd", "terminal")
                        .add(FieldType.NUMBER, "protocol")
                        .add(FieldType.FLAG, "local_workspace")
                        .add(FieldType.TEXT, "default_model", "default_mode", "default_effort")
                        .add(FieldType.RULES, RuleField.ID)
                        .addReviewer("review_agent");
            case SERVERS -> new FieldList().addTransport().add(FieldType.ENABLED, "enabled");
            case HOOKS ->
                new FieldList()
                        .add(FieldType.TEXT, "command")
                        .add(FieldType.ARGUMENTS, "args")
                        .add(FieldType.VARIABLES, "env")
                        .add(FieldType.NUMBER, "timeout_ms");
            case TEMPLATES ->
                new FieldList()
                        .add(FieldType.TEXT, "name", "description")
                        .add(FieldType.NUMBER, "version")
                        .add(FieldType.AGENT_NAME, "agent")
                        .add(FieldType.TEXT, "model", "mode", "effort")
                        .add(FieldType.SERVER_NAMES, "mcp_servers")
                        .add(FieldType.FOLDERS, "additional_directories")
                        .add(FieldType.OBJECT, "permissions", "assistant_agent")
                        .addPermissionsAndHelper();
        };
        return fields.all;
    }

    private static final class FieldList {
        final List<SettingsField> all = new ArrayList<>();

        FieldList add(FieldType type, String... ids) {
            Stream.of(ids).forEach(id -> all.add(new SettingsField(type, id)));
            return this;
        }

        FieldList addTransport() {
            return add(FieldType.TRANSPORT, "type")
                    .add(FieldType.TEXT, "command")
                    .add(FieldType.ARGUMENTS, "args")
                    .add(FieldType.URL, "url")
                    .add(FieldType.VARIABLES, "env", "headers");
        }

        FieldList addReviewer(String route) {
            return add(FieldType.FLAG, route + ".enabled")
                    .add(FieldType.AGENT_NAME, route + ".agent")
                    .add(FieldType.SERVER_NAME, route + ".mcp_server_name")
                    .add(FieldType.OBJECT, route + ".mcp_server")
                    .add(FieldType.TEXT, route + ".tool_name", route + ".model")
                    .add(FieldType.NUMBER, route + ".timeout_ms");
        }

        FieldList addPermissionsAndHelper() {
            return add(FieldType.CHOICE, "permissions.mode")
                    .add(FieldType.RULES, RuleField.ID)
                    .addReviewer("permissions.review_agent")
                    .add(FieldType.FLAG, "assistant_agent.enabled")
                    .add(FieldType.AGENT_NAME, "assistant_agent.agent")
                    .add(FieldType.TEXT, "assistant_agent.model")
                    .add(FieldType.FLAG, "assistant_agent.generate_session_titles", "assistant_agent.summarize_turns")
                    .add(FieldType.FLAG, "assistant_agent.collapse_execution_process")
                    .add(FieldType.NUMBER, "assistant_agent.fallback_title_characters", "assistant_agent.timeout_ms");
        }
    }
}
