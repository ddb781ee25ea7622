package dev.reins.store.settings;

/**
 * The {@code snapshots} object.
 *
 * @param maxFileBytes a larger file is not covered
 * @param maxUntrackedBytes the budget for all files that git does not track
 */
public record SnapshotSettings(SnapshotMode mode, long maxFileBytes, long maxUntrackedBytes) {
    /** What holds where the settings say nothing. */
    public static final SnapshotSettings USUAL = new SnapshotSettings(SnapshotMode.ALWAYS, 20L << 20, 64L << 20);

    /** Where snapshots are taken. */
    public enum SnapshotMode {
        /** In a workspace that is inside a git repository. */
        GIT,
        ALWAYS,
        OFF
    }
}
