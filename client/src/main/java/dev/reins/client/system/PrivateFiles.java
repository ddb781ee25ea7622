package dev.reins.client.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, replaces and deletes files (0600) and folders (0700) that only their owner can open, from their first moment. */
public final class PrivateFiles {
    public static final Set<PosixFilePermission> FILE = Set.copyOf(PosixFilePermissions.fromString("rw-------"));
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");

    /** Work on files. */
    @FunctionalInterface
    public interface FileWork<T extends @Nullable Object> {
        T run() throws IOException;
    }

    /** Creates the draft that is to take a file's place. */
    @FunctionalInterface
    public interface DraftWriter {
        void write(Path draft) throws IOException;
    }

    private PrivateFiles() {}

    /** Creates the folder and any missing parents. */
    public static Path createFolders(Path folder) throws IOException {
        return Files.createDirectories(folder, asFileAttribute(FOLDER));
    }

    /** Creates an empty file, which must not exist. */
    public static Path createFile(Path file) throws IOException {
        return Files.createFile(file, asFileAttribute(FILE));
    }

    /** Opens a file for writing, and creates it if it is missing. */
    public static FileChannel open(Path file, StandardOpenOption mode) throws IOException {
        return FileChannel.open(
                file, new HashSet<>(List.of(StandardOpenOption.CREATE, WRITE, mode)), asFileAttribute(FILE));
    }

    /** Opens a file that the user named, empty. It may be a pipe or a device, which keeps its permissions. */
    public static FileChannel overwrite(Path file) throws IOException {
        if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isWritable(file)) {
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
        String name = "." + file.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        replace(file, file.resolveSibling(name), draft -> {
            try (FileChannel channel = open(draft, StandardOpenOption.CREATE_NEW)) {
                Channels.newOutputStream(channel).write(content);
                if (durably) {
                    channel.force(false);
                }
            }
        });
    }

    /**
     * Replaces a file, or a link itself, by a draft that the caller names and writes. A failure leaves the file as it was, and no
     * draft. One that a killed process has left under this name is removed first.
     */
    public static void replace(Path file, Path draft, DraftWriter writer) throws IOException {
        try {
            Files.deleteIfExists(draft);
            writer.write(draft);
            rename(draft, file);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Renames a file or a folder in one step, within its file system. */
    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Deletes a file, or a folder with all in it, if it is there. No link is followed. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            // Some build tools make their folders read-only.
            if (!Files.isWritable(path)) {
                Files.setPosixFilePermissions(path, FOLDER);
            }
            for (Path entry : list(path)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Visits all that is in a tree but its folders, as far as it can be read while others change it. No link is followed. */
    public static void forEachFile(Path path, BiConsumer<Path, BasicFileAttributes> visitor) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (attributes.isDirectory()) {
                list(path).forEach(entry -> forEachFile(entry, visitor));
            } else {
                visitor.accept(path, attributes);
            }
        } catch (IOException goneMeanwhile) {
            // The rest still counts.
        }
    }

    /** The entries of a folder, in no order. */
    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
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

    /** Where a path really leads, even if its last parts do not exist. */
    public static Path realPath(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException missing) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : realPath(parent).resolve(absolute.getFileName()).normalize();
        }
    }

    /** Why a file operation failed, in words. For the commonest causes the JDK's message is only the path. */
    public static String cause(IOException failure) {
        return switch (failure) {
            case AccessDeniedException denied -> "permission denied for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " or its folder does not exist";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            case DirectoryNotEmptyException full -> full.getFile() + " is not empty";
            case ClosedByInterruptException interrupted -> "it was interrupted";
            default -> String.valueOf(failure.getMessage());
        };
    }
}
