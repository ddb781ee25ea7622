package dev.reins.diagnostics.doctor;

import static dev.reins.diagnostics.doctor.DoctorFinding.badSettings;
import static dev.reins.diagnostics.doctor.DoctorFinding.fault;
import static dev.reins.diagnostics.doctor.DoctorFinding.ok;
import static dev.reins.diagnostics.doctor.DoctorFinding.warning;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.UsableServers;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the checks a few at a time, and tells their findings in a fixed order. It opens no session and installs nothing. */
public final class Doctor {
    private static final int AT_ONCE = 4;

    private final ProcessEnvironment environment;
    private final Duration timeout;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Workbench workbench;

    /** {@code timeout} is how long an agent may take to answer the handshake. */
    public Doctor(ProcessEnvironment environment, Duration timeout) {
        this.environment = environment;
        this.timeout = timeout;
        this.workbench = new Workbench(environment.withWarnings(warnings::add));
    }

    /** Checks one remote agent and nothing else. */
    public DoctorFinding examine(RemoteAgent agent) {
        return remote("Remote agent", agent, 1);
    }

    public void examine(Consumer<DoctorFinding> findings) {
        List<Supplier<DoctorFinding>> checks = new ArrayList<>();
        checks.add(() -> ok("Java", Runtime.version() + " in " + System.getProperty("java.home")));
        for (RequiredProgram tool : RequiredProgram.values()) {
            checks.add(tool::check);
        }
        checks.add(this::keychain);
        checks.add(this::storage);
        checks.add(new SandboxCheck(workbench)::check);
        checks.add(new LogoutCheck(environment.env())::check);
        checks.addAll(settings());
        try (ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE)) {
            var running = checks.stream().map(check -> CompletableFuture.supplyAsync(check, threads));
            running.toList().forEach(finding -> findings.accept(finding.join()));
        }
    }

    private DoctorFinding keychain() {
        String problem = workbench.secrets().keychainFault();
        return problem == null
                ? ok("Keychain", "keeps secrets")
                : warning("Keychain", problem, "Unlock it.").split();
    }

    private DoctorFinding storage() {
        Path data = environment.folders().data();
        try {
            PrivateFiles.createFolders(data);
            Path probe = data.resolve("check-" + ProcessHandle.current().pid());
            PrivateFiles.replace(probe, new byte[1]);
            Files.delete(probe);
            return ok("Storage", data.toString());
        } catch (IOException e) {
            String detail = "Sessions cannot be saved in " + data + ": " + PrivateFiles.cause(e) + ".";
            return fault("Storage", detail, "Make room there, or set REINS_HOME to another folder.");
        }
    }

    /** The settings are read at once, since they say what else there is to check. */
    private List<Supplier<DoctorFinding>> settings() {
        Settings settings;
        try {
            settings = workbench.settings();
        } catch (UsageException e) {
            String remedy = "Correct the file. `reins config` prints an example.";
            return List.of(() -> fault("Settings", e.getMessage(), remedy));
        }
        List<Supplier<DoctorFinding>> checks = new ArrayList<>();
        Path file = environment.settingsFile();
        checks.add(() -> ok("Settings", Files.exists(file) ? file.toString() : "none yet, and none are needed"));
        for (String text : warnings) {
            checks.add(() -> warning("Settings", text, "Correct the file.").split());
        }
        settings.mcpServers().forEach(server -> checks.add(() -> server(server)));
        Set<String> agents = new LinkedHashSet<>(settings.agents().keySet());
        Stream<String> ofTemplates = settings.templates().values().stream().map(Template::agent);
        Stream<String> named = Stream.concat(Stream.of(settings.defaultAgent()), ofTemplates);
        named.filter(name -> name != null && !name.equals("demo")).forEach(agents::add);
        SideAgentChecks sideAgents = new SideAgentChecks(workbench, timeout);
        checks.addAll(sideAgents.checks);
        agents.addAll(sideAgents.agents);
        agents.forEach(name -> checks.add(() -> agent(name)));
        return checks;
    }

    private DoctorFinding server(McpSettings settings) {
        String check = "MCP server " + settings.name();
        try {
            // Any agent on this machine would find the same programs.
            AgentCommand agent = AgentCommand.of("reins").withEnv(environment.addedEnv());
            var _ = new UsableServers(workbench.secrets(), Path.of("").toAbsolutePath(), agent).resolve(settings);
            return ok(check, "its settings are complete");
        } catch (UsageException e) {
            return badSettings(check, e.getMessage());
        }
    }

    private DoctorFinding agent(String name) {
        String check = "Agent " + name;
        try {
            AgentSettings.RemoteAddress remote = workbench.catalogue().remote(name);
            if (remote != null
                    && environment.offline()
                    && !DownloadUrls.isLoopback(RemoteAgent.at(remote.url()).uri())) {
                return ok(check, "is at " + remote + ", which is not tried offline");
            } else if (remote != null) {
                int protocol =
                        requireNonNull(workbench.settings().agents().get(name)).protocol();
                return remote(check, remote.reach(RemoteOptions.DEFAULT, workbench.secrets(), environment), protocol);
            }
            Agent agent = workbench.catalogue().find(name);
            if (agent.unavailable().isPresent()) {
                String why = agent.unavailable().get();
                return fault(check, why, "Run `reins agents` when online.").split();
            } else if (agent.needsInstall() || (agent.source() != Agent.Source.CUSTOM && !agent.installed())) {
                return ok(check, "can be started, which may download it first");
            }
            String program = new File(agent.command().argv().getFirst()).getName();
            if (environment.offline() && mayDownload(program)) {
                return ok(check, "is not started offline, since " + program + " may download it");
            }
            return local(check, agent);
        } catch (UsageException e) {
            return badSettings(check, e.getMessage());
        }
    }

    static boolean mayDownload(String program) {
        return new File(program).getName().matches("npx|uvx|bunx|pnpx");
    }

    private DoctorFinding local(String check, Agent agent) {
        AgentSettings own = workbench.catalogue().settingsOf(agent);
        try {
            String answer = shakeHands(agent, own == null ? 1 : own.protocol());
            String advice = agent.advice().orElse(null);
            return advice == null
                    ? ok(check, answer)
                    : warning(check, advice, "See the agent's manual.").split();
        } catch (TimedOutException e) {
            String remedy = "If it is only slow to start, allow more with --timeout.";
            return fault(check, String.valueOf(e.getMessage()), remedy);
        } catch (AgentGoneException e) {
            String remedy = "Run its command by hand. Many agents need an argument such as `acp` or `--acp`.";
            return fault(check, String.valueOf(e.getMessage()), remedy);
        } catch (AcpException e) {
            return badSettings(check, e.reason());
        }
    }

    private DoctorFinding remote(String check, RemoteAgent agent, int protocol) {
        try {
            return ok(check, shakeHands(agent, protocol) + " at " + agent);
        } catch (AcpException e) {
            return fault(check, e.reason(), "Check that its server runs, and its URL and token.");
        }
    }

    /** Says who answers, and in which version. */
    private String shakeHands(Transport agent, int protocol) {
        var builder = AcpClient.builder().agent(agent).protocol(protocol);
        try (AcpClient client = builder.startTimeout(timeout).connect()) {
            AgentInfo info = client.agent();
            String name = (info.name() + " " + requireNonNullElse(info.version(), "")).strip();
            return (name + " answers in ACP v" + info.protocol()).strip();
        }
    }
}
