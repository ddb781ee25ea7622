package dev.reins.agents.registry;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The folder of one agent in the cache, which holds {@code VERSION/ATTEMPT}. A version counts once it has its {@link
 * InstallManifest}.
 *
 * <p>Files are never moved, since install scripts write down their own paths. Each attempt has a folder of its own, so it
 * meets neither an npm that outlived a killed Reins nor an agent that still runs from a damaged copy. A file lock guards
 * all changes. The system frees it when its owner dies, and the next owner clears what was left.
 */
public record AgentFolder(Path path) {

    /** Fills an empty folder of a version, and describes the result. */
    public interface InstallAttempt {
        InstallManifest fill(Path files) throws IOException;
    }

    /** An agent in the settings may have any name. */
    public static AgentFolder of(Path root, String id) {
        return new AgentFolder(root.resolve(id.matches("[a-z][a-z0-9-]{0,63}") ? id : "_" + JsonCache.shortHash(id)));
    }

    /** The finished installs. */
    public Stream<InstallManifest> versions() {
        return children(path).stream().map(InstallManifest::in).filter(Objects::nonNull);
    }

    /** Makes a change under the lock. {@code waiting} is run first if another thread or process has that. */
    public InstallManifest locked(Runnable waiting, PrivateFiles.FileWork<InstallManifest> change) throws IOException {
        CacheFiles.createFolder(requireNonNull(path.getParent()));
        CacheFiles.createFolder(path);
        try (LockFile free = LockFile.tryAcquire(lockFile())) {
            if (free != null) {
                return change.run();
            }
        }
        waiting.run();
        return LockFile.locked(lockFile(), change);
    }

    /** Installs a version anew, or leaves nothing of it. The caller has the lock. */
    public static InstallManifest replace(Path version, InstallAttempt attempt) throws IOException {
        clear(version);
        boolean done = false;
        try {
            Path files = Files.createTempDirectory(CacheFiles.createFolder(version), "");
            InstallManifest manifest = attempt.fill(files);
            manifest.write(files);
            done = true;
            return manifest;
        } finally {
            if (!done) {
                clear(version);
            }
        }
    }

    /** Notes that this version is wanted, and deletes those that nothing needs. It never waits for another Reins. */
    public void prune(Path wanted) throws IOException {
        List<Path> old = OldVersions.beside(wanted, Instant.now());
        if (old.isEmpty()) {
            return;
        }
        try (LockFile lock = LockFile.tryAcquire(lockFile())) {
            if (lock != null) {
                for (Path version : old) {
                    PrivateFiles.deleteTree(version);
                }
            }
        }
    }

    private Path lockFile() throws IOException {
        CacheFiles.removeIfFolder(path.resolve(".lock"));
        return path.resolve(".lock");
    }

    /** Removes a version, but for the files from which an agent still runs. */
    private static void clear(Path version) throws IOException {
        for (Path child : children(version)) {
            if (!Files.isDirectory(child) || !OldVersions.isRunning(child)) {
                PrivateFiles.deleteTree(child);
            }
        }
        if (children(version).isEmpty()) {
            Files.deleteIfExists(version);
        }
    }

    private static List<Path> children(Path folder) {
        File[] files = folder.toFile().listFiles();
        return files == null ? List.of() : Stream.of(files).map(File::toPath).toList();
    }
}
