package dev.reins.store.settings;

import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.settings.SnapshotSettings.SnapshotMode;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the top level of the settings. The records of the larger parts read themselves, each from its {@link SettingNode}. */
final class SettingsReader {
    private static final int VERSION = 1;

    /** A longer time would overflow when it is taken from a date. */
    private static final double MOST_DAYS = 1e6;

    private SettingsReader() {}

    static CheckedSettings read(JsoncDocument document, ProcessEnvironment environment, Consumer<String> warnings) {
        requireKnownVersion(document.top().fields().get("version"));
        SettingNode top = SettingsTreeBuilder.build(document, warnings);
        ReadContext context = new ReadContext(environment, warnings, top.members("inputs"));
        List<McpSettings> servers = McpReader.readAll(top.members("mcp_servers"), context);
        Map<String, AgentSettings> agents = new LinkedHashMap<>();
        for (SettingNode agent : top.named("agents").values()) {
            agents.put(agent.name(), AgentSettings.read(agent, context));
        }
        Map<String, Template> templates = new LinkedHashMap<>();
        for (SettingNode template : top.named("templates").values()) {
            templates.put(template.name(), Template.read(template, context));
        }
        SettingNode registry = top.filled("registry_url");
        Settings settings = new Settings(
                Collections.unmodifiableMap(agents),
                defaultAgent(top, agents),
                registry == null ? null : ReadContext.webAddress(registry.nonBlank(), registry.location()),
                servers,
                context.additionalDirectories(top),
                new Switches(isServed(top, "read_files"), isServed(top, "write_files"), isServed(top, "terminals")),
                storage(top.object("storage")),
                Collections.unmodifiableMap(templates),
                defaultTemplate(top.filled("default_template"), templates.keySet()),
                PermissionSettings.read(top.object("permissions"), false, context),
                HelperSettings.read(top.object("assistant_agent")),
                snapshots(top.object("snapshots")),
                HookSettings.readAll(top.object("hooks"), context),
                WorktreeSettings.read(top.object("worktrees"), context),
                SandboxSettings.read(top, context));
        return new CheckedSettings(
                settings, context.values, context.ownVariables, context.plaintexts, context.serverMistakes);
    }

    /** It comes first, since the keys of a later format would only give misleading warnings. */
    private static void requireKnownVersion(@Nullable JsoncNode written) {
        if (written == null || written.json().isNull()) {
            return;
        }
        SettingNode version = new SettingNode(written, SettingKey.key("version"), null, "");
        if (version.number() > VERSION) {
            throw version.mistake("is " + version.json() + ", and this Reins reads settings up to version " + VERSION
                    + ". Update Reins to use this file.");
        } else if (version.number() < VERSION) {
            throw version.mistake("must be " + VERSION + ", or left out.");
        }
    }

    /** In another client's file the first agent is the default, as it is for that client. */
    private static @Nullable String defaultAgent(SettingNode top, Map<String, AgentSettings> agents) {
        String named = top.text("default_agent");
        boolean firstIsDefault = named == null && !agents.isEmpty() && top.hasOnlyRespelled("agents");
        return firstIsDefault ? agents.keySet().iterator().next() : named;
    }

    private static @Nullable String defaultTemplate(@Nullable SettingNode node, Set<String> templates) {
        if (node == null) {
            return null;
        }
        String id = node.nonBlank();
        if (!templates.contains(id)) {
            throw node.mistake("names the template " + id + ", which is not defined. " + Spelling.hint(id, templates)
                    + "Add it to templates, or remove this key.");
        }
        return id;
    }

    /** The switches may be spread over several objects. */
    private static boolean isServed(SettingNode top, String request) {
        SettingNode value = null;
        for (SettingNode serve : top.all("serve")) {
            value = SettingNode.agreed(value, serve.get(request));
        }
        return value == null || value.flag();
    }

    private static SnapshotSettings snapshots(SettingNode snapshots) {
        SettingNode mode = snapshots.get("mode");
        SnapshotSettings usual = SnapshotSettings.USUAL;
        return new SnapshotSettings(
                mode == null ? usual.mode() : snapshotMode(mode),
                snapshotBytes(snapshots.get("max_file_mb"), usual.maxFileBytes()),
                snapshotBytes(snapshots.get("max_untracked_mb"), usual.maxUntrackedBytes()));
    }

    private static long snapshotBytes(@Nullable SettingNode megabytes, long usual) {
        return megabytes == null
                ? usual
                : (long) Math.ceil(positive(megabytes, "To take no snapshots, set the mode to off.") * (1 << 20));
    }

    private static SnapshotMode snapshotMode(SettingNode mode) {
        if (mode.json().isBoolean()) {
            return mode.flag() ? SnapshotMode.ALWAYS : SnapshotMode.OFF;
        }
        return SnapshotMode.valueOf(mode.oneOf(List.of("git", "always", "off"), "git, always or off")
                .toUpperCase(Locale.ROOT));
    }

    private static StorageLimits storage(SettingNode storage) {
        String remedy = "For no limit, leave the key out.";
        SettingNode size = storage.get("max_size_gb");
        SettingNode days = storage.get("retention_days");
        Long maxBytes = size == null ? null : Long.valueOf((long) Math.ceil(positive(size, remedy) * (1L << 30)));
        double millis = days == null ? 0 : Math.min(positive(days, remedy), MOST_DAYS) * 864e5;
        return new StorageLimits(maxBytes, days == null ? null : Duration.ofMillis((long) Math.ceil(millis)));
    }

    /** Zero is refused: some mean "no limit" by it, and taken at its word it would keep nothing. */
    private static double positive(SettingNode limit, String remedy) {
        if (limit.number() <= 0) {
            throw limit.mistake("must be more than 0. " + remedy);
        }
        return limit.number();
    }
}
