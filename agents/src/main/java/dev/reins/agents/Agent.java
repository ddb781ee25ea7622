package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.pty.PtyAgent;
import dev.reins.client.AcpClient;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An agent that can be started, and what is known of it beforehand. Immutable. */
public final class Agent implements Transport {
    /** Where a catalogue has an agent from. An earlier source wins over a later one. */
    public enum Source {
        /** The user gave its command. */
        CUSTOM,
        /** The ACP registry lists it. */
        REGISTRY,
        /** Reins has a preset for it. */
        BUILT_IN
    }

    final @Nullable Preset preset;

    private final CatalogueEntry listing;
    private final AgentLaunch launch;
    private final Machine machine;
    private final Map<String, String> env;
    private final @Nullable Path directory;
    private final SignIn.Strategy strategy;
    private final @Nullable TerminalProfile terminal;

    private Agent(
            CatalogueEntry listing,
            Machine machine,
            Map<String, String> env,
            @Nullable Path directory,
            SignIn.Strategy strategy,
            @Nullable TerminalProfile terminal) {
        this.listing = listing;
        this.launch = listing.launch();
        this.preset = listing.preset();
        this.machine = machine;
        this.env = env;
        this.directory = directory;
        this.strategy = strategy;
        this.terminal = terminal;
    }

    static Agent of(CatalogueEntry listing, Machine machine) {
        Preset preset = listing.preset();
        SignIn.Strategy strategy = preset == null ? SignIn.Strategy.INTERACTIVE : preset.strategy();
        return new Agent(listing, machine, Map.of(), null, strategy, null);
    }

    /** An agent of the user's own. If the command starts a built-in agent, it signs in as that one does. */
    public static Agent custom(String id, AgentCommand command) {
        Machine machine = Machine.with(Map.of());
        return of(CatalogueEntry.custom(id, command, machine), machine);
    }

    /** Its name in a catalogue. A built-in agent keeps its own when the registry supplies it under another. */
    public String id() {
        return listing.id();
    }

    /** The id of the built-in agent that it is, or that its command starts. */
    public Optional<String> builtIn() {
        return Optional.ofNullable(preset).map(Preset::id);
    }

    /** Whether it is known never to ask for permission, as {@code AgentInfo.neverAsks} says once it runs. */
    public boolean neverAsks() {
        return preset != null && Presets.neverAsks(preset);
    }

    /** The other names by which a catalogue finds it. */
    public List<String> aliases() {
        return listing.aliases();
    }

    /** A label for people. */
    public String name() {
        return listing.name();
    }

    /** One line on what it is; empty if nothing is known. */
    public String description() {
        return listing.description();
    }

    /** The version that {@link #command} starts; empty if the command does not fix one. */
    public Optional<String> version() {
        return Optional.of(launch.version()).filter(version -> !version.isEmpty());
    }

    /** Where it is from. */
    public Source source() {
        return listing.source();
    }

    /** The other products that it is started through, such as Node.js or uv, whether or not they are here. */
    public List<String> needs() {
        return launch.needs();
    }

    /** The variables that are known to choose its account or its settings. */
    public List<String> variables() {
        return preset == null ? List.of() : preset.variables();
    }

    /** Whether a variable has a value in the environment that it would start with. */
    public boolean hasVariable(String name) {
        return !machineWithEnv().get(name).isBlank();
    }

    /** Whether it is on this machine: Reins has downloaded it, or has found its program or the one that it adapts. */
    public boolean installed() {
        String adapted = preset == null || source() == Source.CUSTOM ? null : preset.adapted();
        return launch.installed().getAsBoolean()
                || listing.local() != null
                || (adapted != null && machine.find(adapted) != null && launch.obstacle() == null);
    }

    /** Whether {@link #command} has to download it into the cache first. */
    public boolean needsInstall() {
        return launch.needsInstall();
    }

    /**
     * The {@code npx} or {@code uvx} command that names its package, which unlike {@link #command} holds no path of the cache
     * and so can be saved. Empty if it is no package.
     */
    public Optional<AgentCommand> packageCommand() {
        return Optional.ofNullable(launch.command())
                .filter(command -> NormalizedCommand.of(command.argv()).runner() != null);
    }

    /** The command of a copy that the user installed, which is not what starts if the registry has the agent too. */
    public Optional<AgentCommand> detected() {
        return Optional.ofNullable(listing.local());
    }

    /** Why it cannot be started and what to do about that; empty if nothing speaks against it. */
    public Optional<String> unavailable() {
        AgentCommand command = launch.command();
        if (source() == Source.CUSTOM && command != null && launch.cached() == null) {
            String program = command.argv().getFirst();
            return machineWithEnv().onPath(program) != null
                    ? Optional.empty()
                    : Optional.of("Its program " + program + " was not found. Install it, or correct the command.");
        }
        return Optional.ofNullable(launch.obstacle());
    }

    /** What will probably keep it from working although it starts, and what to do about that. */
    public Optional<String> advice() {
        return preset == null ? Optional.empty() : Presets.advice(preset, machineWithEnv());
    }

