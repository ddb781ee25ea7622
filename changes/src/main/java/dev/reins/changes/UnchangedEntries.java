package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of the previous snapshot that are unchanged on the disk. This is all that a later snapshot does for each
 * untouched file, so it is spread over the processors.
 */
final class UnchangedEntries {
    private final Path top;
    private final Set<SnapshotNode> touched = ConcurrentHashMap.newKeySet();
    /** The paths of the folders that have something to look at, however deep down. */
    private final Set<String> toRescan = ConcurrentHashMap.newKeySet();

    UnchangedEntries(Path top) {
        this.top = top;
    }

    private static List<SnapshotNode> folders(@Nullable SnapshotNode root) {
        List<SnapshotNode> folders = new ArrayList<>();
        if (root != null) {
            root.forEachDecoded(node -> {
                if (node.isOpenFolder()) {
                    folders.add(node);
                }
            });
        }
        return folders;
    }

    void checkDisk(@Nullable SnapshotNode previous) {
        folders(previous).parallelStream().forEach(this::checkFolder);
    }

    private void checkFolder(SnapshotNode folder) {
        Path place = RawPaths.resolve(top, folder.path);
        boolean sameEntries = check(folder, place, false);
        EncodedFiles encoded = folder.encoded();
        boolean encodedHold = encoded != null && sameEntries && encoded.stillHold(place);
        boolean settled = sameEntries && folder.tracking == SnapshotNode.Tracking.TRACKED;
        for (SnapshotNode child : encodedHold ? folder.decodedChildren() : folder.children()) {
            if (!child.isOpenFolder()) {
                settled &= check(child, RawPaths.resolve(place, child.name()), sameEntries) && child.isSettledFile();
            }
        }
        if (!settled) {
            markForRescan(folder.path);
        }
    }

    private boolean check(SnapshotNode node, Path file, boolean sameInode) {
        boolean same;
        try {
            same = !node.recent && (sameInode ? node.stat.stillHolds(file) : node.stat.matches(FileStat.of(file)));
        } catch (IOException e) {
            same = false;
        }
        if (!same) {
            touched.add(node);
        }
        return same;
    }

    /** Has every folder from this one down looked at that holds an entry which may no longer be covered as it was. */
    void checkCover(SnapshotNode root, Predicate<SnapshotNode> asBefore) {
        folders(root).parallelStream()
                .filter(folder -> !folder.children().stream().allMatch(asBefore))
                .forEach(folder -> markForRescan(folder.path));
    }

    void markForRescan(String folder) {
        String path = folder;
        while (toRescan.add(path)) {
            path = RawPaths.parent(path);
        }
    }

    /** Whether the node's stat is still true. */
    boolean isUntouched(SnapshotNode node) {
        return !touched.contains(node);
    }

    /** Whether this is a folder that the next snapshot can share, with all that is in it. */
    boolean isReusable(SnapshotNode node) {
        return node.isOpenFolder() && !toRescan.contains(node.path);
    }
}
