package dev.reins.sessions.wire;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a host is told on its stdin. The rest it inherits: the folder and the environment of whoever starts it.
 *
 * @param addedEnv what {@code --env-file} added
 * @param settings the settings file, if the user named one
 * @param trace the file of {@code --trace}
 */
public record HostSetup(
        Map<String, String> addedEnv,
        @Nullable Path settings,
        boolean offline,
        @Nullable Path trace) {
    @Override
    public String toString() {
        return "HostSetup";
    }
}
