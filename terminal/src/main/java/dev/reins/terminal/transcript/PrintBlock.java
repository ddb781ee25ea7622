package dev.reins.terminal.transcript;

import dev.reins.terminal.text.Line;
import java.util.List;

/**
 * A block of a transcript that has not been printed to its end. A lambda is a block whose lines are final from the
 * start.
 */
@FunctionalInterface
interface PrintBlock {
    /** The lines that have become final since the last call. It is called only when all blocks before this one are over. */
    default List<Line> take(int width) {
        return preview(width);
    }

    /** Whether so much waits here that laying it all out would hold up the keys. */
    default boolean isLong() {
        return false;
    }

    /** Like {@link #take} for a block that is long, of which it leaves some. */
    default List<Line> takeStart(int width) {
        return List.of();
    }

    /** Whether the next {@link #take} is the last. */
    default boolean isOver() {
        return true;
    }

    /** How the lines that have not been taken look now. */
    List<Line> preview(int width);

    /** Stops waiting for more. */
    default void end() {}

    /** Whether this is the block of a task. Such blocks stand together, and go on when another entry follows. */
    default boolean isTask() {
        return false;
    }

    /** About how many rows wait here to be printed. The count may stop at {@code enough}. */
    default int waitingRows(int enough) {
        return isOver() ? 1 : 0;
    }
}
