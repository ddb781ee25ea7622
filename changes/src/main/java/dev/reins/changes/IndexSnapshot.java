package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes a snapshot for a new worktree's first one to start from, with no file read. The change times come from its git index, and
 * the content from the snapshot of another work tree that has the same blob at the same path. The index alone would not do: its
 * ids are those after line-end conversion and filters. What does not match is left out, for the scan to find and read.
 *
 * <p>It reads the index itself, since git prints change times only for debugging. One in another form than the usual versions 2
 * and 3 with SHA-1 gives nothing.
 */
final class IndexSnapshot {
    private static final int SIGNATURE = 0x44495243;

    // Where the fields of an entry are.
    private static final int INODE_AT = 20;
    private static final int MODE_AT = 24;
    private static final int SIZE_AT = 36;
    private static final int ID_AT = 40;
    private static final int FLAGS_AT = 60;

    private static final int EXTENDED = 0x4000;

    /** A folder whose files are being gathered. */
    private static final class OpenFolder {
        final SnapshotNode node;
        final List<SnapshotNode> folders = new ArrayList<>();
        final EncodedFiles.@Nullable Selection files;

        OpenFolder(SnapshotNode node, @Nullable SnapshotNode sibling) {
            this.node = node;
            EncodedFiles theirs = sibling == null ? null : sibling.encoded();
            files = theirs == null ? null : theirs.select();
        }
    }

    private final Path top;
    private final boolean fresh;
    private final Map<String, SnapshotNode> siblings = new HashMap<>();
    private final Map<String, OpenFolder> folders = new HashMap<>();
    /** For each of git's modes, the one that such files have on this disk. */
    private final Map<Integer, Integer> modes = new HashMap<>();

    private final Set<String> filtered = new HashSet<>();
    private final ByteArrayOutputStream listing = new ByteArrayOutputStream();

    private IndexSnapshot(Path top, boolean fresh) {
        this.top = top;
        this.fresh = fresh;
    }

    /**
     * Null if the folder is not the top of a work tree with such an index.
     *
     * @param sibling as it was read, with its files still encoded
     * @param fresh whether git has just checked the folder out, and nothing else has been there. Otherwise no folder vouches for
     *     its entries, so that the scan lists each and checks the modes
     */
    static @Nullable SnapshotNode of(Path top, SnapshotNode sibling, boolean fresh, LedgerOptions options)
            throws IOException {
        IndexSnapshot snapshot = new IndexSnapshot(top, fresh);
        sibling.forEachDecoded(node -> snapshot.siblings.put(node.path, node));
        try {
            Path file = CoveredFolder.gitFolder(top).resolve("index");
            long written = FileStat.changeTime(file);
            ByteBuffer index = ByteBuffer.wrap(Files.readAllBytes(file));
            if (index.getInt(0) != SIGNATURE || index.getInt(4) > 3 || FileStat.isCoarse(written)) {
                return null;
            }
            snapshot.findFiltered(Git.in(top, options.env()));
            snapshot.addEntries(index, fresh ? Long.MAX_VALUE : written - FileStat.lag(written));
            // A write in the same tick as git's would get the same time.
            while (fresh && FileStat.now() < written + FileStat.lag(written) && FileStat.now() > written) {
                LockSupport.parkNanos(FileStat.lag(written) / 4);
            }
            return snapshot.finish(options);
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException anotherForm) {
            FileTasks.checkInterrupt();
            return null;
        }
    }

    /** A filter can rewrite a file in one work tree and not in the other, and keep its size. */
    private void findFiltered(Git git) throws IOException {
        if (git.succeeds("config", "--get-regexp", "^filter\\.")) {
            filtered.addAll(git.fields("ls-files", "-z", "--", ".", ":(exclude,attr:!filter)"));
        }
    }

    private void addEntries(ByteBuffer index, long trustedUntil) throws IOException {
        byte[] bytes = index.array();
        OpenFolder folder = folder("");
        byte[] prefix = {};
        for (int left = index.getInt(8), at = index.arrayOffset() + 12; left > 0; left--) {
            int path = at + FLAGS_AT + ((index.getShort(at + FLAGS_AT) & EXTENDED) == 0 ? 2 : 4);
            int name = path;
            int end = path;
            for (; bytes[end] != 0; end++) {
                name = bytes[end] == '/' ? end + 1 : name;
            }
            listing.write(bytes, path, end + 1 - path);
            if (!Arrays.equals(bytes, path, name, prefix, 0, prefix.length)) {
                prefix = Arrays.copyOfRange(bytes, path, name);
                folder = folder(new String(prefix, 0, Math.max(0, prefix.length - 1), ISO_8859_1));
            }
            long changed = TimeUnit.SECONDS.toNanos(Integer.toUnsignedLong(index.getInt(at))) + index.getInt(at + 4);
            long size = Integer.toUnsignedLong(index.getInt(at + SIZE_AT));
            EncodedFiles.Selection files = folder.files;
            if (files != null
                    && changed != 0
                    && changed < trustedUntil
                    && files.advanceTo(bytes, name, end, at + ID_AT, size)
                    && (filtered.isEmpty() || !filtered.contains(new String(bytes, path, end - path, ISO_8859_1)))) {
                // The index has the lower half of an inode's number.
                long inode =
                        (folder.node.stat.inode() >>> 32 << 32) | Integer.toUnsignedLong(index.getInt(at + INODE_AT));
                files.take(changed, inode, mode(index.getInt(at + MODE_AT), bytes, path, end));
            } else {
                folder.node.recent = true;
            }
            // One to eight zeros pad an entry.
            at += (end - at + 8) & ~7;
        }
    }

    private int mode(int gitMode, byte[] bytes, int path, int end) throws IOException {
        Integer known = modes.get(gitMode);
        if (known == null) {
            Path file = RawPaths.resolve(top, new String(bytes, path, end - path, ISO_8859_1));
            known = FileStat.require(file).mode();
            modes.put(gitMode, known);
        }
        return known;
    }

    private OpenFolder folder(String path) throws IOException {
        OpenFolder folder = folders.get(path);
        if (folder == null) {
            // The top also holds .git, which no index lists.
            FileStat stat = FileStat.require(RawPaths.resolve(top, path));
            folder = new OpenFolder(new SnapshotNode(path, stat, !fresh || path.isEmpty()), siblings.get(path));
            folders.put(path, folder);
            if (!path.isEmpty()) {
                folder(RawPaths.parent(path)).folders.add(folder.node);
            }
        }
        return folder;
    }

    private SnapshotNode finish(LedgerOptions options) throws IOException {
        for (OpenFolder folder : folders.values()) {
            folder.folders.sort(SnapshotNode.BY_PATH);
            folder.node.setChildren(folder.folders, folder.files == null ? null : folder.files.taken());
        }
        SnapshotNode root = folder("").node;
        root.listing = GitListing.checksum(listing.toByteArray(), options);
        return root;
    }
}
