package dev.reins.agents.machine;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.Subprocess;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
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

    /** This machine with more variables, which win over those that it has. */
    public Machine plus(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(added);
        all.putAll(variables);
        return new Machine(all, platform);
    }

    /** A variable's value; empty if it is not set. */
    public String get(String name) {
        String value = added.get(name);
        return value != null ? value : requireNonNullElse(System.getenv(name), "");
    }

    public Path home() {
        return Path.of(get("HOME").isEmpty() ? System.getProperty("user.home") : get("HOME"));
    }

    /** The program of this name on the PATH, or at this path.  */
    public @Nullable Path onPath(String program) {
        return Subprocess.findProgram(
                program.contains("/") ? new File(program).getAbsolutePath() : program, get("PATH"));
    }

    /** As {@link #onPath}, and then in the folders that installers use without always adding them to the PATH. */
    public @Nullable Path find(String program) {
        Path found = onPath(program);
        String usual = home().resolve(".local/bin") + ":/opt/homebrew/bin:/usr/local/bin";
        return found != null ? found : Subprocess.findProgram(program, usual);
    }

    /** Leaves the variables out, since they may hold secrets. */
    @Override
    public String toString() {
        return platform;
    }
}
