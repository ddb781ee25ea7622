package dev.reins.store.home;

import java.nio.file.Path;
import java.util.Map;

/**
 * The folders in which Reins keeps one user's files. None of them need exist yet.
 *
 * @param config where the settings are
 * @param data where the files are that cannot be made again, such as sessions
 * @param cache where those are that can
 * @param live where the owners of live sessions list them and listen, which belongs in no backup
 */
public record Folders(Path config, Path data, Path cache, Path live) {
    /** Under {@code REINS_HOME}, or else where the XDG variables say. An empty variable counts as unset. */
    public static Folders of(Map<String, String> env, Path userHome) {
        String home = env.getOrDefault("REINS_HOME", "");
        if (!home.isEmpty()) {
            Path root = Path.of(home).toAbsolutePath();
            return new Folders(root, root.resolve("data"), root.resolve("cache"), root.resolve("live"));
        }
        return new Folders(
                xdg(env, "XDG_CONFIG_HOME", userHome.resolve(".config")),
                xdg(env, "XDG_DATA_HOME", userHome.resolve(".local/share")),
                xdg(env, "XDG_CACHE_HOME", userHome.resolve(".cache")),
                xdg(env, "XDG_STATE_HOME", userHome.resolve(".local/state")).resolve("live"));
    }

    /** The settings file that is read unless another is named. */
    public Path settings() {
        return config.resolve("config.json");
    }

    /** Where the worktrees of sessions and batches are made. */
    public Path worktrees() {
        return data.resolve("worktrees");
    }

    /** Where the demo agent keeps its own sessions. */
    public Path demo() {
        return cache.resolve("demo");
    }

    /** The XDG specification has a relative path ignored. */
    private static Path xdg(Map<String, String> env, String variable, Path fallback) {
        Path named = Path.of(env.getOrDefault(variable, ""));
        return (named.isAbsolute() ? named : fallback).resolve("reins");
    }
}
