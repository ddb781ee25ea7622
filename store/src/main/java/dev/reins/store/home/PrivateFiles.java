package dev.reins.store.home;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Makes files (0600) and folders (0700) that only their owner can open, from their first moment. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");

    /** Work on files. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object> {
        T run() throws IOException;
    }

    private PrivateFiles() {}

    /** Creates the folder and any missing parents. */
    public static void createFolders(Path folder) throws IOException {
        Files.createDirectories(folder, attributes(FOLDER));
    }

    /** Opens a file for writing, and creates it if it is missing. */
    public static FileChannel open(Path file, StandardOpenOption mode) throws IOException {
        return FileChannel.open(
                file,
                new HashSet<>(List.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode)),
                attributes(FILE));
    }

    /** Opens a file that the user named, empty. It may be a pipe or a device, which keeps its permissions. */
    public static FileChannel overwrite(Path file) throws IOException {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(file)) {
            Files.setPosixFilePermissions(file, FILE);
        }
        return open(file, StandardOpenOption.TRUNCATE_EXISTING);
    }

    /** Replaces a file in one step. The new content is on the disk before it takes the place of the old. */
    public static void replace(Path file, byte[] content) throws IOException {
        replace(file, content, true);
    }

    /** As {@link #replace(Path, byte[])}, but without {@code durably} a power cut may leave the file empty. */
    public static void replace(Path file, byte[] content, boolean durably) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (FileChannel channel = open(draft, StandardOpenOption.CREATE_NEW)) {
                Channels.newOutputStream(channel).write(content);
                if (durably) {
                    channel.force(false);
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Gives a file this content, and its folder, unless it has just that already. */
    public static void ensure(Path file, byte[] content) throws IOException {
        boolean intact = file.toFile().length() == content.length
                && Files.isReadable(file)
                && Arrays.equals(content, Files.readAllBytes(file));
        if (!intact) {
            createFolders(file.resolveSibling(""));
            replace(file, content);
        }
    }

    /**
     * Does brief work while no other thread or process does under the same lock file. The system's locks belong to a whole
     * process, so threads take turns here first.
     */
    public static synchronized <T extends @Nullable Object> T locked(Path lockFile, Work<T> work) throws IOException {
        try (FileChannel channel = open(lockFile, StandardOpenOption.WRITE);
                var _ = channel.lock()) {
            return work.run();
        }
    }

    private static FileAttribute<?>[] attributes(Set<PosixFilePermission> permissions) {
        return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
    }

    /** Why a file operation failed, in words. For the commonest causes the JDK's message is only the path. */
    public static String cause(IOException failure) {
        return switch (failure) {
            case AccessDeniedException denied -> "permission denied for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " or its folder does not exist";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            default -> String.valueOf(failure.getMessage());
        };
    }
}
