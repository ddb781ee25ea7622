package dev.reins.changes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the snapshot that a turn began with from a store in format 1, so that a turn which was left open can be closed. */
final class FormatOneManifest {
    private static final String FORMAT = "reins-manifest 1";

    private FormatOneManifest() {}

    /** Null if there is none. The file {@code latest} has its differences from {@code base}. */
    static @Nullable SnapshotNode read(Path store) throws IOException {
        Map<String, SnapshotNode> nodes = new TreeMap<>();
        if (!apply(store.resolve("base"), nodes) || !apply(store.resolve("latest"), nodes)) {
            return null;
        }
        Map<String, SnapshotNode> folders = new HashMap<>();
        for (SnapshotNode node : nodes.values()) {
            if (!node.path.isEmpty()) {
                Objects.requireNonNull(folders.get(RawPaths.parent(node.path)))
                        .children()
                        .add(node);
            }
            if (node.isOpenFolder()) {
                node.setChildren(new ArrayList<>(), null);
                folders.put(node.path, node);
            }
        }
        return nodes.get("");
    }

    private static boolean apply(Path file, Map<String, SnapshotNode> nodes) throws IOException {
        ByteBuffer in = SnapshotManifest.open(file, FORMAT);
        if (in == null) {
            return false;
        }
        // The workspace and the packs.
        SnapshotManifest.text(in);
        SnapshotManifest.text(in);
        for (int left = in.getInt(); left > 0; left--) {
            String path = SnapshotManifest.text(in);
            nodes.remove(path);
            if (in.get() != 0) {
                FileStat stat = new FileStat(in.getInt(), in.getLong(), in.getLong(), in.getLong());
                SnapshotNode node = new SnapshotNode(path, stat, in.get() != 0);
                int gap = in.get();
                node.gap = gap < 0 ? null : SnapshotManifest.GAPS.get(gap);
                node.blob = SnapshotManifest.text(in);
                nodes.put(path, node);
            }
        }
        return true;
    }
}
