package dev.reins.changes;

/** Receives the progress of a snapshot. It is not called when there is no file to read. */
@FunctionalInterface
public interface SnapshotProgress {
    SnapshotProgress NONE = (done, total) -> {};

    /** Called on the snapshot's thread after each file that had to be read, so it should be quick. */
    void files(int done, int total);
}
