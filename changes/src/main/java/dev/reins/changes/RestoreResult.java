package dev.reins.changes;

import java.util.List;

/**
 * The outcome of an undo or a redo.
 *
 * @param turn the turn concerned; 0 if there was nothing to do and none was named
 * @param paths the files that were restored, or that would have been but for the conflicts
 * @param conflicts the paths that have changed since: what stopped it, or what force overwrote
 * @param uncovered what the turn changed that cannot be restored
 */
public record RestoreResult(
        RestoreStatus status, int turn, List<String> paths, List<String> conflicts, List<UncoveredPath> uncovered) {
    public enum RestoreStatus {
        DONE,
        /** There was nothing to undo or redo. */
        NOTHING,
        /** Files have changed since, and nothing was written. */
        CONFLICTS
    }
}
