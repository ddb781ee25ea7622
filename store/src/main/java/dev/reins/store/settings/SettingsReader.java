package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the top level of the file. */
final class SettingsReader {
    private static final int VERSION = 1;
    private static final long BYTES_PER_GB = 1L << 30;

    /** A longer time would overflow when it is taken from a date. */
    private static final double MOST_DAYS = 1e6;

    private SettingsReader() {}

    static Settings read(JsoncDocument document, ReadContext reading) {
        JsoncNode root = document.top();
        requireKnownVersion(root == null ? null : root.fields().get("version"));
        Section top = reading.section(root, ObjectType.TOP);
        Section session = reading.section(top.get("session"), ObjectType.SESSION);
        Section providers = reading.section(top.get("client_providers"), ObjectType.PROVIDERS);

        Section mcp = reading.section(top.get("mcp"), ObjectType.MCP);
        List<JsoncNode> collections = both(top, session, "mcp_servers");
        collections.addAll(mcp.all("servers"));
        McpReader servers = new McpReader(collections, both(top, mcp, "inputs"), reading);
        Map<String, AgentSettings> agents = new LinkedHashMap<>();
        for (Map.Entry<String, JsoncNode> agent :
                ReadContext.named(top.all("agents")).entrySet()) {
            agents.put(agent.getKey(), AgentReader.read(agent.getKey(), agent.getValue(), servers, reading));
        }
        Map<String, Template> templates = new LinkedHashMap<>();
        for (Map.Entry<String, JsoncNode> entry :
                ReadContext.named(top.all("templates")).entrySet()) {
            templates.put(entry.getKey(), TemplateReader.read(entry.getKey(), entry.getValue(), servers, reading));
        }
        JsoncNode hooks = top.get("hooks");
        JsoncNode permissions = Section.agreed(top.get("permissions"), providers.get("permissions"));
        return new Settings(
                Collections.unmodifiableMap(agents),
                defaultAgent(top, agents),
                top.text("registry_url") == null
                        ? null
                        : ReadContext.webAddress(requireNonNull(top.get("registry_url"))),
                servers.enabled(),
                reading.paths(both(top, session, "additional_directories")),
                switches(reading.section(top.get("serve"), ObjectType.SERVE), providers, reading),
                storage(reading.section(top.get("storage"), ObjectType.STORAGE)),
                Collections.unmodifiableMap(templates),
                defaultTemplate(top, templates.keySet()),
                permissions == null
                        ? PermissionSettings.NONE
                        : PermissionsReader.read(permissions, servers, false, reading),
                SideAgentReader.helper(top.get("assistant_agent"), reading),
                snapshots(top.get("snapshots"), reading),
                hooks == null ? List.of() : HookReader.read(hooks, reading));
    }

    /** It comes first, since the keys of a later format would only give misleading warnings. */
    private static void requireKnownVersion(@Nullable JsoncNode version) {
        if (version != null && !version.json().isNull() && version.number() != VERSION) {
            throw version.location()
                    .mistake(
                            version.number() > VERSION
                                    ? "is " + version.json() + ", and this Reins reads settings up to version "
                                            + VERSION + ". Update Reins to use this file."
                                    : "must be " + VERSION + ", or left out.");
        }
    }

    private static List<JsoncNode> both(Section top, Section inner, String key) {
        List<JsoncNode> nodes = top.all(key);
        nodes.addAll(inner.all(key));
        return nodes;
    }

    /** In a file that has {@code agent_servers} alone, the first agent is the default, as in the client it comes from. */
    private static @Nullable String defaultAgent(Section top, Map<String, AgentSettings> agents) {
        String named = top.text("default_agent");
        if (named != null || agents.isEmpty()) {
            return named;
        }
        for (JsoncNode block : top.all("agents")) {
            if (block.location().key().equals("agents")) {
                return null;
            }
        }
        return agents.keySet().iterator().next();
    }

    private static @Nullable String defaultTemplate(Section top, Set<String> templates) {
        String id = top.text("default_template");
        if (id != null && !templates.contains(id)) {
            throw requireNonNull(top.get("default_template"))
                    .location()
                    .mistake("names the template " + id + ", which is not defined. " + Spelling.hint(id, templates)
                            + "Add it to templates, or remove this key.");
        }
        return id;
    }

    private static Switches switches(Section serve, Section providers, ReadContext reading) {
        Section files = reading.section(providers.get("filesystem"), ObjectType.FILESYSTEM);
        Section terminal = reading.section(providers.get("terminal"), ObjectType.TERMINAL);
        return new Switches(
                isOn(serve.get("read_files"), files.get("read_text_file")),
                isOn(serve.get("write_files"), files.get("write_text_file")),
                isOn(serve.get("terminals"), terminal.get("enabled")));
    }

    private static boolean isOn(@Nullable JsoncNode ours, @Nullable JsoncNode theirs) {
        JsoncNode value = Section.agreed(ours, theirs);
        return value == null || value.flag();
    }

    /** The mode may stand in the place of the object. */
    private static SnapshotSettings snapshots(@Nullable JsoncNode node, ReadContext reading) {
        SnapshotSettings usual = SnapshotSettings.USUAL;
        if (node == null) {
            return usual;
        } else if (!node.json().isObject()) {
            return new SnapshotSettings(snapshotMode(node), usual.maxFileBytes());
        }
        Section snapshots = reading.section(node, ObjectType.SNAPSHOTS);
        JsoncNode mode = snapshots.get("mode");
        JsoncNode size = snapshots.get("max_file_mb");
        if (size != null && size.number() <= 0) {
            throw size.location().mistake("must be more than 0. To take no snapshots, set the mode to off.");
        }
        return new SnapshotSettings(
                mode == null ? usual.mode() : snapshotMode(mode),
                size == null ? usual.maxFileBytes() : (long) Math.ceil(size.number() * (1 << 20)));
    }

    private static SnapshotSettings.SnapshotMode snapshotMode(JsoncNode node) {
        if (node.json().isBoolean()) {
            return node.flag() ? SnapshotSettings.SnapshotMode.ALWAYS : SnapshotSettings.SnapshotMode.OFF;
        }
        String mode = node.json().string("").strip().toLowerCase(Locale.ROOT);
        List<String> modes = List.of("git", "always", "off");
        if (!modes.contains(mode)) {
            throw node.location().mistake(("must be git, always or off. " + Spelling.hint(mode, modes)).strip());
        }
        return SnapshotSettings.SnapshotMode.valueOf(mode.toUpperCase(Locale.ROOT));
    }

    private static StorageLimits storage(Section storage) {
        JsoncNode size = storage.get("max_size_gb");
        JsoncNode days = storage.get("retention_days");
        return new StorageLimits(
                size == null ? null : Long.valueOf((long) Math.ceil(positive(size) * BYTES_PER_GB)),
                days == null ? null : Duration.ofMillis((long) Math.ceil(Math.min(positive(days), MOST_DAYS) * 864e5)));
    }

    /** Zero is refused: some mean "no limit" by it, and taken at its word it would delete everything. */
    private static double positive(JsoncNode limit) {
        if (limit.number() <= 0) {
            throw limit.location().mistake("must be more than 0. For no limit, leave the key out.");
        }
        return limit.number();
    }
}
