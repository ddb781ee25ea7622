package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.ConfigOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for new sessions. {@link Settings#under} applies all but its options.
 *
 * @param fingerprint changes with any change to what the template does, even under the same version
 * @param options the agent's options to set, by {@link ConfigOption} category, in the order model, mode, effort
 * @param mcpServers the names of the servers to use; null for all
 * @param additionalDirectories added to the general ones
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
        List<Path> additionalDirectories,
        @Nullable PermissionSettings permissions,
        @Nullable HelperSettings helper) {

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
                additionalDirectories,
                more,
                helper);
    }
}
