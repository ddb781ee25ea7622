package dev.reins.agents.machine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** Writes in the cache folder, where whatever is in the way is damage and may go. */
public final class CacheFiles {
    private CacheFiles() {}

    /** Creates a folder and its missing parents, for their owner alone. A file or a dead link in its place is removed. */
    public static Path createFolder(Path folder) throws IOException {
        if (Files.isRegularFile(folder) || (Files.isSymbolicLink(folder) && !Files.exists(folder))) {
            Files.deleteIfExists(folder);
        }
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Gives a file new content in one rename. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = Files.createTempFile(requireNonNull(file.getParent()), ".", ".part");
        try {
            Files.write(draft, content);
            removeIfFolder(file);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public static void removeIfFolder(Path file) throws IOException {
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
            remove(file);
        }
    }

    /** Deletes a file, or a folder with all in it. It follows no link. */
    public static void remove(Path path) throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> paths = Files.walk(path)) {
                for (Path inner : paths.toList().reversed()) {
                    Files.deleteIfExists(inner);
                }
            } catch (UncheckedIOException e) {
                throw new IOException(Causes.of(requireNonNull(e.getCause())), e);
            }
        }
    }
}
