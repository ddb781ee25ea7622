package dev.reins.workbench.home;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes files (0600) and folders (0700) that only their owner can open, from their first moment. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");
    private static final boolean POSIX = File.separatorChar == '/';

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
        if (POSIX && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(file)) {
            Files.setPosixFilePermissions(file, FILE);
        }
        return open(file, StandardOpenOption.TRUNCATE_EXISTING);
    }

    private static FileAttribute<?>[] attributes(Set<PosixFilePermission> permissions) {
        return POSIX
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)}
                : new FileAttribute<?>[0];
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
