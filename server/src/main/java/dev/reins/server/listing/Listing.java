package dev.reins.server.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.server.gate.Entrance;
import dev.reins.store.home.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A private file with a hub's entrance, which that hub keeps locked. The lock ends with its process, so a killed hub is
 * never mistaken for whatever has its port by now.
 */
public final class Listing implements AutoCloseable {
    private final Path file;
    private final LockFile lock;

    private Listing(Path file, LockFile lock) {
        this.file = file;
        this.lock = lock;
    }

    /** Lists a hub until this is closed. */
    public static Listing of(Entrance entrance, Folders folders) throws IOException {
        Path folder = folder(folders);
        return LockFile.locked(lockFile(folder), () -> {
            Path file = folder.resolve(entrance.page().getPort() + "-" + UUID.randomUUID());
            PrivateFiles.replace(file, (entrance.page() + " " + entrance.key()).getBytes(UTF_8), false);
            return new Listing(file, LockFile.acquire(file));
        });
    }

    /** The hubs of other processes, in a steady order. What dead ones have left is removed. */
    public static List<Entrance> running(Folders folders) throws IOException {
        Path folder = folder(folders);
        return LockFile.locked(lockFile(folder), () -> {
            List<Entrance> found = new ArrayList<>();
            for (Path file : new TreeSet<>(PrivateFiles.list(folder))) {
                if (Files.isRegularFile(file) && !LockFile.isHeldHere(file)) {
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
        try (LockFile free = LockFile.tryAcquire(file)) {
            String[] words = free == null ? new String(Files.readAllBytes(file), UTF_8).split(" ", 2) : new String[0];
            return words.length == 2 ? new Entrance(URI.create(words[0]), words[1]) : null;
        } catch (NoSuchFileException justStopped) {
            return null;
        }
    }

    private static Path folder(Folders folders) throws IOException {
        return PrivateFiles.createFolders(folders.data().resolve("hubs"));
    }

    private static Path lockFile(Path folder) {
        return folder.resolveSibling("hubs.lock");
    }

    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(file);
        } catch (IOException ignored) {
            // Without its lock the file counts for nothing, and the next reader removes it.
        }
    }
}
