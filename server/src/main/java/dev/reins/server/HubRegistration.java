package dev.reins.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.server.access.PageAddress;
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
 * Registers a running hub in a private file with its {@link PageAddress}, and keeps that locked. The lock ends with
 * the process, so a killed hub is never mistaken for whatever has its port by now.
 */
public record HubRegistration(Path file, LockFile lock) implements AutoCloseable {
    /** Lists a hub until this is closed. */
    public static HubRegistration of(PageAddress pageAddress, Folders folders) throws IOException {
        Path folder = folder(folders);
        return LockFile.locked(lockFile(folder), () -> {
            Path file = folder.resolve(pageAddress.page().getPort() + "-" + UUID.randomUUID());
            PrivateFiles.replace(file, (pageAddress.page() + " " + pageAddress.key()).getBytes(UTF_8), false);
            return new HubRegistration(file, LockFile.acquire(file));
        });
    }

    /** The hubs of other processes, in a steady order. What dead ones have left is removed. */
    public static List<PageAddress> running(Folders folders) throws IOException {
        Path folder = folder(folders);
        return LockFile.locked(lockFile(folder), () -> {
            List<PageAddress> found = new ArrayList<>();
            for (Path file : new TreeSet<>(PrivateFiles.list(folder))) {
                if (Files.isRegularFile(file) && !LockFile.isHeldHere(file)) {
                    PageAddress pageAddress = read(file);
                    if (pageAddress != null) {
                        found.add(pageAddress);
                    } else {
                        Files.deleteIfExists(file);
                    }
                }
            }
            return found;
        });
    }

    private static @Nullable PageAddress read(Path file) throws IOException {
        try (LockFile free = LockFile.tryAcquire(file)) {
            String[] words = free == null ? new String(Files.readAllBytes(file), UTF_8).split(" ", 2) : new String[0];
            return words.length == 2 ? new PageAddress(URI.create(words[0]), words[1]) : null;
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
