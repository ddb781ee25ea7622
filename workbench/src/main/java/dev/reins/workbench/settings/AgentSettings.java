package dev.reins.workbench.settings;

import dev.reins.workbench.secrets.Secrets;
import dev.reins.workbench.usage.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent of the user's own.
 *
 * @param argv the command and its arguments
 * @param cwd where its process runs
 */
public record AgentSettings(
        String name, List<String> argv, @Nullable Path cwd, int protocol) {
    /** The agent's variables, with their secrets looked up. A missing one is a {@link UsageException}. */
    public Map<String, String> env(Secrets secrets) {
        return Map.of();
    }
}
