package dev.reins.client.transport;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.model.McpServer;
import dev.reins.client.process.AgentPrograms;
import dev.reins.client.process.CommandText;
import dev.reins.client.process.ProcessLauncher;
import dev.reins.client.process.ProcessTree;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent that runs as a child process and speaks on its stdin and stdout. Immutable.
 *
 * <p>No shell is involved. A bare program name is looked up on the agent's {@code PATH}, and a relative path starts at
 * the caller's directory. The agent inherits the caller's environment without {@code REINS_TOKEN}, with its own folder
 * at the end of the {@code PATH}.
 *
 * <p>It gets a process group of its own. Whatever it starts is stopped when the connection ends, or else when the JVM
 * exits. Closing the connection closes the agent's stdin and reads on until it exits or has been quiet for a second,
 * for three seconds at most; then come TERM and, a second later, KILL. Lines on stderr are cut at 16 KiB.
 */
public final class AgentCommand implements Transport {
    private final List<String> argv;
    private final Map<String, String> env;
    private final Path directory;
    private final @Nullable Confinement sandbox;

    private AgentCommand(List<String> argv, Map<String, String> env, Path directory, @Nullable Confinement sandbox) {
        this.sandbox = sandbox;
        this.argv = argv;
        this.env = env;
        this.directory = directory;
    }

    /**
     * A program and its arguments.
     *
     * @throws IllegalArgumentException if the program is blank
     */
    public static AgentCommand of(String program, String... args) {
        List<String> argv = new ArrayList<>(List.of(args));
        argv.addFirst(program);
        return of(argv);
    }

    /**
     * A program followed by its arguments.
     *
     * @throws IllegalArgumentException if there is no program
     */
    public static AgentCommand of(List<String> argv) {
        if (argv.isEmpty() || argv.getFirst().isBlank()) {
            throw new IllegalArgumentException("The agent's command is empty. Name a program to run.");
        }
        return new AgentCommand(List.copyOf(argv), Map.of(), Path.of(""), null);
    }

    /** This command with more variables, which win over inherited ones and over those added earlier. */
    public AgentCommand withEnv(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(env);
        merged.putAll(variables);
        return new AgentCommand(argv, Map.copyOf(merged), directory, sandbox);
    }

    /** This command with another working directory than the caller's. */
    public AgentCommand withCwd(Path directory) {
        return new AgentCommand(argv, env, directory.toAbsolutePath(), sandbox);
    }

    /** This command inside a sandbox. The variables of {@link #withEnv} go in with it, secret or not. */
    @Override
    public AgentCommand confinedBy(Confinement confinement) {
        return new AgentCommand(argv, env, directory, confinement);
    }

    /** The sandbox that it runs in, if any. */
    public Optional<Confinement> sandbox() {
        return Optional.ofNullable(sandbox);
    }

    /** The program and its arguments, as they were given. */
    public List<String> argv() {
        return argv;
    }

    /** The variables that are added to the inherited environment. */
    public Map<String, String> env() {
        return env;
    }

    /** The working directory; empty if it is the caller's. */
    public Optional<Path> cwd() {
        return directory.isAbsolute() ? Optional.of(directory) : Optional.empty();
    }

    @Override
    public Channel open(Receiver receiver) {
        return StdioChannel.open(ProcessLauncher.agent(argv, env, directory, sandbox), toString(), receiver);
    }

    /** Looks on the server's own {@code PATH} and then on the agent's, unless this command is one such as ssh or docker. */
    @Override
    public Optional<String> findProgram(McpServer.Stdio server) {
        return AgentPrograms.find(server.command(), server.env().getOrDefault("PATH", ""), argv, env, directory);
    }

    /**
     * Starts the agent for a caller that moves the bytes of its three pipes itself, as a proxy does. Whatever it starts
     * is stopped when it exits, or else when the JVM does.
     *
     * @throws dev.reins.client.failure.AcpException if it cannot be started
     */
    public Process start() {
        ProcessTree tree = ProcessLauncher.agent(argv, env, directory, sandbox);
        Threads.daemon("reins-agent-exit", () -> {
            Waits.upTo(Threads.FOREVER, tree.leader()::waitFor);
            tree.stop();
        });
        return tree.leader();
    }

    /** The command as it would be typed in a shell. The environment is left out, since it may hold secrets. */
    @Override
    public String toString() {
        return CommandText.command(argv);
    }
}
