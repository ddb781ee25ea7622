package dev.reins.changes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to take a turn's changes back, or to put them back again.
 *
 * @param turn null for the latest that it can be done to, so that repeated undos walk back
 * @param paths files or folders, as in {@link FileChange}; none for the whole turn. Either name of a rename stands for both. A
 *     file that is not the agent's is taken only by its own name, and not by its folder's
 * @param force whether to overwrite what has changed since and cannot be merged. That is stored, and the opposite request
 *     brings it back
 * @param asksFirst whether an undo stops as {@link RestoreResult.RestoreStatus#UNCONFIRMED unconfirmed} rather than revert a file
 *     that it was not given by name and that is the agent's only by inference
 */
public record RestoreRequest(
        Direction direction, @Nullable Integer turn, List<String> paths, boolean force, boolean asksFirst) {
    public enum Direction {
        UNDO,
        REDO,
        /** An undo of a turn and of all later ones, whole. With {@code asksFirst} it is always unconfirmed, so it can be shown. */
        REWIND
    }

    /** For the latest turn, unforced and unasked. */
    public static RestoreRequest of(Direction direction) {
        return new RestoreRequest(direction, null, List.of(), false, false);
    }

    public boolean isUndo() {
        return direction != Direction.REDO;
    }

    public RestoreRequest ofTurn(@Nullable Integer number, List<String> files) {
        return new RestoreRequest(direction, number, List.copyOf(files), force, asksFirst);
    }

    public RestoreRequest forced(boolean overwrite) {
        return new RestoreRequest(direction, turn, paths, overwrite, asksFirst);
    }

    /** The same once a person has seen what it does, held to the turn that they saw. */
    public RestoreRequest confirmed(RestoreResult seen) {
        boolean overwrite = force || seen.status() == RestoreResult.RestoreStatus.CONFLICTS;
        return new RestoreRequest(direction, isUndo() ? Integer.valueOf(seen.turn()) : turn, paths, overwrite, false);
    }
}
