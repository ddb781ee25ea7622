package dev.reins.changes;

import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of the previous snapshot that are unchanged on the disk. This is all that a later snapshot does for each untouched file, so
 * it is spread over the processors.
 */
final class UnchangedEntries {
    private final List<SnapshotNode> folders = new ArrayList<>();
    private final Set<SnapshotNode> touched = ConcurrentHashMap.newKeySet();
    /** The paths of the folders that have something to look at, however deep down. */
    private final Set<String> toRescan = ConcurrentHashMap.newKeySet();

    private int entries;

    UnchangedEntries(@Nullable SnapshotNode previous) {
        if (previous != null) {
            previous.forEach(node -> {
                entries++;
                if (node.isOpenFolder()) {
                    folders.add(node);
                }
            });
        }
    }

    int entries() {
        return entries;
    }

    void checkDisk() {
        folders.parallelStream().forEach(folder -> {
            boolean sameEntries = check(folder, false);
            boolean settled = sameEntries;
            for (SnapshotNode child : folder.children) {
                if (!child.isOpenFolder()) {
                    settled &= child.gap != Reason.IGNORED && check(child, sameEntries) && child.gap == null;
                }
            }
            if (!settled) {
                markForRescan(folder);
            }
        });
    }

    private boolean check(SnapshotNode node, boolean sameInode) {
        boolean same;
        try {
            same = !node.recent
                    && (sameInode ? node.stat.stillHolds(node.file) : node.stat.matches(FileStat.of(node.file)));
        } catch (IOException e) {
            same = false;
        }
        if (!same) {
            touched.add(node);
        }
        return same;
    }

    /** Has every folder looked at that holds an entry which may no longer be covered. */
    void checkCover(Predicate<SnapshotNode> covered) {
        folders.parallelStream()
                .filter(folder -> !folder.children.stream().allMatch(covered))
                .forEach(this::markForRescan);
    }

    private void markForRescan(SnapshotNode folder) {
        String path = folder.path;
        while (toRescan.add(path)) {
            path = RawPaths.parent(path);
        }
    }

    /** Whether the node's stat is still true. That of an ignored entry is not checked. */
    boolean isUntouched(SnapshotNode node) {
        return node.gap != Reason.IGNORED && !touched.contains(node);
    }

    /** Whether this is a folder that the next snapshot can share, with all that is in it. */
    boolean isReusable(SnapshotNode node) {
        return node.isOpenFolder() && !toRescan.contains(node.path);
    }
}
