package dev.reins.agents.machine;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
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

    public static void removeIfFolder(Path file) throws IOException {
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
            PrivateFiles.deleteTree(file);
        }
    }
}
