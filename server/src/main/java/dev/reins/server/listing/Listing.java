package dev.reins.server.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.server.gate.Entrance;
import dev.reins.store.home.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private file with a hub's entrance, which that hub keeps locked. The lock ends with its process, so a killed hub is
 * never mistaken for whatever has its port by now.
 */
public final class Listing implements AutoCloseable {
    /** Past the content, which others read while the lock is held. */
    private static final long LOCKED_BYTE = 1 << 20;

    private final Path file;
    private final FileChannel channel;

    private Listing(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Lists a hub until this is closed. */
    public static Listing of(Entrance entrance, Folders folders) throws IOException {
        Path folder = folder(folders);
        return PrivateFiles.locked(lockFile(folder), () -> {
            Path file = folder.resolve(entrance.page().getPort() + "-" + UUID.randomUUID());
            FileChannel channel = PrivateFiles.open(file, StandardOpenOption.CREATE_NEW);
            try {
                var _ = channel.lock(LOCKED_BYTE, 1, false);
                channel.write(ByteBuffer.wrap((entrance.page() + " " + entrance.key()).getBytes(UTF_8)));
                return new Listing(file, channel);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        });
    }

    /** The hubs of other processes, in a steady order. What dead ones have left is removed. */
    public static List<Entrance> running(Folders folders) throws IOException {
        Path folder = folder(folders);
        return PrivateFiles.locked(lockFile(folder), () -> {
            List<Entrance> found = new ArrayList<>();
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    Entrance entrance = read(file);
                    if (entrance != null) {
                        found.add(entrance);
                    } else {
                        Files.deleteIfExists(file);
                    }
                }
            }
            return found;
        });
    }

    private static @Nullable Entrance read(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file);
                FileLock free = channel.tryLock(LOCKED_BYTE, 1, true)) {
            String[] words = new String(Channels.newInputStream(channel).readNBytes(1024), UTF_8).split(" ", 2);
            return free == null && words.length == 2 ? new Entrance(URI.create(words[0]), words[1]) : null;
        } catch (NoSuchFileException justStopped) {
            return null;
        }
    }

    private static Path folder(Folders folders) throws IOException {
        Path folder = folders.data().resolve("hubs");
        PrivateFiles.createFolders(folder);
        return folder;
    }

    private static Path lockFile(Path folder) {
        return folder.resolveSibling("hubs.lock");
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException ignored) {
            // Without its lock the file counts for nothing, and the next reader removes it.
        }
    }
}
