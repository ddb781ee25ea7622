package dev.reins.changes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a snapshot, and through its children the whole of one. The scan that makes a node fills it in; after that
 * later snapshots share it for as long as its file is untouched, and any thread may read it. Only
 * between turns may it lose its content again, if its pack is damaged.
 */
final class SnapshotNode {
    static final Comparator<SnapshotNode> BY_PATH = (a, b) -> a.path.compareTo(b.path);

    /** What git makes of an entry. */
    enum Tracking {
        TRACKED,
        UNTRACKED,
        IGNORED,
        /** One of Reins's own, which is never mentioned. */
        EXCLUDED
    }

    /** Raw, from the top of the covered folder. */
    final String path;

    FileStat stat;
    /** The stat was taken so soon after a change that it cannot vouch for the content. */
    boolean recent;

    Tracking tracking = Tracking.TRACKED;
    String blob = "";
    /** The pack that holds the blob. */
    String pack = "";
    /** Why the content is not held, or null if it is. */
    UncoveredPath.@Nullable Reason gap;
    /** For the top of a repository, the {@link GitListing#checksum} that its entries were sorted by. */
    long listing;

    private List<SnapshotNode> children = List.of();
    private @Nullable EncodedFiles encoded;

    SnapshotNode(String path, FileStat stat, boolean recent) {
        this.path = path;
        this.stat = stat;
        this.recent = recent;
    }

    /** In the order of their paths. */
    synchronized List<SnapshotNode> children() {
        if (encoded != null) {
            List<SnapshotNode> all = new ArrayList<>(children);
            encoded.decode(path, all);
            all.sort(BY_PATH);
            setChildren(all, null);
        }
        return children;
    }

    /** The children but for those of {@link #encoded}, which are all files. Ask for those first. */
    synchronized List<SnapshotNode> decodedChildren() {
        return children;
    }

    synchronized @Nullable EncodedFiles encoded() {
        return encoded;
    }

    synchronized void setChildren(List<SnapshotNode> decoded, @Nullable EncodedFiles rest) {
        children = decoded;
        encoded = rest;
    }

    /** Whether this is a folder whose entries are known. */
    boolean isOpenFolder() {
        return gap == null && stat.type() == FileVersion.FOLDER;
    }

    /** Whether this is a tracked file whose stat vouches for its blob, as nearly all entries are. */
    boolean isSettledFile() {
        return tracking == Tracking.TRACKED && !recent && gap == null && !blob.isEmpty();
    }

    String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    FileVersion version() {
        return new FileVersion(stat.mode(), blob);
    }

    @Nullable
    SnapshotNode child(String childPath) {
        List<SnapshotNode> all = children();
        int found = Collections.binarySearch(all, new SnapshotNode(childPath, stat, false), BY_PATH);
        return found < 0 ? null : all.get(found);
    }

    /** The node at a path below this one, or else the deepest one above that path. */
    SnapshotNode nearest(String wanted) {
        int slash = wanted.indexOf('/', path.length() + 1);
        SnapshotNode next = child(slash < 0 ? wanted : wanted.substring(0, slash));
        return next == null ? this : slash < 0 ? next : next.nearest(wanted);
    }

    /** Visits this node and all below it, parents first. */
    void forEach(Consumer<SnapshotNode> visitor) {
        visitor.accept(this);
        children().forEach(child -> child.forEach(visitor));
    }

    /** As {@link #forEach}, but it may pass over {@link #isSettledFile settled files}, and so is much quicker. */
    void forEachDecoded(Consumer<SnapshotNode> visitor) {
        visitor.accept(this);
        for (SnapshotNode child : decodedChildren()) {
            child.forEachDecoded(visitor);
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
        List<SnapshotNode> left = before == null ? List.of() : before.children();
        List<SnapshotNode> right = after == null ? List.of() : after.children();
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
