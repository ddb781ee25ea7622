package dev.reins.store.settings.editor;

import dev.reins.client.conventions.Words;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.ObjectType;
import java.util.List;
import java.util.stream.Collectors;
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
        return Stream.of(values())
                .filter(form -> form.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no such form. Reload the page."));
    }

    String id() {
        return Words.of(this);
    }

    List<SettingsField> fields() {
        String transport = "type command args url env headers";
        String shared = "permissions.mode permissions.rules sandbox.enabled sandbox.hosts sandbox.read sandbox.write "
                + all("permissions.review_agent.", ObjectType.REVIEWER) + all("assistant_agent.", ObjectType.HELPER);
        String ids = switch (this) {
            case GENERAL ->
                "default_agent default_template additional_directories " + all("serve.", ObjectType.SERVE)
                        + all("snapshots.", ObjectType.SNAPSHOTS) + all("storage.", ObjectType.STORAGE) + shared;
            case AGENTS ->
                transport + " cwd terminal protocol local_workspace default_model default_mode default_effort"
                        + " permissions.rules " + all("review_agent.", ObjectType.REVIEWER);
            case SERVERS -> transport + " enabled";
            case HOOKS -> "command args env timeout_ms";
            case TEMPLATES -> all("", ObjectType.TEMPLATE).replace("sandbox ", "") + shared;
        };
        return Stream.of(ids.split(" ")).map(SettingsField::new).toList();
    }

    /** The id of each setting of an object, with a space after it. */
    private static String all(String prefix, ObjectType type) {
        return type.settingNames().stream().map(name -> prefix + name + " ").collect(Collectors.joining());
    }
}
