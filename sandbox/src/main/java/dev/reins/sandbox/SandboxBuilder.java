package dev.reins.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.agents.machine.Machine;
import dev.reins.client.Rule;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.McpServer;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sandbox.network.HostPattern;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Sandbox}. By itself that can write the workspace, read the system and the programs on the {@code PATH}, and reach no host. */
public final class SandboxBuilder {
    final List<Path> roots = new ArrayList<>();
    final List<Path> readOnlyRoots = new ArrayList<>();
    final List<Path> readable = new ArrayList<>();
    final List<Path> writable = new ArrayList<>();
    final List<Path> hidden = new ArrayList<>();
    final List<String> hosts = new ArrayList<>();
    final Set<String> variables = new HashSet<>();
    final Set<Integer> ports = new TreeSet<>();
    final List<Rule> rules = new ArrayList<>();
    final List<McpServer> mcpServers = new ArrayList<>();
    FileAccess rootAccess = FileAccess.WRITE;
    Map<String, String> environment = System.getenv();
    Consumer<String> warnings =
            text -> System.getLogger(Sandbox.class.getName()).log(System.Logger.Level.WARNING, text);
    AgentNeeds needs = AgentNeeds.UNKNOWN;

    @Nullable
    AgentCommand command;

    @Nullable
    Path cache;

    @Nullable
    Consumer<String> saver;

    SandboxBuilder(Path workspace) {
        roots.add(workspace.toAbsolutePath());
    }

    /** Adds further workspaces, such as a session's additional directories. */
    public SandboxBuilder directories(Collection<Path> folders) {
        return add(roots, folders);
    }

    /** Adds folders that can be read, and in which the deny rules hold as they do in the workspace. */
    public SandboxBuilder readOnlyDirectories(Collection<Path> folders) {
        add(readOnlyRoots, folders);
        return read(folders);
    }

    /** Makes the workspaces read-only. */
    public SandboxBuilder readOnly() {
        rootAccess = FileAccess.READ;
        return this;
    }

    /** Adds files and folders that can be read. A relative one is in the workspace. */
    public SandboxBuilder read(Collection<Path> paths) {
        return add(readable, paths);
    }

    /** Adds files and folders that can be written, even if they would be read-only in the workspace. */
    public SandboxBuilder write(Collection<Path> paths) {
        return add(writable, paths);
    }

    /** Hides files and folders, wherever they lie. What is granted below one stays visible. */
    public SandboxBuilder hide(Collection<Path> paths) {
        return add(hidden, paths);
    }

    private SandboxBuilder add(List<Path> list, Collection<Path> paths) {
        paths.forEach(path -> list.add(roots.getFirst().resolve(path)));
        return this;
    }

    /** Takes a policy's rules. Those that deny a path hide its files or, if they are about edits, make them read-only. */
    public SandboxBuilder rules(Collection<Rule> all) {
        rules.addAll(all);
        return this;
    }

    /**
     * Adds hosts that are reached with no question: a name, {@code *.name}, {@code *} or an address, each with {@code :port} if need be.
     *
     * @throws IllegalArgumentException if one is none of those
     */
    public SandboxBuilder hosts(Collection<String> entries) {
        entries.forEach(HostPattern::parse);
        hosts.addAll(entries);
        return this;
    }

    /** Lets a person answer a question about a host with "save it", and has this function do that. */
    public SandboxBuilder onHostSaved(Consumer<String> save) {
        saver = requireNonNull(save);
        return this;
    }

    /** Adds variables that go in although they look like secrets. */
    public SandboxBuilder variables(Collection<String> names) {
        variables.addAll(names);
        return this;
    }

    /** Adds ports on which a server inside can be reached from this machine's loopback. */
    public SandboxBuilder ports(Collection<Integer> numbers) {
        ports.addAll(numbers);
        return this;
    }

    /**
     * Adds what an agent needs: its program and, for a built-in one, its state, its variables and its hosts. It installs the agent if need be.
     *
     * @throws dev.reins.client.failure.AcpException if that is unavailable
     */
    public SandboxBuilder agent(Agent agent) {
        needs = AgentNeeds.of(agent.builtIn().orElse(""));
        variables.addAll(agent.variables());
        return agent(agent.command());
    }

    /** Adds what an agent's command needs to start: its program, and the files that its arguments name. */
    public SandboxBuilder agent(AgentCommand agent) {
        command = requireNonNull(agent);
        return this;
    }

    /** Adds the programs of MCP servers on stdio. A client allows the hosts of the others by itself. */
    public SandboxBuilder mcpServers(Collection<McpServer> servers) {
        mcpServers.addAll(servers);
        return this;
    }

    /** The user's variables, if they are not just those of this process. */
    public SandboxBuilder environment(Map<String, String> all) {
        environment = Map.copyOf(all);
        return this;
    }

    /** Where the package caches of each project are kept. The default is {@code reins/sandbox} in the user's cache folder. */
    public SandboxBuilder cache(Path folder) {
        cache = folder.toAbsolutePath();
        return this;
    }

    /** Who is told of what was left out, such as a port that is in use. The default is the platform's log. */
    public SandboxBuilder onWarning(Consumer<String> listener) {
        warnings = requireNonNull(listener);
        return this;
    }

    /**
     * Starts the sandbox, with nothing in it yet.
     *
     * @throws NotSupportedException with the cause and the remedy, if it cannot start
     */
    public Sandbox start() {
        try {
            return Sandbox.start(this);
        } catch (IOException e) {
            String cause = e instanceof FileSystemException file
                    ? file.getFile() + ": " + PrivateFiles.cause(e) + "."
                    : e.getMessage();
            throw new NotSupportedException("The sandbox cannot start. " + cause);
        }
    }

    Path home() {
        return Machine.with(environment).home();
    }

    Path cacheFolder() {
        Path named = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        return requireNonNullElse(
                cache, (named.isAbsolute() ? named : home().resolve(".cache")).resolve("reins/sandbox"));
    }

    /** The variables that the agent would have with no sandbox. */
    Map<String, String> agentEnvironment() {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(command == null ? Map.of() : command.env());
        return all;
    }
}
