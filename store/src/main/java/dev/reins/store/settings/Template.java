package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.store.jsonc.JsoncDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for new sessions. {@link Settings#under} applies all but its options.
 *
 * @param fingerprint changes with any change to what the template does, even under the same version
 * @param options the agent's options to set, by {@link ConfigOption} category, in the order model, mode, effort
 * @param mcpServers the names of the servers to use; null for all
 * @param directories added to the general ones
 * @param permissions replaces the general ones but for their deny and ask rules, unless null
 * @param helper replaces the general {@code assistant_agent}, unless null
 */
public record Template(
        String id,
        String name,
        int version,
        String fingerprint,
        @Nullable String agent,
        Map<String, String> options,
        @Nullable String description,
        @Nullable List<String> mcpServers,
        List<Path> directories,
        @Nullable PermissionSettings permissions,
        @Nullable HelperSettings helper,
        SandboxSettings sandbox) {

    Template with(SavedRule rule) {
        PermissionSettings more = requireNonNull(permissions).with(List.of(rule));
        return new Template(
                id,
                name,
                version,
                fingerprint,
                agent,
                options,
                description,
                mcpServers,
                directories,
                more,
                helper,
                sandbox);
    }

    static Template read(SettingNode template, ReadContext context) {
        String agent = template.text("agent");
        Map<String, String> options = Collections.unmodifiableMap(readOptions(template, ""));
        List<String> servers = new ArrayList<>();
        for (SettingNode name : template.items("mcp_servers")) {
            servers.add(context.server(name).name());
        }
        List<String> chosen = template.get("mcp_servers") == null ? null : List.copyOf(servers);
        List<Path> directories = context.additionalDirectories(template);
        SettingNode permissions = template.get("permissions");
        SettingNode helper = template.get("assistant_agent");
        SettingNode sandbox = template.get("sandbox");
        SettingNode version = template.get("version");
        Set<String> folders = new TreeSet<>();
        for (Path directory : directories) {
            folders.add(directory.normalize().toString());
        }
        Json effect = Json.object("agent", agent, "options", options, "folders", folders)
                .with("servers", chosen == null ? null : new TreeSet<>(chosen))
                .with("permissions", permissions == null ? null : permissions.json())
                .with("helper", helper == null ? null : helper.json())
                .with("sandbox", sandbox == null ? null : sandbox.json());
        String id = template.name();
        String name = requireNonNullElse(template.text("name"), id);
        int number = version == null ? 1 : version.wholeNumber(1, Integer.MAX_VALUE);
        String about = template.text("description");
        PermissionSettings rules = permissions == null ? null : PermissionSettings.read(permissions, true, context);
        HelperSettings assistant = helper == null ? null : HelperSettings.read(helper);
        return new Template(
                id,
                name,
                number,
                checksum(effect),
                agent,
                options,
                about,
                chosen,
                directories,
                rules,
                assistant,
                SandboxSettings.read(template, context));
    }

    /** The options under a prefix, by category. The model is first, because the others may depend on it. */
    static Map<String, String> readOptions(SettingNode owner, String prefix) {
        Map<String, String> options = new LinkedHashMap<>();
        options.put(ConfigOption.MODEL, requireNonNullElse(owner.text(prefix + "model"), ""));
        options.put(ConfigOption.MODE, requireNonNullElse(owner.text(prefix + "mode"), ""));
        options.put(ConfigOption.EFFORT, requireNonNullElse(owner.text(prefix + "effort"), ""));
        options.values().removeAll(List.of(""));
        return options;
    }

    /** A checksum is enough to notice an edit, and spares each run the loading of the security providers. */
    private static String checksum(Json effect) {
        CRC32 checksum = new CRC32();
        checksum.update(canonical(effect).toString().getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    /** The same for any order and case of keys. Sessions store the fingerprint, so it is taken from the text as written. */
    private static Json canonical(Json json) {
        if (json.isArray()) {
            List<Json> items = new ArrayList<>();
            for (Json item : json.items()) {
                items.add(canonical(item));
            }
            return Json.of(items);
        }
        Map<String, Json> fields = new TreeMap<>();
        for (Map.Entry<String, Json> field : json.fields().entrySet()) {
            if (!JsoncDocument.isCommentKey(field.getKey())) {
                fields.put(field.getKey().replace("_", "").toLowerCase(Locale.ROOT), canonical(field.getValue()));
            }
        }
        return json.isObject() ? Json.of(fields) : json;
    }
}
