package dev.reins.agents.machine;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Writes in the cache folder, where whatever is in the way is damage and may go. */
public final class CacheFiles {
    private CacheFiles() {}

    /** Creates a folder and its missing parents, for their owner alone. A file or a dead link in its place is removed. */
    public static Path createFolder(Path folder) throws IOException {
        if (Files.isRegularFile(folder) || (Files.isSymbolicLink(folder) && !Files.exists(folder))) {
            Files.deleteIfExists(folder);
        }
        return PrivateFiles.createFolders(folder);
    }

    /** Gives a file new content in one rename. */
    public static void replace(Path file, byte[] content) throws IOException {
        removeIfFolder(file);
        PrivateFiles.replace(file, content, false);
    }

    /**
     * Keeps a native library from a jar in the cache, where its loader would unpack a copy for each process. The file is compared
     * each time, because loading a damaged library crashes the JVM. False if the jar has none for this system.
     */
    public static boolean unpackLibrary(Class<?> loader, String resource, Path file) throws IOException {
        try (InputStream packed = loader.getResourceAsStream(resource)) {
            if (packed != null) {
                removeIfFolder(file);
                PrivateFiles.ensure(file, packed.readAllBytes());
            }
            return packed != null;
        }
    }

    /** Deletes a folder that stands where a file belongs. */
    public static void removeIfFolder(Path file) throws IOException {
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
            PrivateFiles.deleteTree(file);
        }
    }
}
