package dev.reins.changes;

import dev.reins.changes.FolderScan.FoundEntry;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts files into a store. Content that the pool has is linked from there, and the rest goes into one new pack. */
final class ContentWriter implements AutoCloseable {
    private static final int READ_ATTEMPTS = 3;

    private final PackPool pool;
    private final Blobs blobs;
    private final Set<String> written = new HashSet<>();
    private final List<SnapshotNode> inNewPack = new ArrayList<>();

    ContentWriter(SnapshotStore store, PackPool pool) {
        this.pool = pool;
        this.blobs = new Blobs(store);
    }

    /** Gives a found file its content, or a reason for having none. One that has vanished leaves its snapshot. */
    void read(FoundEntry found, Path file, long scanBegan, long maxFileBytes) throws IOException {
        SnapshotNode node = found.node();
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            try {
                FileStat stat = FileStat.of(file);
                if (stat == null) {
                    found.parent().children().remove(node);
                    return;
                }
                node.stat = stat;
                node.recent = stat.isRecent(scanBegan);
                if (!stat.hasContent() || stat.size() > maxFileBytes) {
                    break;
                }
                SnapshotNode old = found.old();
                node.blob = blobs.hash(file, stat);
                if (old != null && old.blob.equals(node.blob)) {
                    node.pack = old.pack;
                } else {
                    store(node, file);
                }
                return;
            } catch (FileSystemException changedOrUnreadable) {
                // Tried again, in case it was being replaced.
                node.blob = "";
            }
        }
        node.gap = node.stat.size() > maxFileBytes ? Reason.TOO_LARGE : Reason.UNREADABLE;
    }

    /** Sees to it that the store has the node's blob. If the file has changed since it was hashed, the node gets the new one. */
    void store(SnapshotNode node, Path file) throws IOException {
        String pack = written.contains(node.blob) ? null : pool.find(node.blob);
        if (pack != null) {
            node.pack = pack;
            return;
        }
        if (!written.contains(node.blob)) {
            node.blob = blobs.put(file, node.stat);
            written.add(node.blob);
        }
        inNewPack.add(node);
    }

    void commit() throws IOException {
        String pack = blobs.commit();
        if (pack != null) {
            pool.add(pack);
            inNewPack.forEach(node -> node.pack = pack);
        }
    }

    @Override
    public void close() {
        blobs.close();
        pool.endSearch();
    }
}
