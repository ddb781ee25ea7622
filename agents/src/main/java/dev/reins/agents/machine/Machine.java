package dev.reins.agents.machine;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This computer's platform and environment, with the variables that an agent gets. It finds programs on their PATH.
 *
 * @param added the variables that a child does not inherit by itself
 * @param platform the registry's key for it, such as {@code linux-x86_64}
 */
public record Machine(Map<String, String> added, String platform) {
    public static Machine with(Map<String, String> added) {
        return new Machine(Map.copyOf(added), platform(System.getProperty("os.name"), System.getProperty("os.arch")));
    }

    static String platform(String system, String architecture) {
        String name = system.toLowerCase(Locale.ROOT);
        return (name.startsWith("mac") ? "darwin" : name) + "-"
                + switch (architecture) {
                    case "amd64" -> "x86_64";
                    case "arm64" -> "aarch64";
                    default -> architecture;
                };
    }

    /** A variable's value; empty if it is not set. */
    public String get(String name) {
        String value = added.get(name);
        return value != null ? value : requireNonNullElse(System.getenv(name), "");
    }

    public Path home() {
        return Path.of(get("HOME").isEmpty() ? System.getProperty("user.home") : get("HOME"));
    }

    /** The program of this name on the PATH, or at this path. Links are kept, since programs go by their own name. */
    public @Nullable Path onPath(String program) {
        if (program.contains("/")) {
            return runnable(new File(program).getAbsolutePath());
        }
        return in(List.of(get("PATH").split(File.pathSeparator, -1)), program);
    }

    /** As {@link #onPath}, and then in the folders that installers use without always adding them to the PATH. */
    public @Nullable Path find(String program) {
        Path found = onPath(program);
        if (found != null) {
            return found;
        }
        String local = home().resolve(".local/bin").toString();
        return in(List.of(local, "/opt/homebrew/bin", "/usr/local/bin"), program);
    }

    /** A relative folder is passed over: a cloned repository must not supply an agent. */
    private @Nullable Path in(List<String> folders, String program) {
        for (String folder : folders) {
            Path found = new File(folder).isAbsolute() ? runnable(new File(folder, program).getPath()) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static @Nullable Path runnable(String path) {
        File file = new File(path);
        return file.isFile() && file.canExecute() ? file.toPath() : null;
    }

    /** Leaves the variables out, since they may hold secrets. */
    @Override
    public String toString() {
        return platform;
    }
}
