package dev.reins.changes;

import dev.reins.changes.UncoveredPath.Reason;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds what one snapshot spends on the files that git does not track, in all its folders together: the bytes that it
 * stores, and the entries that it lists. The smallest files get in first, since that protects the most.
 */
final class UntrackedBudget {
    /** A file counts as at least this, so that the budget also bounds their number. */
    private static final int LEAST_FILE_BYTES = 2048;

    /** A turn's new files get at least one part in this many of the budget, however full that was before. */
    private static final int RESERVE = 8;

    private final long total;
    private final List<SnapshotNode> candidates = new ArrayList<>();
    private long spent;
    private long entriesLeft;

    UntrackedBudget(long total) {
        this.total = total;
        entriesLeft = Math.max(1000, total / LEAST_FILE_BYTES);
    }

    int entriesLeft() {
        return (int) Math.min(entriesLeft, Integer.MAX_VALUE - 1);
    }

    /** Tells whether that many more entries may be listed, and if so counts them. */
    boolean takeEntries(int count) {
        boolean fits = count <= entriesLeft;
        entriesLeft -= fits ? count : 0;
        return fits;
    }

    /** Counts a file that stays covered whatever it costs. */
    void keep(SnapshotNode file) {
        spent += cost(file);
    }

    void offer(SnapshotNode file) {
        candidates.add(file);
    }

    /** Marks the offered files that do not fit as not covered. */
    void decide() {
        long left = Math.max(total - spent, total / RESERVE);
        candidates.sort((one, other) -> Long.compare(one.stat.size(), other.stat.size()));
        for (SnapshotNode file : candidates) {
            left -= cost(file);
            if (left < 0) {
                file.gap = Reason.OVER_BUDGET;
                file.blob = "";
                file.pack = "";
            }
        }
    }

    private static long cost(SnapshotNode file) {
        return Math.max(LEAST_FILE_BYTES, file.stat.size());
    }
}
