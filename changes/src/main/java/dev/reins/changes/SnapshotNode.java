package dev.reins.changes;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a snapshot, and through its children the whole of one. The scan that makes a node fills it in; after that
 * it does not change, and later snapshots share it for as long as its file is untouched.
 */
final class SnapshotNode {
    final String path;
    final Path file;
    FileStat stat;
    /** The stat was taken so soon after a change that it cannot vouch for the content. */
    boolean recent;

    String blob = "";
    /** Why the content is not held, or null if it is. */
    UncoveredPath.@Nullable Reason gap;
    /** In the order of their paths. */
    List<SnapshotNode> children = List.of();

    SnapshotNode(String path, Path file, FileStat stat, boolean recent) {
        this.path = path;
        this.file = file;
        this.stat = stat;
        this.recent = recent;
    }

    /** Whether this is a folder whose entries are known. */
    boolean isOpenFolder() {
        return gap == null && stat.type() == FileVersion.FOLDER;
    }

    FileVersion version() {
        return new FileVersion(stat.mode(), blob);
    }

    /** The node at a path below this one, or else the deepest one above that path. */
    SnapshotNode nearest(String wanted) {
        int slash = wanted.indexOf('/', path.length() + 1);
        SnapshotNode probe = new SnapshotNode(slash < 0 ? wanted : wanted.substring(0, slash), file, stat, false);
        int found = Collections.binarySearch(children, probe, Comparator.comparing(node -> node.path));
        if (found < 0) {
            return this;
        }
        return slash < 0 ? children.get(found) : children.get(found).nearest(wanted);
    }

    /** Visits this node and all below it, parents first. */
    void forEach(Consumer<SnapshotNode> visitor) {
        visitor.accept(this);
        for (int i = 0; i < children.size(); i++) {
            children.get(i).forEach(visitor);
        }
    }

    /** Visits the two nodes at one path. One of them may be missing. */
    @FunctionalInterface
    interface PairVisitor {
        /** Returns whether to go on to the children. */
        boolean visit(String path, @Nullable SnapshotNode before, @Nullable SnapshotNode after);
    }

    /** Walks two snapshots side by side, parents first, and skips the nodes that they share. */
    @SuppressWarnings("ReferenceEquality")
    static void compare(@Nullable SnapshotNode before, @Nullable SnapshotNode after, PairVisitor pairs) {
        if (before == after
                || !pairs.visit(Objects.requireNonNull(before == null ? after : before).path, before, after)) {
            return;
        }
        List<SnapshotNode> left = before == null ? List.of() : before.children;
        List<SnapshotNode> right = after == null ? List.of() : after.children;
        int l = 0;
        int r = 0;
        while (l < left.size() && r < right.size()) {
            int order = left.get(l) == right.get(r) ? 0 : left.get(l).path.compareTo(right.get(r).path);
            compare(order <= 0 ? left.get(l++) : null, order >= 0 ? right.get(r++) : null, pairs);
        }
        while (l < left.size() || r < right.size()) {
            compare(l < left.size() ? left.get(l++) : null, r < right.size() ? right.get(r++) : null, pairs);
        }
    }
}
