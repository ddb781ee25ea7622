package dev.reins.sandbox.backend;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.sandbox.files.FileRules;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The back end for macOS, where each command runs under {@code sandbox-exec}. There are no namespaces: the loopback is the machine's
 * own, and a command keeps the profile that it started with.
 */
public final class Seatbelt implements SandboxBackend {
    private static final Path PROGRAM = Path.of("/usr/bin/sandbox-exec");

    private final ServerSocketChannel proxyListener;
    private final Path temporary;
    private final Set<Integer> ownPorts;
    private final Set<Integer> reachable = ConcurrentHashMap.newKeySet();
    private volatile FileRules files;

    /** Starts one, and tries its profile. {@code temporary} is a folder for it alone. */
    public Seatbelt(FileRules files, Path temporary, Set<Integer> ownPorts) throws IOException {
        this.files = files;
        this.temporary = PrivateFiles.createFolders(temporary);
        this.ownPorts = ownPorts;
        List<String> trial = new ArrayList<>(prefix(temporary));
        trial.add("/usr/bin/true");
        Subprocess.ProcessResult result =
                Subprocess.run(Subprocess.builder(trial, Map.of()), "", Duration.ofSeconds(30));
        if (result.status() != 0) {
            throw new IOException("It said: " + result.errors().strip()
                    + ". A sandbox cannot start within another on macOS, so run Reins from a plain terminal.");
        }
        proxyListener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 512);
        reachable.add(proxyPort());
    }

    @Override
    public List<String> prefix(Path directory) {
        return List.of(PROGRAM.toString(), "-p", SeatbeltProfile.of(files, temporary, reachable, ownPorts));
    }

    @Override
    public ServerSocketChannel openProxyListener() {
        return proxyListener;
    }

    @Override
    public int proxyPort() {
        return proxyListener.socket().getLocalPort();
    }

    @Override
    public Path temporaryFolder() {
        return temporary;
    }

    @Override
    public void forward(int port) {
        reachable.add(port);
    }

    @Override
    public @Nullable SocketChannel connect(int port) throws IOException {
        try {
            return ownPorts.contains(port)
                    ? SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    : null;
        } catch (ConnectException noServer) {
            return null;
        }
    }

    @Override
    public void enforce(FileRules next) {
        files = next;
    }

    @Override
    public boolean isRunning() {
        return proxyListener.isOpen();
    }

    @Override
    public void close() throws IOException {
        proxyListener.close();
    }
}
