package dev.reins.store.settings;

import static dev.reins.store.settings.Field.Type.AGENT;
import static dev.reins.store.settings.Field.Type.ARGUMENTS;
import static dev.reins.store.settings.Field.Type.CHOICE;
import static dev.reins.store.settings.Field.Type.ENABLED;
import static dev.reins.store.settings.Field.Type.FLAG;
import static dev.reins.store.settings.Field.Type.FOLDERS;
import static dev.reins.store.settings.Field.Type.NUMBER;
import static dev.reins.store.settings.Field.Type.OBJECT;
import static dev.reins.store.settings.Field.Type.RULES;
import static dev.reins.store.settings.Field.Type.SERVER;
import static dev.reins.store.settings.Field.Type.TEMPLATE;
import static dev.reins.store.settings.Field.Type.TEXT;
import static dev.reins.store.settings.Field.Type.TRANSPORT;
import static dev.reins.store.settings.Field.Type.URL;
import static dev.reins.store.settings.Field.Type.VARIABLES;

import dev.reins.store.input.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of entry that can be edited, with their fields in the order in which changes are made. */
enum Form {
    GENERAL(Shape.TOP, "settings"),
    AGENTS(Shape.AGENT, "agent"),
    SERVERS(Shape.MCP_SERVER, "MCP server"),
    TEMPLATES(Shape.TEMPLATE, "template"),
    HOOKS(Shape.HOOK, "hook");

    final Shape shape;
    final String noun;

    Form(Shape shape, String noun) {
        this.shape = shape;
        this.noun = noun;
    }

    static Form of(String id) {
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
    boolean isNamedBy(Field.Type type) {
        return switch (this) {
            case GENERAL, HOOKS -> false;
            case AGENTS -> type == AGENT;
            case SERVERS -> type == SERVER || type == Field.Type.SERVERS;
            case TEMPLATES -> type == TEMPLATE;
        };
    }

    List<Field> fields() {
        return switch (this) {
            case GENERAL ->
                join(
                        List.of(
                                new Field(AGENT, "default_agent"),
                                new Field(TEMPLATE, "default_template"),
                                new Field(FOLDERS, "additional_directories", "session.additional_directories"),
                                new Field(FLAG, "serve.read_files", "client_providers.filesystem.read_text_file"),
                                new Field(FLAG, "serve.write_files", "client_providers.filesystem.write_text_file"),
                                new Field(FLAG, "serve.terminals", "client_providers.terminal.enabled"),
                                new Field(CHOICE, "snapshots.mode"),
                                new Field(NUMBER, "snapshots.max_file_mb"),
                                new Field(NUMBER, "storage.max_size_gb"),
                                new Field(NUMBER, "storage.retention_days")),
                        permissions("permissions", "client_providers.permissions"),
                        helper());
            case AGENTS ->
                join(
                        reached(),
                        List.of(
                                new Field(TEXT, "cwd"),
                                new Field(TEXT, "terminal"),
                                new Field(NUMBER, "protocol"),
                                new Field(FLAG, "local_workspace"),
                                new Field(TEXT, "default_model"),
                                new Field(TEXT, "default_mode"),
                                new Field(TEXT, "default_effort"),
                                new Field(RULES, "permissions.rules")),
                        reviewer("review_agent", "permissions.review_agent"));
            case SERVERS -> join(reached(), List.of(new Field(ENABLED, "enabled")), List.of());
            case HOOKS ->
                List.of(
                        new Field(TEXT, "command"),
                        new Field(ARGUMENTS, "args"),
                        new Field(VARIABLES, "env"),
                        new Field(NUMBER, "timeout_ms"));
            case TEMPLATES ->
                join(
                        List.of(
                                new Field(TEXT, "name"),
                                new Field(TEXT, "description"),
                                new Field(NUMBER, "version"),
                                new Field(AGENT, "agent"),
                                new Field(TEXT, "model"),
                                new Field(TEXT, "mode"),
                                new Field(TEXT, "effort"),
                                new Field(Field.Type.SERVERS, "mcp_servers"),
                                new Field(FOLDERS, "additional_directories"),
                                new Field(OBJECT, "permissions"),
                                new Field(OBJECT, "assistant_agent")),
                        permissions("permissions"),
                        helper());
        };
    }

    private static List<Field> reached() {
        return List.of(
                new Field(TRANSPORT, "type"),
                new Field(TEXT, "command"),
                new Field(ARGUMENTS, "args"),
                new Field(URL, "url"),
                new Field(VARIABLES, "env"),
                new Field(VARIABLES, "headers"));
    }

    private static List<Field> permissions(String... homes) {
        return join(
                List.of(new Field(CHOICE, under(homes, "mode"))),
                List.of(new Field(RULES, under(homes, "rules"))),
                reviewer(under(homes, "review_agent")));
    }

    private static List<Field> reviewer(String... homes) {
        return List.of(
                new Field(FLAG, under(homes, "enabled")),
                new Field(AGENT, under(homes, "agent")),
                new Field(SERVER, under(homes, "mcp_server_name")),
                new Field(OBJECT, under(homes, "mcp_server")),
                new Field(TEXT, under(homes, "tool_name")),
                new Field(TEXT, under(homes, "model")),
                new Field(NUMBER, under(homes, "timeout_ms")));
    }

    private static List<Field> helper() {
        return List.of(
                new Field(FLAG, "assistant_agent.enabled"),
                new Field(AGENT, "assistant_agent.agent"),
                new Field(TEXT, "assistant_agent.model"),
                new Field(FLAG, "assistant_agent.generate_session_titles"),
                new Field(FLAG, "assistant_agent.summarize_turns"),
                new Field(FLAG, "assistant_agent.collapse_execution_process"),
                new Field(NUMBER, "assistant_agent.fallback_title_characters"),
                new Field(NUMBER, "assistant_agent.timeout_ms"));
    }

    private static String[] under(String[] homes, String key) {
        return Arrays.stream(homes).map(home -> home + "." + key).toArray(String[]::new);
    }

    private static List<Field> join(List<Field> first, List<Field> second, List<Field> third) {
        return Stream.of(first, second, third).flatMap(List::stream).toList();
    }
}
