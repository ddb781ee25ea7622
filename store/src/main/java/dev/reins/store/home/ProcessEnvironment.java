package dev.reins.store.home;

import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The environment of one Reins process: its folders, variables and clock, and where its warnings go.
 *
 * @param env the whole environment, with {@code addedEnv}
 * @param addedEnv what {@code --env-file} added, which a child does not inherit by itself
 * @param namedSettings the settings file that the user named, which then has to exist
 * @param outputs the files that this process writes beside its folders, which are no work of an agent's
 * @param masker learns each secret as soon as it is read
 */
public record ProcessEnvironment(
        Folders folders,
        Map<String, String> env,
        Map<String, String> addedEnv,
        @Nullable Path namedSettings,
        List<Path> outputs,
        boolean offline,
        Clock clock,
        Masker masker,
        Consumer<String> warnings) {

    public Path settingsFile() {
        return namedSettings != null ? namedSettings : folders.settings();
    }

    public Path userHome() {
        return userHome(env);
    }

    /** The JVM takes its home from the password file, and so ignores a HOME that a script has set. */
    public static Path userHome(Map<String, String> env) {
        String home = env.getOrDefault("HOME", "");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home);
    }

    /** A path with the home folder as a tilde. */
    public String fromHome(String path) {
        Path home = userHome();
        boolean inside = home.getNameCount() > 0 && (path + "/").startsWith(home + "/");
        return inside ? "~" + path.substring(home.toString().length()) : path;
    }

    /** The files and folders that Reins itself writes. */
    public List<Path> ownPaths() {
        return Stream.concat(outputs.stream(), Stream.of(folders.data(), folders.cache(), folders.live()))
                .toList();
    }

    /** With one more variable for every child. */
    public ProcessEnvironment withVariable(String name, String value) {
        Map<String, String> whole = new HashMap<>(env);
        Map<String, String> added = new HashMap<>(addedEnv);
        whole.put(name, value);
        added.put(name, value);
        return new ProcessEnvironment(folders, whole, added, namedSettings, outputs, offline, clock, masker, warnings);
    }

    public void warn(String message) {
        warnings.accept(message);
    }

    public ProcessEnvironment withWarnings(Consumer<String> listener) {
        return new ProcessEnvironment(folders, env, addedEnv, namedSettings, outputs, offline, clock, masker, listener);
    }

    @Override
    public String toString() {
        return folders.toString();
    }
}
