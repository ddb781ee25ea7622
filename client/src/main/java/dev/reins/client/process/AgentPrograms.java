package dev.reins.client.process;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.Subprocess;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;

/** Finds the programs that an agent is told to start, as the agent's own process would find them. */
public final class AgentPrograms {
    /** These run their command on another machine, or in a container, which has other programs. */
    private static final Set<String> GATEWAYS = Set.of(
            "ssh",
            "autossh",
            "docker",
            "docker-compose",
            "podman",
            "nerdctl",
            "container",
            "kubectl",
            "oc",
            "lxc",
            "incus",
            "distrobox",
            "toolbox",
            "devcontainer",
            "devpod",
            "limactl",
            "orb",
            "multipass",
            "vagrant",
            "gcloud",
            "flatpak-spawn");

    /** These run the command that their arguments name. */
    private static final Set<String> WRAPPERS =
            Set.of("env", "sudo", "doas", "sshpass", "timeout", "sh", "bash", "zsh");

    private AgentPrograms() {}

    /**
     * The absolute path of a program; the name as it is if the agent runs elsewhere; empty if there is no such program.
     *
     * @param argv the agent's command
     * @param env what is added to the agent's environment
     * @param ownPath the program's own {@code PATH}, which is searched first; may be empty
     */
    public static Optional<String> find(
            String name, String ownPath, List<String> argv, Map<String, String> env, Path directory) {
        if (runsElsewhere(argv)) {
            return Optional.of(name);
        }
        String path = env.getOrDefault("PATH", requireNonNullElse(System.getenv("PATH"), ""));
        try {
            Path agent = ProgramFinder.find(argv.getFirst(), Path.of("").toAbsolutePath(), path);
            String folders = ownPath + ":" + path + ":" + (agent == null ? "" : agent.getParent());
            Path base = directory.toAbsolutePath();
            String program = name.contains("/") ? base.resolve(name).toString() : name;
            return Optional.ofNullable(Subprocess.findProgram(program, folders)).map(Path::toString);
        } catch (InvalidPathException notAName) {
            return Optional.empty();
        }
    }

    private static boolean runsElsewhere(List<String> argv) {
        String program = new File(argv.getFirst()).getName();
        StringTokenizer words = new StringTokenizer(WRAPPERS.contains(program) ? String.join(" ", argv) : program);
        while (words.hasMoreTokens()) {
            if (GATEWAYS.contains(new File(words.nextToken()).getName())) {
                return true;
            }
        }
        return false;
    }
}
