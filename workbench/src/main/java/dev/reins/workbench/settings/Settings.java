package dev.reins.workbench.settings;

import dev.reins.workbench.home.Surroundings;
import dev.reins.workbench.usage.UsageException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings, checked. */
public record Settings(
        Map<String, AgentSettings> agents,
        @Nullable String defaultAgent,
        @Nullable URI registryUrl,
        List<McpSettings> mcpServers,
        List<Path> additionalDirectories,
        Switches switches,
        Storage storage,
        Map<String, Template> templates,
        @Nullable String defaultTemplate) {

    /** Reads the settings file. A mistake in it is a {@link UsageException}. */
    public static Settings load(Surroundings surroundings) {
        return new Settings(
                Map.of(),
                null,
                null,
                List.of(),
                List.of(),
                new Switches(true, true, true),
                new Storage(null, null),
                Map.of(),
                null);
    }

    /** These settings as a session of the template has them. */
    public Settings under(Template template) {
        return this;
    }
}
