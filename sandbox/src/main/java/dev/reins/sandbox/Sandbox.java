package dev.reins.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.confinement.HostDecider;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Futures;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.sandbox.backend.Bubblewrap;
import dev.reins.sandbox.backend.CommandWrapper;
import dev.reins.sandbox.backend.SandboxBackend;
import dev.reins.sandbox.backend.Seatbelt;
import dev.reins.sandbox.backend.SystemPrograms;
import dev.reins.sandbox.files.DeniedFiles;
import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.files.GitSettings;
import dev.reins.sandbox.files.LinkFreeFiles;
import dev.reins.sandbox.files.SandboxFolder;
import dev.reins.sandbox.network.ConnectionFilter;
import dev.reins.sandbox.network.Destination;
import dev.reins.sandbox.network.SandboxProxy;
import dev.reins.sandbox.network.SocketServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A running sandbox, for one client's agent and all that is run for that. It takes bubblewrap on Linux and {@code sandbox-exec} on macOS.
 * Any thread may use it.
 *
 * {@snippet :
 * Agent agent = Agents.preset("claude");
 * Path workspace = Path.of(".");
 * try (var sandbox = Sandbox.builder(workspace).agent(agent).hosts(List.of("*.example.com")).start();
 *         var client = AcpClient.builder().agent(agent).sandbox(sandbox).permissions(Policy.auto()).connect()) {
 *     client.newSession(workspace).prompt("Make the tests pass").await();
 * }
 * }
 */
public final class Sandbox implements Confinement, AutoCloseable {
    private static final Duration FIRST_COMMAND = Duration.ofMillis(10);

    private final Deque<Closeable> parts;
    private final List<Path> roots;
    private final Path home;
    private final Consumer<String> warnings;
    private final SandboxFolder folder;
    private final SandboxPolicy policy;
    private final SandboxBackend backend;
    private final ProtectedFileWatcher fileWatcher;
    private final ConnectionFilter filter;
    private final Path perl;
    private final Map<String, String> variables;

    private Sandbox(SandboxBuilder given, Deque<Closeable> parts) throws IOException {
        this.parts = parts;
        home = given.home();
        warnings = given.warnings;
        FileRulesPlanner planner = new FileRulesPlanner(given);
        // The repository around a workspace is readable, so a rule's relative path holds from its top too.
        roots = Stream.of(given.roots, given.readOnlyRoots, List.of(planner.top))
                .flatMap(List::stream)
                .toList();
        SystemPrograms programs = planner.grantWritable();
        // Git answers while the back end starts, which has to start again only if the answer changes the rules.
        FutureTask<GitSettings> asking =
                new FutureTask<>(() -> new GitSettings(programs.git(), planner.top, home, given.environment));
        Threads.daemon("reins-git-settings", asking);
        folder = keep(new SandboxFolder(given.cacheFolder().resolve("running")));
        policy = SandboxPolicy.of(given, planner, programs, folder.shared());
        perl = policy.programs().perl();
        DeniedFiles denied = new DeniedFiles(given.rules, roots, home);
        Map<Path, FileAccess> limits = denied.findIn(policy.files()).limits();

        SandboxBackend first = startBackend(policy.files().limited(limits));
        GitSettings git = resultOf(asking);
        FileRules complete = planner.protectGitSettings(git);
        boolean same = complete.rules().equals(policy.files().rules())
                && complete.pinnedLinks().equals(policy.files().pinnedLinks());
        if (!same) {
            parts.remove(first);
            first.close();
        }
        FileRules files = complete.limited(limits);
        backend = same ? first : startBackend(files);
        fileWatcher = keep(new ProtectedFileWatcher(complete, denied, files, backend, folder, warnings));

        filter = new ConnectionFilter(policy.hosts(), name -> List.of(InetAddress.getAllByName(name)), given.saver);
        forwardLocalPorts();
        if (SandboxPolicy.LINUX) {
            publishPorts();
        }
        git.refreshIndex(files);
        Map<String, String> inherited = new HashMap<>(given.agentEnvironment());
        inherited.entrySet().removeIf(each -> policy.secrets().withholds(each.getKey(), each.getValue()));
        variables = ToolVariables.of(
                backend.proxyPort(),
                backend.temporaryFolder(),
                policy.packageCaches(),
                git.write(folder.shared(), files),
                inherited);
        startProxy(given.agentEnvironment());
    }

    /** Begins to describe a sandbox around a workspace. */
    public static SandboxBuilder builder(Path workspace) {
        return new SandboxBuilder(workspace);
    }

    static Sandbox start(SandboxBuilder given) throws IOException {
        if (!SandboxPolicy.LINUX && !System.getProperty("os.name", "").startsWith("Mac")) {
            throw new IOException("It needs Linux or macOS.");
        }
        Deque<Closeable> parts = new ConcurrentLinkedDeque<>();
        try {
            return new Sandbox(given, parts);
        } catch (IOException | RuntimeException e) {
            closeAll(parts, given.warnings);
            throw e;
        }
    }

    private SandboxBackend startBackend(FileRules files) throws IOException {
        if (!SandboxPolicy.LINUX) {
            return keep(new Seatbelt(files, folder.temporary(), policy.ports()));
        }
        folder.place(files.placeholders());
        return keep(new Bubblewrap(files, policy.programs(), folder.shared()));
    }

    private static GitSettings resultOf(Future<GitSettings> asking) throws IOException {
        try {
            return asking.get();
        } catch (ExecutionException e) {
            throw new IOException(
                    "Git's settings cannot be read: "
                            + requireNonNullElse(e.getCause(), e).getMessage() + ".",
                    e);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        }
    }

