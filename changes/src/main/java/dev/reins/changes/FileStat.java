package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a file by which a snapshot tells that it is untouched. The system sets the change time on every write, rename and chmod, and no program
 * can set it back.
 *
 * @param changed the change time, in nanoseconds
 */
record FileStat(int mode, long size, long inode, long changed) {
    private static final LinkOption[] NO_FOLLOW = {LinkOption.NOFOLLOW_LINKS};
    private static final long SECOND = 1_000_000_000;

    /** Null if there is no such file. A link is not followed. */
    static @Nullable FileStat of(Path file) throws IOException {
        Map<String, Object> found;
        try {
            found = Files.readAttributes(file, "unix:mode,size,ino,ctime", NO_FOLLOW);
        } catch (NoSuchFileException gone) {
            return null;
        }
        return new FileStat(
                (Integer) Objects.requireNonNull(found.get("mode")),
                (Long) Objects.requireNonNull(found.get("size")),
                (Long) Objects.requireNonNull(found.get("ino")),
                ((FileTime) Objects.requireNonNull(found.get("ctime"))).to(TimeUnit.NANOSECONDS));
    }

    static FileStat require(Path file) throws IOException {
        FileStat stat = of(file);
        if (stat == null) {
            throw new NoSuchFileException(file.toString());
        }
        return stat;
    }

    /**
     * Whether a file that is known to have the same inode is untouched. The change time alone tells, and the JDK gives it
     * out faster, unless the file system is one of the simple ones that count whole seconds.
     */
    boolean stillHolds(Path file) throws IOException {
        return isCoarse(changed) ? matches(of(file)) : changeTime(file) == changed;
    }

    static long changeTime(Path file) throws IOException {
        return ((FileTime) Files.getAttribute(file, "unix:ctime", NO_FOLLOW)).to(TimeUnit.NANOSECONDS);
    }

    /** The latest that a missing file can have gone: the change time of the nearest folder above it. */
    static long nearestChangeTime(Path missing) {
        for (Path each = missing.getParent(); each != null; each = each.getParent()) {
            try {
                return changeTime(each);
            } catch (IOException goneToo) {
                // The one above it knows.
            }
        }
        return now();
    }

    /** Whether a time is from a file system that counts whole seconds. */
    static boolean isCoarse(long time) {
        return time % SECOND == 0;
    }

    /** How much earlier than the real moment a file's time can be. The system stamps files from a clock that moves in ticks. */
    static long lag(long time) {
        return isCoarse(time) ? 2 * SECOND : SECOND / 50;
    }

    /** The system's time, which stamps files whatever clock the ledger was given. */
    static long now() {
        return nanos(Instant.now());
    }

    static long nanos(Instant time) {
        return time.getEpochSecond() * SECOND + time.getNano();
    }

    int type() {
        return mode & FileVersion.TYPE;
    }

    /** Whether it is a file or a link. */
    boolean hasContent() {
        return type() == FileVersion.FILE || type() == FileVersion.LINK;
    }

    /** Whether another change after that moment could get the same time. Some file systems count whole seconds. */
    boolean isRecent(long moment) {
        return changed > moment - (isCoarse(changed) ? 3 * SECOND : SECOND / 20);
    }

    // Written out because a record's own is slow to link and slow under the quick compiler.
    boolean matches(@Nullable FileStat other) {
        return other != null
                && changed == other.changed
                && inode == other.inode
                && size == other.size
                && mode == other.mode;
    }
}