    /** How it is signed in to. */
    public SignIn.Strategy strategy() {
        return strategy;
    }

    /** This agent with another way of signing in. */
    public Agent withStrategy(SignIn.Strategy other) {
        return new Agent(listing, machine, env, directory, other, terminal);
    }

    /** This agent with more variables, which win over all others. */
    public Agent withEnv(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(env);
        merged.putAll(variables);
        return new Agent(listing, machine, Map.copyOf(merged), directory, strategy, terminal);
    }

    /** This agent with another working directory than the caller's, which its terminal sign-in has too. */
    public Agent withCwd(Path folder) {
        return new Agent(listing, machine, env, folder.toAbsolutePath(), strategy, terminal);
    }

    /**
     * This agent as a line-oriented program that speaks no ACP. Each session runs it on a pseudo-terminal in the session's own
     * folder, with {@code TERM=dumb} unless {@link #withEnv} says otherwise. That takes the optional dependency {@code
     * org.jetbrains.pty4j:pty4j}, without which connecting fails.
     */
    public Agent withTerminal(TerminalProfile profile) {
        return new Agent(listing, machine, env, directory, strategy, profile);
    }

    /** Its profile if it runs on a terminal; empty if it speaks ACP itself. */
    public Optional<TerminalProfile> terminal() {
        AgentCommand command = launch.command();
        return terminal != null || preset == null
                ? Optional.ofNullable(terminal)
                : Optional.ofNullable(Presets.terminal(preset, command == null ? List.of() : command.argv()));
    }

    /**
     * How to start it. A native agent or a package of npm is installed in the cache first if need be. If its version cannot
     * be had, another that is installed may start, with a warning.
     *
     * @throws AcpException if it is unavailable or cannot be installed
     */
    public AgentCommand command() {
        Machine withVariables = machineWithEnv();
        AgentCommand command = launch.prepare(available(), withVariables).withEnv(withVariables.added());
        return directory == null ? command : command.withCwd(directory);
    }

    /**
     * Installs it in the cache now, at the listed version or else the latest. It does nothing for an agent that Reins does
     * not install.
     *
     * @throws AcpException if it is unavailable or cannot be installed
     */
    public void install() {
        available();
        AgentLaunch.CachedProgram cached = launch.cached();
        if (cached != null) {
            cached.get(machineWithEnv(), true);
        }
    }

    private AgentCommand available() {
        if (launch.command() == null || launch.obstacle() != null) {
            throw new AcpException("The agent " + id() + " is unavailable. " + launch.obstacle());
        }
        return launch.command();
    }

    /** As {@link AgentCommand#findProgram}. It installs nothing. */
    @Override
    public Optional<String> findProgram(McpServer.Stdio server) {
        AgentCommand known = launch.command() != null ? launch.command() : AgentCommand.of(id());
        AgentCommand command = known.withEnv(machineWithEnv().added());
        return (directory == null ? command : command.withCwd(directory)).findProgram(server);
    }

    /** Starts the {@link #command}, or for a {@link #terminal} the adapter that starts it for each session. */
    @Override
    public Channel open(Receiver receiver) {
        return open(command(), receiver);
    }

    private Channel open(AgentCommand command, Receiver receiver) {
        TerminalProfile profile = terminal().orElse(null);
        return profile == null ? command.open(receiver) : PtyAgent.open(id(), command, profile.profile(), receiver);
    }

    /** It is installed outside the sandbox, if need be. The variables of {@link #withEnv} go in with it, secret or not. */
    @Override
    public Transport confinedBy(Confinement sandbox) {
        return new ForwardingTransport(this, receiver -> {
            AgentCommand whole = command();
            Map<String, String> kept = new HashMap<>(whole.env());
            kept.entrySet()
                    .removeIf(each ->
                            !env.containsKey(each.getKey()) && sandbox.withholds(each.getKey(), each.getValue()));
            AgentCommand command = AgentCommand.of(whole.argv()).withEnv(kept);
            return open(whole.cwd().map(command::withCwd).orElse(command).confinedBy(sandbox), receiver);
        });
    }

    /**
     * Signs in with a key in the agent's environment if its {@link #strategy} allows, for a client that has just been
     * told error -32000. It starts no method that could open a browser, wait for a person or replace a stored
     * sign-in, as any method of Gemini or Qwen would.
     *
     * @return whether the agent accepted a method, so that the call is worth one more try
     */
    public boolean signInUnattended(AcpClient client) {
        return (strategy == SignIn.Strategy.ENVIRONMENT || strategy == SignIn.Strategy.INTERACTIVE)
                && ApiKeySignIn.signIn(client, this);
    }

    /** The machine with the variables that the agent gets. */
    Machine machineWithEnv() {
        AgentCommand command = launch.command();
        Machine all = machine.plus(command == null ? Map.of() : command.env()).plus(env);
        return preset == null ? all : all.plus(Presets.defaults(preset, all));
    }

    /** The command of a custom agent, or else the id. */
    @Override
    public String toString() {
        return source() == Source.CUSTOM ? String.valueOf(launch.command()) : id();
    }
}
