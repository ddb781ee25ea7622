package dev.reins.client.process;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Starts agents and terminal commands, each in a session of its own, so that Ctrl+C reaches Reins only and none can
 * prompt on its terminal. A failure is an {@link AcpException} that names the command, the cause and the next step.
 */
public final class ProcessLauncher {
    private static final String DEFAULT_PATH = "/usr/bin:/bin";
    private static final List<String> GATE =
            List.of("/bin/sh", "-c", "read -r reins_gate; exec \"$@\" </dev/null", "sh");

    private static final Starter IN_OWN_SESSION =
            builder -> SessionWrapper.wrap(builder).start();

    /** Starts the process that a builder describes, as the leader of a group. */
    public interface Starter {
        Process start(ProcessBuilder described) throws IOException;
    }

    private final List<String> argv;
    private final Path directory;
    private final @Nullable Confinement sandbox;
    private final ProcessBuilder builder = Subprocess.builder(List.of());
    private final Map<String, String> env = builder.environment();

    private ProcessLauncher(List<String> argv, Path directory, @Nullable Confinement sandbox) {
        this.sandbox = sandbox;
        this.argv = argv;
        this.directory = directory.toAbsolutePath();
    }

    /** Starts an agent with three pipes. A relative program is found from the caller's directory, not the agent's. */
    public static ProcessTree agent(
            List<String> argv, Map<String, String> env, Path directory, @Nullable Confinement sandbox) {
        return session(argv, env, directory, sandbox, IN_OWN_SESSION);
    }

    /** As {@link #agent}, through a starter that gives the program a session of its own, as a pseudo-terminal does. */
    public static ProcessTree session(
            List<String> argv,
            Map<String, String> env,
            Path directory,
            @Nullable Confinement sandbox,
            Starter starter) {
        ProcessLauncher launcher = new ProcessLauncher(argv, directory, sandbox);
        try {
            return launcher.start(launcher.agentCall(env), starter);
        } catch (IOException | IllegalArgumentException e) {
            throw launcher.failure(e);
        }
    }

    /** Fails as {@link #agent} would if the program cannot be run, and starts nothing. */
    public static void requireProgram(List<String> argv, Map<String, String> env) {
        new ProcessLauncher(argv, Path.of(""), null).agentCall(env);
    }

    /**
     * Starts a command with stderr merged into stdout. A lone word that names no program is a shell line.
     *
     * <p>The caller must close the process's stdin. The command waits for that and then runs with an empty one, which
     * lets the caller get hold of the output first.
     */
    public static ProcessTree terminal(
            List<String> argv, Map<String, String> env, Path directory, @Nullable Confinement sandbox) {
        ProcessLauncher launcher = new ProcessLauncher(argv, directory, sandbox);
        try {
            return launcher.startTerminal(env);
        } catch (IOException | IllegalArgumentException e) {
            throw launcher.failure(e);
        }
    }

    private List<String> agentCall(Map<String, String> added) {
        prepare(added);
        Path base = Path.of("").toAbsolutePath();
        Path program = find(base);
        if (program == null) {
            throw missing(base);
        }
        // Last, so that the agent finds its siblings, such as its own node, and shadows nothing.
        String folder = String.valueOf(program.getParent());
        if (!List.of(searchPath().split(":", -1)).contains(folder)) {
            env.put("PATH", searchPath() + ":" + folder);
        }
        return call(program);
    }

    private ProcessTree startTerminal(Map<String, String> added) throws IOException {
        prepare(added);
        Path program = find(directory);
        List<String> command = new ArrayList<>();
        // A shell drops the variables that it cannot name, which would cost more than the gate gains.
        if (env.keySet().stream().allMatch(name -> name.matches("[A-Za-z_]\\w*"))) {
            command.addAll(GATE);
        }
        if (program != null) {
            command.addAll(call(program));
        } else if (argv.size() > 1) {
            throw missing(directory);
        } else {
            command.addAll(List.of("/bin/sh", "-c", "--", argv.getFirst()));
        }
        builder.redirectErrorStream(true);
        return start(command, IN_OWN_SESSION);
    }

    private void prepare(Map<String, String> added) {
        if (!Files.isDirectory(directory) || !Files.isExecutable(directory)) {
            String other = Files.exists(directory) ? "is not a directory" : "does not exist";
            String how = Files.isDirectory(directory) ? "may not be entered" : other;
            throw failure("the working directory " + directory + " " + how + ". Choose another one.", null);
        }
        builder.directory(directory.toFile());
        if (sandbox != null) {
            env.entrySet().removeIf(inherited -> sandbox.withholds(inherited.getKey(), inherited.getValue()));
        }
        env.put("PWD", directory.toString());
        for (Map.Entry<String, String> variable : added.entrySet()) {
            String name = variable.getKey();
            if (name.isEmpty() || name.contains("=") || (name + variable.getValue()).contains("\0")) {
                throw failure("the variable '" + name + "' cannot be set. Remove any NUL, and = from its name.", null);
            }
            env.put(name, variable.getValue());
        }
    }

    private @Nullable Path find(Path base) {
        return ProgramFinder.find(argv.getFirst(), base, searchPath());
    }

    private List<String> call(Path program) {
        String obstacle = ProgramFinder.obstacle(program, directory, searchPath());
        if (obstacle != null) {
            throw failure(obstacle, null);
        }
        List<String> command = new ArrayList<>(argv);
        command.set(0, program.toString());
        return command;
    }

    private ProcessTree start(List<String> command, Starter starter) throws IOException {
        builder.command(command);
        if (sandbox != null) {
            sandbox.confine(builder);
        }
        // A name of its own for each tree, so that a Reins inside a Reins passes the outer marker on.
        String marker =
                "REINS_TREE_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        env.put(marker, "1");
        return RunningTrees.start(builder, starter, marker);
    }

    private String searchPath() {
        return env.getOrDefault("PATH", DEFAULT_PATH);
    }

    private AcpException missing(Path base) {
        String name = argv.getFirst();
        String hint = name.contains(" ") ? " Give the program and each argument separately." : "";
        String why = name.contains("/")
                ? base.resolve(name) + " does not exist. Check the path."
                : name + " was not found on the PATH. Install it, or give its full path.";
        return failure(why + hint, null);
    }

    /** The JDK's own message names the wrapper, where that of its cause has just the system's error. */
    private AcpException failure(Exception e) {
        Throwable cause = e.getCause() == null ? e : e.getCause();
        return failure(cause.getMessage() + ".", e);
    }

    private AcpException failure(String why, @Nullable Exception cause) {
        return new AcpException("Cannot start `" + CommandText.command(argv) + "`: " + why, cause);
    }
}
