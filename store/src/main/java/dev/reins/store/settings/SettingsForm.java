package dev.reins.store.settings;

import static dev.reins.store.settings.FormField.FieldType.AGENT;
import static dev.reins.store.settings.FormField.FieldType.ARGUMENTS;
import static dev.reins.store.settings.FormField.FieldType.CHOICE;
import static dev.reins.store.settings.FormField.FieldType.ENABLED;
import static dev.reins.store.settings.FormField.FieldType.FLAG;
import static dev.reins.store.settings.FormField.FieldType.FOLDERS;
import static dev.reins.store.settings.FormField.FieldType.NUMBER;
import static dev.reins.store.settings.FormField.FieldType.OBJECT;
import static dev.reins.store.settings.FormField.FieldType.RULES;
import static dev.reins.store.settings.FormField.FieldType.SERVER;
import static dev.reins.store.settings.FormField.FieldType.TEMPLATE;
import static dev.reins.store.settings.FormField.FieldType.TEXT;
import static dev.reins.store.settings.FormField.FieldType.TRANSPORT;
import static dev.reins.store.settings.FormField.FieldType.URL;
import static dev.reins.store.settings.FormField.FieldType.VARIABLES;

import dev.reins.store.input.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of entry that can be edited, with their fields in the order in which changes are made. */
enum SettingsForm {
    GENERAL(ObjectType.TOP, "settings"),
    AGENTS(ObjectType.AGENT, "agent"),
    SERVERS(ObjectType.MCP_SERVER, "MCP server"),
    TEMPLATES(ObjectType.TEMPLATE, "template"),
    HOOKS(ObjectType.HOOK, "hook");

    final ObjectType shape;
    final String noun;

    SettingsForm(ObjectType shape, String noun) {
        this.shape = shape;
        this.noun = noun;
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

    /** The routes to the collections that hold its entries. */
    List<String> collections() {
        return this == SERVERS ? List.of("mcp_servers", "session.mcp_servers", "mcp.servers") : List.of(id());
    }

    /** Whether a field of this type holds the names of such entries. */
    boolean isNamedBy(FormField.FieldType type) {
        return switch (this) {
            case GENERAL, HOOKS -> false;
            case AGENTS -> type == AGENT;
            case SERVERS -> type == SERVER || type == FormField.FieldType.SERVERS;
            case TEMPLATES -> type == TEMPLATE;
        };
    }

    List<FormField> fields() {
        return switch (this) {
            case GENERAL ->
                join(
                        List.of(
                                new FormField(AGENT, "default_agent"),
                                new FormField(TEMPLATE, "default_template"),
                                new FormField(FOLDERS, "additional_directories", "session.additional_directories"),
                                new FormField(FLAG, "serve.read_files", "client_providers.filesystem.read_text_file"),
                                new FormField(FLAG, "serve.write_files", "client_providers.filesystem.write_text_file"),
                                new FormField(FLAG, "serve.terminals", "client_providers.terminal.enabled"),
                                new FormField(CHOICE, "snapshots.mode"),
                                new FormField(NUMBER, "snapshots.max_file_mb"),
                                new FormField(NUMBER, "storage.max_size_gb"),
                                new FormField(NUMBER, "storage.retention_days")),
                        permissions("permissions", "client_providers.permissions"),
                        helper());
            case AGENTS ->
                join(
                        reached(),
                        List.of(
                                new FormField(TEXT, "cwd"),
                                new FormField(TEXT, "terminal"),
                                new FormField(NUMBER, "protocol"),
                                new FormField(FLAG, "local_workspace"),
                                new FormField(TEXT, "default_model"),
                                new FormField(TEXT, "default_mode"),
                                new FormField(TEXT, "default_effort"),
                                new FormField(RULES, "permissions.rules")),
                        reviewer("review_agent", "permissions.review_agent"));
            case SERVERS -> join(reached(), List.of(new FormField(ENABLED, "enabled")), List.of());
            case HOOKS ->
                List.of(
                        new FormField(TEXT, "command"),
                        new FormField(ARGUMENTS, "args"),
                        new FormField(VARIABLES, "env"),
                        new FormField(NUMBER, "timeout_ms"));
            case TEMPLATES ->
                join(
                        List.of(
                                new FormField(TEXT, "name"),
                                new FormField(TEXT, "description"),
                                new FormField(NUMBER, "version"),
                                new FormField(AGENT, "agent"),
                                new FormField(TEXT, "model"),
                                new FormField(TEXT, "mode"),
                                new FormField(TEXT, "effort"),
                                new FormField(FormField.FieldType.SERVERS, "mcp_servers"),
                                new FormField(FOLDERS, "additional_directories"),
                                new FormField(OBJECT, "permissions"),
                                new FormField(OBJECT, "assistant_agent")),
                        permissions("permissions"),
                        helper());
        };
    }

    private static List<FormField> reached() {
        return List.of(
                new FormField(TRANSPORT, "type"),
                new FormField(TEXT, "command"),
                new FormField(ARGUMENTS, "args"),
                new FormField(URL, "url"),
                new FormField(VARIABLES, "env"),
                new FormField(VARIABLES, "headers"));
    }

    private static List<FormField> permissions(String... homes) {
        return join(
                List.of(new FormField(CHOICE, under(homes, "mode"))),
                List.of(new FormField(RULES, under(homes, "rules"))),
                reviewer(under(homes, "review_agent")));
    }

    private static List<FormField> reviewer(String... homes) {
        return List.of(
                new FormField(FLAG, under(homes, "enabled")),
                new FormField(AGENT, under(homes, "agent")),
                new FormField(SERVER, under(homes, "mcp_server_name")),
                new FormField(OBJECT, under(homes, "mcp_server")),
                new FormField(TEXT, under(homes, "tool_name")),
                new FormField(TEXT, under(homes, "model")),
                new FormField(NUMBER, under(homes, "timeout_ms")));
    }

    private static List<FormField> helper() {
        return List.of(
                new FormField(FLAG, "assistant_agent.enabled"),
                new FormField(AGENT, "assistant_agent.agent"),
                new FormField(TEXT, "assistant_agent.model"),
                new FormField(FLAG, "assistant_agent.generate_session_titles"),
                new FormField(FLAG, "assistant_agent.summarize_turns"),
                new FormField(FLAG, "assistant_agent.collapse_execution_process"),
                new FormField(NUMBER, "assistant_agent.fallback_title_characters"),
                new FormField(NUMBER, "assistant_agent.timeout_ms"));
    }

    private static String[] under(String[] homes, String key) {
        return Arrays.stream(homes).map(home -> home + "." + key).toArray(String[]::new);
    }

    private static List<FormField> join(List<FormField> first, List<FormField> second, List<FormField> third) {
        return Stream.of(first, second, third).flatMap(List::stream).toList();
    }
}
