package dev.reins.sandbox.backend;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes the files that are mounted over hidden ones. None can be opened. Each has the size, time and kind of the file that it hides,
 * so git takes a tracked one for unchanged, and can go on to commit the others.
 */
final class HiddenFileSubstitutes {
    private final Path folder;
    private final AtomicInteger made = new AtomicInteger();

    /** The folder has to be readable inside. */
    HiddenFileSubstitutes(Path folder) {
        this.folder = folder;
    }

    /** What to mount over a regular file. */
    Path of(Path hidden) throws IOException {

        PosixFileAttributes real = Files.readAttributes(hidden, PosixFileAttributes.class);
        Path substitute = folder.resolve("hidden-" + made.incrementAndGet());
        try (RandomAccessFile sparse = new RandomAccessFile(substitute.toFile(), "rw")) {
            sparse.setLength(real.size());
        }
        Set<PosixFilePermission> kept = EnumSet.of(PosixFilePermission.OWNER_EXECUTE);
        kept.retainAll(real.permissions());
        return Files.setPosixFilePermissions(Files.setLastModifiedTime(substitute, real.lastModifiedTime()), kept);
    }
}
