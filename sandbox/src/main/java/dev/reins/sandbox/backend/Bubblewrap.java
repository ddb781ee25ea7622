package dev.reins.sandbox.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Resources;
import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import dev.reins.sandbox.files.FileRules;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The back end for Linux. One bubblewrap makes the namespaces and mounts, and runs {@code relay.pl} as their first process. Each command
 * joins those through {@code nsenter} and a second bubblewrap, so the agent and its terminals share their files, ports and processes.
 * The relay ends when Reins does, however that happens, and the kernel then kills all that is inside.
 */
public final class Bubblewrap implements SandboxBackend {
    private static final String PROXY_SOCKET = BubblewrapArguments.OWN + "/proxy.sock";
    private static final String INBOUND_SOCKET = BubblewrapArguments.OWN + "/inbound.sock";
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private final Path bubblewrap;
    private final Path nsenter;
    private final int uid;
    private final int gid;
    private final Process process;
    private final BufferedReader replies;
    private final ProcessHandle relay;
    private final int proxyPort;

    private final Set<Integer> forwarded = ConcurrentHashMap.newKeySet();
    private final LiveMounts mounts;
    private volatile boolean closed;

    /** Starts one. {@code shared} is a folder that is readable inside. */
    public Bubblewrap(FileRules files, SystemPrograms programs, Path shared) throws IOException {

        bubblewrap = programs.bubblewrap();
        nsenter = programs.nsenter();
        uid = (int) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
        gid = (int) Files.getAttribute(Path.of("/proc/self"), "unix:gid");

        Path script = Files.writeString(shared.resolve("relay.pl"), Resources.text(Bubblewrap.class, "relay.pl"));
        HiddenFileSubstitutes substitutes = new HiddenFileSubstitutes(shared);
        List<String> command = new ArrayList<>(List.of(bubblewrap.toString()));
        command.addAll(BubblewrapArguments.forFirstProcess(files.limited(socketsIn(files)), substitutes, uid == 0));
        command.addAll(List.of("--", programs.perl().toString(), script.toString(), PROXY_SOCKET, INBOUND_SOCKET));
        process = SessionWrapper.wrap(Subprocess.builder(command, Map.of()))
                .directory(new File("/"))
                .redirectErrorStream(true)
                .start();
        replies = process.inputReader(UTF_8);
        try {
            proxyPort = readPort();
            relay = process.children()
                    .findFirst()
                    .orElseThrow(() -> new IOException(BubblewrapAdvice.here("", bubblewrap)));
            mounts = new LiveMounts(relay, files, programs, substitutes, this::runWithMounts);
        } catch (IOException | RuntimeException e) {
            process.getOutputStream().close();
            throw e;
        }
    }

    /** The programs that have to be readable inside. */
    public static List<Path> programsInside(SystemPrograms programs) throws IOException {
        return List.of(programs.bubblewrap(), programs.mount(), programs.perl());
    }

    /** A read-only mount does not stop a connection, so the sockets that are listening in what is visible are hidden. */
    private static Map<Path, FileAccess> socketsIn(FileRules files) throws IOException {
        Map<Path, FileAccess> sockets = new HashMap<>();
        for (String line : Files.readAllLines(Path.of("/proc/net/unix"), ISO_8859_1)) {
            int start = line.indexOf(" /");
            File socket = new File(new String(line.substring(start + 1).getBytes(ISO_8859_1), UTF_8));
            if (start > 0 && socket.exists() && !socket.isFile() && !socket.isDirectory()) {
                sockets.put(PrivateFiles.realPath(socket.toPath()), FileAccess.NONE);
            }
        }
        sockets.keySet().removeIf(socket -> files.access(socket) == FileAccess.NONE);
        return sockets;
    }

    private int readPort() throws IOException {
        StringBuilder output = new StringBuilder();
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            if (line.matches("\\d{1,5}")) {
                return Integer.parseInt(line);
            }
            output.append(line).append('\n');
        }
        throw new IOException(BubblewrapAdvice.here(output.toString(), bubblewrap));
    }

    /** Its sockets lie in a file system that only the sandbox has, and so leave nothing behind. */
    private UnixDomainSocketAddress socket(String inside) {
        return UnixDomainSocketAddress.of("/proc/" + relay.pid() + "/root" + inside);
    }

    private List<String> joining() {
        return new ArrayList<>(List.of(
                nsenter.toString(),
                "--target",
                "" + relay.pid(),
                "--user",
                "--mount",
                "--net",
                "--pid",
                "--ipc",
                "--preserve-credentials",
                "--"));
    }

    private void runWithMounts(List<String> words) throws IOException {
        List<String> command = joining();
        command.addAll(words);
        Subprocess.ProcessResult result =
                Subprocess.run(Subprocess.builder(command, Map.of("PATH", "/usr/bin:/bin")), "", LIMIT);
        if (result.status() != 0) {
            throw new IOException(BubblewrapAdvice.here(result.errors(), bubblewrap));
        }
    }

    @Override
    public List<String> prefix(Path directory) {
        List<String> prefix = joining();
        prefix.add(bubblewrap.toString());
        prefix.addAll(BubblewrapArguments.forCommand(directory, uid, gid));
        prefix.add("--");
        return prefix;
    }

    @Override
    public ServerSocketChannel openProxyListener() throws IOException {
        return ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(socket(PROXY_SOCKET), 512);
    }

    @Override
    public int proxyPort() {
        return proxyPort;
    }

    @Override
    public Path temporaryFolder() {
        return Path.of("/tmp");
    }

    @Override
    public synchronized void forward(int port) throws IOException {
        if (forwarded.add(port)) {
            process.getOutputStream().write((port + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            readPort();
        }
    }

    @Override
    public @Nullable SocketChannel connect(int port) throws IOException {
        if (forwarded.contains(port)) {
            return null;
        }
        SocketChannel channel = SocketChannel.open(socket(INBOUND_SOCKET));
        boolean accepted = false;
        try {
            channel.write(ByteBuffer.allocate(2).putShort((short) port).flip());
            accepted = channel.read(ByteBuffer.allocate(1)) == 1;
            return accepted ? channel : null;
        } finally {
            if (!accepted) {
                channel.close();
            }
        }
    }

    @Override
    public void enforce(FileRules files) throws IOException {
        mounts.enforce(files);
    }

    @Override
    public boolean isRunning() {
        return !closed && process.isAlive();
    }

    /** Returns when all that was inside has gone. */
    @Override
    public void close() throws IOException {
        closed = true;
        try (replies) {
            relay.destroyForcibly();
            process.getOutputStream().close();
            process.waitFor(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
