package dev.reins.terminal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows that are redrawn, each no wider than the screen.
 *
 * @param caretRow where the real cursor rests; -1 to hide it
 * @param caretColumn in cells
 */
public record View(List<Line> rows, int caretRow, int caretColumn) {
    public static View of(List<Line> rows) {
        return new View(rows, -1, 0);
    }

    /** This view between other rows. */
    public View between(List<Line> above, List<Line> below) {
        return new View(Line.concat(above, rows, below), caretRow < 0 ? -1 : caretRow + above.size(), caretColumn);
    }

    /** This view with a margin that is as wide on every row. */
    public View indented(Line first, Line rest) {
        List<Line> all = new ArrayList<>();
        rows.forEach(row -> all.add((all.isEmpty() ? first : rest).plus(row)));
        return new View(all, caretRow, caretColumn + first.width());
    }

    /** The top left part that fits. */
    public View clipped(int width, int height) {
        return part(0, width, height, width - 1);
    }

    /** The part that fits. Rows go from the top, or from the bottom if the caret would go with them. */
    public View aroundCaret(int width, int height) {
        int excess = Math.max(0, rows.size() - height);
        return part(caretRow < 0 ? excess : Math.min(excess, caretRow), width, height, width);
    }

    private View part(int from, int width, int height, int lastColumn) {
        Stream<Line> inSight = rows.stream().skip(from).limit(Math.max(0, height));
        List<Line> kept = inSight.map(row -> row.cut(width)).toList();
        int row = caretRow >= 0 && caretRow - from < kept.size() ? caretRow - from : -1;
        return new View(kept, row, Math.clamp(caretColumn, 0, Math.max(0, lastColumn)));
    }
}
