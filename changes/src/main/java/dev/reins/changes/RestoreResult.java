package dev.reins.changes;

import java.util.List;

/**
 * The outcome of an undo or a redo.
 *
 * @param turn the turn concerned; 0 if there was nothing to do and none was named
 * @param paths the files that were restored, or that would have been
 * @param conflicts the paths that have changed since and could not be merged: what stopped it, or what force overwrote
 * @param merged the files that have changed since in other lines, which they keep
 * @param inferred those of an undo's paths that are the agent's only by inference
 * @param left what changed during the turn, and an undo of the whole turn leaves as it is
 * @param uncovered what the turn changed that cannot be restored
 * @param shared whether another session worked in an overlapping folder during the turn
 */
public record RestoreResult(
        RestoreStatus status,
        int turn,
        List<String> paths,
        List<String> conflicts,
        List<String> merged,
        List<String> inferred,
        List<LeftFile> left,
        List<UncoveredPath> uncovered,
        boolean shared) {
    public enum RestoreStatus {
        DONE,
        /** There was nothing to undo or redo. */
        NOTHING,
        /** Files have changed since, and nothing was written. */
        CONFLICTS,
        /** A person has yet to see the inferred paths, and nothing was written. */
        UNCONFIRMED
    }

    /** A file that is not the agent's, or that the agent {@link FileChange#movedIn moved in}. */
    public record LeftFile(String path, ChangeAuthor author) {}

    public static RestoreResult nothing(int turn, List<LeftFile> left, List<UncoveredPath> uncovered) {
        return new RestoreResult(
                RestoreStatus.NOTHING, turn, List.of(), List.of(), List.of(), List.of(), left, uncovered, false);
    }
}
