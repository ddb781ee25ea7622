package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings, checked. No secret has been looked up yet.
 *
 * @param defaultAgent may name an agent of the catalogue, and so is not checked
 * @param mcpServers those that are not disabled
 * @param additionalDirectories a relative one is relative to the workspace
 * @param defaultTemplate one of the templates, or null
 */
public record Settings(
        Map<String, AgentSettings> agents,
        @Nullable String defaultAgent,
        @Nullable URI registryUrl,
        List<McpSettings> mcpServers,
        List<Path> additionalDirectories,
        Switches switches,
        StorageLimits storage,
        Map<String, Template> templates,
        @Nullable String defaultTemplate,
        PermissionSettings permissions,
        HelperSettings helper,
        SnapshotSettings snapshots,
        List<HookSettings> hooks,
        WorktreeSettings worktrees,
        SandboxSettings sandbox) {

    /** The settings of a user who has no file. */
    public static Settings none() {
        return new Settings(
                Map.of(),
                null,
                null,
                List.of(),
                List.of(),
                new Switches(true, true, true),
                new StorageLimits(null, null),
                Map.of(),
                null,
                PermissionSettings.NONE,
                HelperSettings.OFF,
                SnapshotSettings.USUAL,
                List.of(),
                WorktreeSettings.NONE,
                SandboxSettings.NONE);
    }

    /** Reads the settings file, and reports its warnings. A mistake in it is a {@link UsageException}. */
    public static Settings load(ProcessEnvironment environment) {
        Path file = environment.settingsFile();
        if (environment.namedSettings() == null && Files.notExists(file)) {
            return none();
        }
        Settings settings = CheckedSettings.of(SettingsFile.read(file), environment, environment.warnings())
                .settings();
        // A server that this session does not use may still turn up in an agent's replay.
        for (McpSettings server : settings.mcpServers()) {
            if (server instanceof McpSettings.LocalServer local) {
                environment.masker().rememberSecretsAmong(local.env().plain());
            } else if (server instanceof McpSettings.RemoteServer remote) {
                environment.masker().rememberSecretsAmong(remote.headers().plain());
            }
        }
        return settings;
    }

    /** What to grant when the command line does not say: one of {@link PermissionSettings#MODES}; null if these do not either. */
    public @Nullable String approve() {
        return permissions.mode();
    }

    /** These settings as a session of the template has them. */
    public Settings under(Template template) {
        List<String> chosen = template.mcpServers();
        List<McpSettings> servers = new ArrayList<>();
        for (McpSettings server : mcpServers) {
            if (chosen == null || chosen.contains(server.name())) {
                servers.add(server);
            }
        }
        Set<Path> directories = new LinkedHashSet<>(additionalDirectories);
        directories.addAll(template.directories());
        return new Settings(
                agents,
                template.agent() != null ? template.agent() : defaultAgent,
                registryUrl,
                List.copyOf(servers),
                List.copyOf(directories),
                switches,
                storage,
                templates,
                defaultTemplate,
                permissions.replacedBy(template.permissions()),
                requireNonNullElse(template.helper(), helper),
                snapshots,
                hooks,
                worktrees,
                sandbox.plus(template.sandbox()));
    }

    /** These settings with one more rule: in a template's own permissions, or with null in the general ones. */
    public Settings with(SavedRule rule, @Nullable String templateId) {
        Map<String, Template> changed = new LinkedHashMap<>(templates);
        if (templateId != null) {
            changed.computeIfPresent(templateId, (_, template) -> template.with(rule));
        }
        return new Settings(
                agents,
                defaultAgent,
                registryUrl,
                mcpServers,
                additionalDirectories,
                switches,
                storage,
                Collections.unmodifiableMap(changed),
                defaultTemplate,
                templateId == null ? permissions.with(List.of(rule)) : permissions,
                helper,
                snapshots,
                hooks,
                worktrees,
                sandbox);
    }

    /** Leaves out the registry's address, which may hold a password. */
    @Override
    public String toString() {
        return "agents " + agents.keySet() + ", MCP servers " + mcpServers + ", templates " + templates.keySet();
    }
}
