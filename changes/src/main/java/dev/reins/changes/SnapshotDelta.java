package dev.reins.changes;

import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The difference between two snapshots. */
record SnapshotDelta(List<VersionMove> moves, List<UncoveredPath> uncovered) {
    /** The end must be the disk as it is now. */
    static SnapshotDelta between(SnapshotNode start, SnapshotNode end) {
        Comparison comparison = new Comparison();
        SnapshotNode.compare(start, end, comparison::survey);
        SnapshotNode.compare(start, end, comparison::record);
        return new SnapshotDelta(comparison.moves, comparison.uncovered);
    }

    private static final class Comparison {
        private final List<VersionMove> moves = new ArrayList<>();
        private final List<UncoveredPath> uncovered = new ArrayList<>();
        /** What was not covered and has left its place, by inode. */
        private final Map<Long, SnapshotNode> departed = new HashMap<>();

        private boolean rulesChanged;

        boolean survey(String path, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
            if (before != null && before.gap != null && (after == null || after.stat.inode() != before.stat.inode())) {
                departed.put(before.stat.inode(), before);
            }
            rulesChanged |= (path.equals(".gitignore") || path.endsWith("/.gitignore"))
                    && !version(before).blob().equals(version(after).blob());
            return true;
        }

        boolean record(String path, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
            Reason was = before == null ? null : before.gap;
            Reason is = after == null ? null : after.gap;
            if (was == null && is == null) {
                if (before == null && after != null && movedIn(after)) {
                    uncovered.add(new UncoveredPath(RawPaths.text(path), Reason.MOVED_IN));
                    return false;
                }
                FileVersion from = version(before);
                FileVersion to = version(after);
                if (!path.isEmpty() && (from.mode() != to.mode() || !from.blob().equals(to.blob()))) {
                    moves.add(new VersionMove(path, from, to));
                }
                return true;
            }
            Reason reason = Objects.requireNonNull(is == null || (is == Reason.IGNORED && was != null) ? was : is);
            if (isChange(path, reason, before, after)) {
                uncovered.add(new UncoveredPath(RawPaths.text(path), reason));
            }
            return false;
        }

        /**
         * Whether this is something uncovered under a new name, whose only copy an undo would delete. A new file often
         * gets the inode of a deleted one, so it must also be as old.
         */
        private boolean movedIn(SnapshotNode node) {
            SnapshotNode source = departed.get(node.stat.inode());
            if (source == null || source.stat.type() != node.stat.type()) {
                return false;
            }
            try {
                var attributes = Files.readAttributes(node.file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                return attributes.creationTime().to(TimeUnit.NANOSECONDS) <= source.stat.changed();
            } catch (IOException vanished) {
                return false;
            }
        }

        private boolean isChange(
                String path, Reason reason, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
            if (before == null) {
                // Builds make ignored files all the time, but one that the turn's own rule hides is worth a word.
                return reason != Reason.IGNORED || (rulesChanged && !path.equals(".git"));
            }
            return after == null
                    || switch (reason) {
                        case IGNORED -> before.gap != after.gap;
                        case REPOSITORY -> false;
                        default -> !before.stat.matches(after.stat);
                    };
        }

        private static FileVersion version(@Nullable SnapshotNode node) {
            return node == null ? FileVersion.ABSENT : node.version();
        }
    }
}
