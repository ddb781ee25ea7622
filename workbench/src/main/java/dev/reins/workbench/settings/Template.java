package dev.reins.workbench.settings;

import dev.reins.client.model.ConfigOption;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for new sessions.
 *
 * @param fingerprint changes with any change to what the template does, even under the same version
 * @param options the agent's options to set, by {@link ConfigOption} category, in the order model, mode, effort
 */
public record Template(
        String id,
        String name,
        int version,
        String fingerprint,
        @Nullable String agent,
        Map<String, String> options) {}
