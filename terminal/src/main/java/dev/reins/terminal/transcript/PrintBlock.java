package dev.reins.terminal.transcript;

import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.function.IntFunction;

/** A block of a transcript that has not been printed to its end. */
interface PrintBlock {
    /** The lines that have become final since the last call. It is called only when all parts before this one are over. */
    List<Line> take(int width);

    /** Whether so much waits here that laying it all out would hold up the keys. */
    default boolean isLong() {
        return false;
    }

    /** Like {@link #take} for a part that is long, of which it leaves some. */
    default List<Line> takeStart(int width) {
        return List.of();
    }

    /** Whether the next {@link #take} is the last. */
    boolean isOver();

    /** How the lines that have not been taken look now. */
    List<Line> preview(int width);

    /** Stops waiting for more. */
    default void end() {}

    /** Whether this is a row of work. Such rows stand together, and go on when another entry follows. */
    default boolean isTask() {
        return false;
    }

    /** About how many rows wait here to be printed. The count may stop at {@code enough}. */
    default int waitingRows(int enough) {
        return isOver() ? 1 : 0;
    }

    /** Lines that are final from the start. */
    final class FixedBlock implements PrintBlock {
        private final IntFunction<List<Line>> atWidth;

        FixedBlock(IntFunction<List<Line>> atWidth) {
            this.atWidth = atWidth;
        }

        @Override
        public List<Line> take(int width) {
            return atWidth.apply(width);
        }

        @Override
        public boolean isOver() {
            return true;
        }

        @Override
        public List<Line> preview(int width) {
            return take(width);
        }
    }
}
