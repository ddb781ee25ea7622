package dev.reins.sandbox.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reins.client.confinement.FileAccess;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Opens a file name by name, each in the folder that is open already, so that a link that is laid meanwhile is not followed. */
public final class LinkFreeFiles {
    private LinkFreeFiles() {}

    /** Opens a file at or below a root that cannot be replaced. To write, it creates the file, but not its folder. */
    public static SeekableByteChannel open(Path root, Path file, FileAccess access) throws IOException {
        Set<OpenOption> options = access == FileAccess.WRITE
                ? Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE, NOFOLLOW_LINKS)
                : Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS);
        if (root.equals(file)) {
            return Files.newByteChannel(file, options);
        }
        try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
            if (top instanceof SecureDirectoryStream<Path> secure) {
                return openBelow(secure, root.relativize(file), options);
            }
            throw new IOException("this Java cannot open files safely for a sandbox. Use Java 25, or serve no files");
        }
    }

    private static SeekableByteChannel openBelow(SecureDirectoryStream<Path> folder, Path rest, Set<OpenOption> options)
            throws IOException {
        if (rest.getNameCount() == 1) {
            return folder.newByteChannel(rest, options);
        }
        try (SecureDirectoryStream<Path> inner = folder.newDirectoryStream(rest.getName(0), NOFOLLOW_LINKS)) {
            return openBelow(inner, rest.subpath(1, rest.getNameCount()), options);
        }
    }
}