    /** A JVM's first socket takes milliseconds to make, so that comes just after the first command has been started. */
    private void startProxy(Map<String, String> environment) {
        Threads.daemon("reins-sandbox-proxy", () -> {
            LockSupport.parkNanos(FIRST_COMMAND.toNanos());
            try {
                SocketServer proxy = keep(new SandboxProxy(filter, backend, policy.ports(), environment, warnings)
                        .serve(backend.openProxyListener()));
                if (!isRunning()) {
                    proxy.close();
                }
            } catch (IOException e) {
                if (isRunning()) {
                    warnings.accept(
                            "The sandbox has no network, since its proxy cannot listen: " + e.getMessage() + ".");
                }
            }
        });
    }

    private <T extends Closeable> T keep(T part) {
        parts.push(part);
        return part;
    }

    private void publishPorts() {
        for (int port : new TreeSet<>(policy.ports())) {
            try {
                keep(SocketServer.publish(port, backend));
            } catch (IOException e) {
                warnings.accept(
                        "Port " + port + " of the sandbox cannot be opened from outside: " + e.getMessage() + ".");
            }
        }
    }

    private void forwardLocalPorts() throws IOException {
        for (int port : policy.hosts().localPorts()) {
            if (!policy.ports().contains(port)) {
                backend.forward(port);
            }
        }
    }

    /**
     * Puts other deny rules and hosts in force, in place of those of {@link SandboxBuilder#rules} and {@link SandboxBuilder#hosts}. A file that
     * has been hidden stays so. On macOS the rules for files hold for the commands that start from now on.
     */
    public void update(List<Rule> rules, List<String> hosts) {
        try {
            policy.hosts().list(hosts);
            forwardLocalPorts();
            fileWatcher.replace(new DeniedFiles(rules, roots, home));
        } catch (IOException e) {
            throw new AcpException("The sandbox could not take up the new rules. " + e.getMessage(), e);
        }
    }

    /** Whether commands can start in it: it has not been closed, and nobody has killed its first process. */
    public boolean isRunning() {
        return backend.isRunning();
    }

    @Override
    public boolean withholds(String name, String value) {
        return policy.secrets().withholds(name, value);
    }

    @Override
    public Map<String, String> variables() {
        return variables;
    }

    @Override
    public void confine(ProcessBuilder process) {
        if (!isRunning()) {
            throw new AcpException("The sandbox has ended, so nothing can start in it. Restart the agent.");
        }
        Path directory = PrivateFiles.realPath(
                process.directory() == null ? Path.of("") : process.directory().toPath());
        process.environment().putAll(variables);
        CommandWrapper.wrap(process, backend.prefix(directory), perl);
    }

    @Override
    public FileAccess access(Path path) {
        FileAccess access = fileWatcher.access(path);
        return access == FileAccess.NONE && isOwnTemporary(path) ? FileAccess.WRITE : access;
    }

    /** A path in the temporary folder is the sandbox's own, unless it names one of the user's files, or one beside those. */
    private boolean isOwnTemporary(Path path) {
        Path temporary = backend.temporaryFolder();
        if (!path.startsWith(temporary) || fileWatcher.files().ruleFor(path) != null) {
            return false;
        }
        return !SandboxPolicy.LINUX
                || (Files.notExists(path)
                        && (temporary.equals(path.getParent()) || Files.notExists(requireNonNull(path.getParent()))));
    }

    @Override
    public SeekableByteChannel open(Path file, FileAccess access) throws IOException {
        Path root = fileWatcher.files().ruleFor(file);
        if (root == null || !fileWatcher.access(file).includes(access)) {
            throw new AccessDeniedException(file.toString());
        }
        Path parent = requireNonNull(file.getParent());
        if (access == FileAccess.WRITE && !Files.isDirectory(parent)) {
            // Java cannot create a folder without following links, so that is done inside.
            ProcessBuilder mkdir = Subprocess.builder(List.of("/bin/mkdir", "-p", parent.toString()), Map.of())
                    .directory(root.toFile());
            confine(mkdir);
            Subprocess.ProcessResult result = Subprocess.run(mkdir, "", Duration.ofSeconds(30));
            if (result.status() != 0) {
                throw new IOException(result.errors().strip());
            }
        }
        return LinkFreeFiles.open(root, file, access);
    }

    @Override
    public void allow(URI server) {
        Destination place = Destination.of(server);
        try {
            if (place != null) {
                policy.hosts().allowServer(place, "The agent is set up to use it.");
                forwardLocalPorts();
            }
        } catch (IOException e) {
            throw new AcpException("The sandbox could not open the way to " + place + ". " + e.getMessage(), e);
        }
    }

    @Override
    public Path sharedFolder() {
        return folder.shared();
    }

    @Override
    public void decideHostsWith(HostDecider decider) {
        filter.decideWith(decider);
    }

    /** Closes the proxy and removes the sandbox's own files. On Linux it also kills whatever still runs inside. */
    @Override
    public void close() {
        closeAll(parts, warnings);
    }

    private static void closeAll(Deque<Closeable> parts, Consumer<String> warnings) {
        boolean interrupted = Thread.interrupted();
        for (Closeable part = parts.poll(); part != null; part = parts.poll()) {
            try {
                part.close();
            } catch (IOException e) {
                warnings.accept("The sandbox has left something behind: " + PrivateFiles.cause(e) + ".");
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
