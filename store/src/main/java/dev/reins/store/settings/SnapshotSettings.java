package dev.reins.store.settings;

/**
 * The {@code snapshots} object.
 *
 * @param maxFileBytes a larger file is not covered
 */
public record SnapshotSettings(Mode mode, long maxFileBytes) {
    /** What holds where the settings say nothing. */
    public static final SnapshotSettings USUAL = new SnapshotSettings(Mode.GIT, 20L << 20);

    /** Where snapshots are taken. */
    public enum Mode {
        /** In a workspace that is inside a git repository. */
        GIT,
        ALWAYS,
        OFF
    }
}
