package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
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

/** Reads one template. */
final class TemplateReader {
    private TemplateReader() {}

    static Template read(String id, JsoncNode node, McpReader servers, ReadContext reading) {
        Section template = reading.section(node, ObjectType.TEMPLATE);
        String agent = template.text("agent");
        Map<String, String> options = options(template.text("model"), template.text("mode"), template.text("effort"));
        JsoncNode names = template.get("mcp_servers");
        List<String> chosen = names != null ? chosen(names, servers) : null;
        List<Path> directories = reading.paths(template.all("additional_directories"));
        JsoncNode own = template.get("permissions");
        PermissionSettings permissions = own != null ? PermissionsReader.read(own, servers, true, reading) : null;
        JsoncNode helper = template.get("assistant_agent");
        Set<String> folders = new TreeSet<>();
        for (Path directory : directories) {
            folders.add(directory.normalize().toString());
        }
        Json effect = Json.object(
                "agent",
                agent,
                "options",
                options,
                "servers",
                chosen == null ? null : new TreeSet<>(chosen),
                "folders",
                folders,
                "permissions",
                own == null ? null : own.json(),
                "helper",
                helper == null ? Json.ABSENT : helper.json());
        return new Template(
                id,
                requireNonNullElse(template.text("name"), id),
                version(template.get("version")),
                fingerprint(effect),
                agent,
                Collections.unmodifiableMap(options),
                template.text("description"),
                chosen,
                directories,
                permissions,
                helper == null ? null : SideAgentReader.helper(helper, reading));
    }

    /** The options that are given, by category. The model is first, because the others may depend on it. */
    static Map<String, String> options(@Nullable String model, @Nullable String mode, @Nullable String effort) {
        Map<String, String> options = new LinkedHashMap<>();
        if (model != null) {
            options.put(ConfigOption.MODEL, model);
        }
        if (mode != null) {
            options.put(ConfigOption.MODE, mode);
        }
        if (effort != null) {
            options.put(ConfigOption.EFFORT, effort);
        }
        return options;
    }

    private static List<String> chosen(JsoncNode names, McpReader servers) {
        List<String> chosen = new ArrayList<>();
        for (JsoncNode name : names.items()) {
            chosen.add(servers.named(name).name());
        }
        return List.copyOf(chosen);
    }

    private static int version(@Nullable JsoncNode node) {
        if (node == null) {
            return 1;
        }
        double version = node.number();
        if (version != Math.rint(version) || version < 1 || version > Integer.MAX_VALUE) {
            throw node.location().mistake("must be a whole number from 1 up.");
        }
        return (int) version;
    }

    /** A checksum is enough to notice an edit, and spares each run the loading of the security providers. */
    private static String fingerprint(Json effect) {
        CRC32 checksum = new CRC32();
        checksum.update(canonical(effect).toString().getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    /** The same for any order and spelling of keys. */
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
