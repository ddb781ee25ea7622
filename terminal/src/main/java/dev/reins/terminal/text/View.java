package dev.reins.terminal.text;

import java.util.ArrayList;
import java.util.List;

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
}
