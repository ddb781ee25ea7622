package dev.reins.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.Folders;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** An owner's place in the {@link LiveRegistry}: its lock, its listening socket and the list of its sessions. Any thread may use it. */
public final class OwnerRegistration implements AutoCloseable {
    /** A socket's path has 104 bytes on macOS and 108 on Linux, the closing zero included. */
    private static final int MAX_SOCKET_BYTES = 100;

    static final String LOCK = ".lock";

    private static final String TEMPORARY = "reins-socket-";

    private final Path folder;
    private final String id =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private final LockFile lock;
    private final ServerSocketChannel listener;
    private final Owner owner;
    private Json published = Json.ABSENT;
    private boolean closed;

    /** Starts to listen, in a folder that only the user can enter. */
    public OwnerRegistration(Folders folders, int protocol, boolean detached) throws IOException {
        folder = PrivateFiles.createFolders(folders.live());
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Path socket = folder.resolve(id + ".sock");
        if (socket.toString().getBytes(UTF_8).length > MAX_SOCKET_BYTES) {
            // Not TMPDIR, which may be as long.
            socket = Files.createTempDirectory(Path.of("/tmp"), TEMPORARY).resolve(id + ".sock");
        }
        owner = new Owner(ProcessHandle.current().pid(), socket, protocol, ReinsVersion.get(), detached);
        lock = LockFile.acquire(lockOf(folder, id));
        listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            listener.bind(UnixDomainSocketAddress.of(socket));
            Files.setPosixFilePermissions(socket, PrivateFiles.FILE);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    static Path lockOf(Path folder, String ownerId) {
        return folder.resolve(ownerId + LOCK);
    }

    public Owner owner() {
        return owner;
    }

    /** Waits for the next connection. It throws once this is closed. */
    public SocketChannel accept() throws IOException {
        return listener.accept();
    }

    /** Replaces the list, unless that is the same. */
    public synchronized void publish(List<LiveEntry> sessions) throws IOException {
        Json list = LiveRegistry.FORMAT
                .header()
                .with("owner", owner.toJson())
                .with("sessions", sessions.stream().map(LiveEntry::toJson).toList());
        if (!closed && !list.equals(published)) {
            PrivateFiles.replace(folder.resolve(id + LiveRegistry.LIST), (list + "\n").getBytes(UTF_8), false);
            published = list;
        }
    }

    /** The lock goes last, so that whatever an interruption leaves is found and removed again. */
    static void remove(Path folder, String ownerId, Path socket) throws IOException {
        Files.deleteIfExists(folder.resolve(ownerId + ".sock"));
        if (socket.toString().matches("/tmp/" + TEMPORARY + "\\d+/" + ownerId + "\\.sock")) {
            Files.deleteIfExists(socket);
            Files.deleteIfExists(socket.getParent());
        }
        Files.deleteIfExists(folder.resolve(ownerId + LiveRegistry.LIST));
        Files.deleteIfExists(lockOf(folder, ownerId));
    }

    @Override
    public synchronized void close() {
        closed = true;
        try (lock;
                listener) {
            remove(folder, id, owner.socket());
        } catch (IOException ignored) {
            // The lock is free, so the next listing removes the rest.
        }
    }
}
