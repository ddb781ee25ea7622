package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Spares a new worktree's first snapshot the reading of its files. A file takes its blob from another work tree's snapshot if
 * the new one's git index has that same blob for it, and the file is untouched since git wrote it. The index alone would not
 * do: it has the id of a file after line-end conversion and filters.
 *
 * <p>It reads the index itself, since git prints change times only for debugging. An index in another form than the usual
 * versions 2 and 3 with SHA-1 matches nothing, and the files are read.
 */
final class IndexedFiles {
    private static final int SIGNATURE = 0x44495243;
    private static final int ID_AT = 40;
    private static final int FLAGS_AT = 60;
    private static final int EXTENDED = 0x4000;

    private final ByteBuffer index;
    private final long written;
    private final SnapshotNode sibling;
    private final Map<String, Integer> entries = new HashMap<>();

    private IndexedFiles(byte[] index, long written, SnapshotNode sibling) {
        this.index = ByteBuffer.wrap(index);
        this.written = written;
        this.sibling = sibling;
    }

    /** Null if the folder is not the top of a work tree with such an index. */
    static @Nullable IndexedFiles read(Path top, SnapshotNode sibling, Map<String, String> env) {
        try {
            Path git = top.resolve(".git");
            if (Files.isRegularFile(git)) {
                git = top.resolve(
                        Files.readString(git).replaceFirst("^gitdir:", "").strip());
            }
            Path file = git.resolve("index");
            long written = FileStat.changeTime(file);
            IndexedFiles files = new IndexedFiles(Files.readAllBytes(file), written, sibling);
            if (!files.parse()) {
                return null;
            }
            // These can be rewritten in one work tree and not in the other, and keep their size.
            Git.in(top, env)
                    .fields("ls-files", "-z", "--", ".", ":(exclude,attr:!filter !working-tree-encoding)")
                    .forEach(files.entries::remove);
            return files;
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException other) {
            return null;
        }
    }

    private boolean parse() {
        if (index.getInt(0) != SIGNATURE || index.getInt(4) > 3) {
            return false;
        }
        byte[] bytes = index.array();
        for (int left = index.getInt(8), at = 12; left > 0; left--) {
            int name = at + FLAGS_AT + ((index.getShort(at + FLAGS_AT) & EXTENDED) == 0 ? 2 : 4);
            int end = name;
            while (bytes[end] != 0) {
                end++;
            }
            entries.put(new String(bytes, name, end - name, ISO_8859_1), at);
            // One to eight zeros pad an entry.
            at += (end - at + 8) & ~7;
        }
        return true;
    }

    /** The other work tree's node with this file's content, or null if it has to be read. */
    @Nullable
    SnapshotNode sameAs(SnapshotNode file) {
        Integer at = entries.get(file.path);
        if (at == null || file.stat.isRecent(written)) {
            return null;
        }
        long changed = TimeUnit.SECONDS.toNanos(Integer.toUnsignedLong(index.getInt(at))) + index.getInt(at + 4);
        SnapshotNode other = sibling.nearest(file.path);
        boolean same = changed == file.stat.changed()
                && other.path.equals(file.path)
                && other.stat.size() == file.stat.size()
                && other.blob.equals(HexFormat.of().formatHex(index.array(), at + ID_AT, at + FLAGS_AT));
        return same ? other : null;
    }
}
