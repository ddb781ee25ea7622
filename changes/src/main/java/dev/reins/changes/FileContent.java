package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One side of a file's merge: a file, a link or nothing, with the id of its bytes as they are on a disk.
 *
 * @param file where those bytes are; null if only their id is known
 */
record FileContent(FileVersion version, @Nullable Path file) {
    static final FileContent ABSENT = new FileContent(FileVersion.ABSENT, null);

    private static final int MAX_TEXT_BYTES = 64 << 20;
    /** What a path holds. A folder counts as nothing. */
    static FileContent of(FileVersion version, @Nullable Path file) {
        return version.hasContent() ? new FileContent(version, file) : ABSENT;
    }

    static FileContent read(Path file, Blobs blobs) throws IOException {
        FileStat stat = FileStat.of(file);
        if (stat == null || !stat.hasContent()) {
            throw new IOException(file + " changed meanwhile; try again");
        }
        return new FileContent(new FileVersion(stat.mode(), blobs.hash(file, stat)), file);
    }

    boolean isAbsent() {
        return version.isAbsent();
    }

    /** Whether the two are the same but for their permission bits. */
    boolean sameAs(FileContent other) {
        return version.type() == other.version.type() && version.blob().equals(other.version.blob());
    }

    /** Whether it is a file that can be merged line by line. */
    boolean isText() throws IOException {
        if (file == null || !version.isFile() || Files.size(file) > MAX_TEXT_BYTES) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return RawPaths.raw(in.readNBytes(TextComparer.SNIFFED_BYTES)).indexOf(0) < 0;
        }
    }

    FileContent withMode(int mode) {
        return new FileContent(new FileVersion(mode, version.blob()), file);
    }

    /** The same, in a form that is neither merged by lines nor kept. */
    FileContent withoutBytes() {
        return new FileContent(version, null);
    }

    /** Puts the bytes into a store, and fails if they are no longer those that were looked at. */
    void storeIn(Blobs blobs) throws IOException {
        if (!isAbsent()) {
            FileStat stat = FileStat.of(requireNonNull(file));
            if (stat == null || !stat.hasContent() || !blobs.put(file, stat).equals(version.blob())) {
                throw new IOException(file + " changed meanwhile; try again");
            }
        }
    }
}
