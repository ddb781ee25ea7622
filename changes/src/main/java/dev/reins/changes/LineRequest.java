package dev.reins.changes;

import java.util.List;

/**
 * A request to take back some of a file's changed lines, or to put them back. With no line it is about the whole file.
 *
 * @param version what {@link ChangeReview#version} gave when the lines were shown
 * @param removed the numbers, in the old file, of lines that the change removed
 * @param added the numbers, in the new file, of lines that it added
 */
public record LineRequest(
        RestoreRequest.Direction direction,
        ReviewScope scope,
        String path,
        String version,
        List<Integer> removed,
        List<Integer> added) {
    public boolean isUndo() {
        return direction == RestoreRequest.Direction.UNDO;
    }

    public boolean isWholeFile() {
        return removed.isEmpty() && added.isEmpty();
    }
}
