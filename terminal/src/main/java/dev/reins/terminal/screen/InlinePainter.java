package dev.reins.terminal.screen;

import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;

/**
 * Makes the control sequences that take the terminal from one frame to the next. Its screen's lock guards it.
 *
 * <p>All movement is relative to the cursor, so one thing has to hold: the way from the cursor up to the first live row is
 * known. What lies below the cursor may be wrong after a resize, since the redraw that follows erases it.
 *
 * <p>tmux rewraps its rows at once and tells the new size up to 250 ms later, so frames are drawn for a width that is gone.
 * Three rules keep the way up known even then. Live rows are written with wrapping off. The way up follows tmux's own marks of
 * wrapped rows and counts no cells. And a row above the cursor is overwritten so that it keeps its mark.
 */
final class InlinePainter {
    static final String BEGIN = "\033[?2026h\033[?25l\033[0m\033[?7l";
    private static final String ERASE_ROW = "\r\033[K";

    /** tmux drops a row's wrap mark when it is erased from the first column. */
    private static final String ERASE_ROW_BUT_MARK = "\r \033[K\r";

    /** From the second column, because tmux takes an erase from its top left corner as a cue to save the screen to history. */
    private static final String ERASE_DOWN = ERASE_ROW + "\033[C\033[J\r";

    /** A resize to fewer columns than this may leave old rows behind. */
    private static final int NARROWEST = 10;

    private final Reflow reflow;
    private final boolean coloured;
    private final StringBuilder out = new StringBuilder();
    private List<Line> shown = List.of();
    private int cursorRow;
    private int cursorColumn;
    private boolean cursorVisible = true;
    private int width;
    private int height;
    private int widest;
    private boolean stale = true;

    InlinePainter(Reflow reflow, boolean coloured) {
        this.reflow = reflow;
        this.coloured = coloured;
    }

    /** The next frame draws every live row. */
    void invalidate() {
        stale = true;
    }

    /** Empty if nothing changed. Of a view that is too tall, the last rows are shown, or those from the caret on. */
    String frame(List<Line> finished, View live, int columns, int rows) {
        boolean anew = stale || !finished.isEmpty() || columns != width || rows != height;
        View fitted = live.aroundCaret(columns, Math.max(1, rows - 1));
        List<Line> next = fitted.rows();
        boolean visible = fitted.caretRow() >= 0;
        int caretRow = visible ? fitted.caretRow() : 0;
        int caretColumn = visible ? Math.min(fitted.caretColumn(), columns - 1) : 0;
        boolean sameCaret = caretRow == cursorRow && caretColumn == cursorColumn && visible == cursorVisible;
        if (!anew && sameCaret && next.equals(shown)) {
            return "";
        }
        out.setLength(0);
        out.append(BEGIN);
        if (anew) {
            eraseAll(columns);
            print(finished);
        } else {
            climbTo(Math.min(cursorRow, caretRow));
            patchAbove(next);
        }
        paintDown(next, caretRow);
        move(caretColumn, 'C');
        shown = next;
        cursorColumn = caretColumn;
        cursorVisible = visible;
        width = columns;
        height = rows;
        widest = Math.max(widest, columns);
        stale = false;
        out.append(visible ? "\033[?7h\033[?25h" : "\033[?7h");
        return out.append("\033[?2026l").toString();
    }

    /** Erases the live area, and leaves a visible cursor where it began. */
    String erase(int columns) {
        out.setLength(0);
        if (width > 0) {
            out.append(BEGIN);
            eraseAll(columns);
            out.append("\033[?7h\033[?25h\033[?2026l");
        }
        width = 0;
        return out.toString();
    }

    private void eraseAll(int columns) {
        if (columns < width && !shown.isEmpty() && (reflow == Reflow.ALL || reflow == Reflow.ALL_BUT_CURSOR)) {
            for (Line row : shown.subList(0, cursorRow)) {
                move(wrapsBefore(row, Integer.MAX_VALUE, columns), 'A');
            }
            move(reflow == Reflow.ALL ? wrapsBefore(shown.get(cursorRow), cursorColumn, columns) : 0, 'A');
        }
        climbTo(0);
        out.append(ERASE_DOWN);
        shown = List.of();
        widest = 0;
    }

    /** How often a row wraps at a new width before one of its cells. Terminals differ on blanks at the end, so none count. */
    private static int wrapsBefore(Line row, int cell, int columns) {
        String text = row.text().stripTrailing();
        int target = Cells.fit(text, 0, cell);
        int wraps = 0;
        for (int at = Cells.fit(text, 0, columns); at < text.length() && at <= target; wraps++) {
            at = Math.max(Cells.next(text, at), Cells.fit(text, at, columns));
        }
        return wraps;
    }

    private void print(List<Line> finished) {
        if (!finished.isEmpty()) {
            out.append("\033[?7h");
            for (Line line : finished) {
                write(line);
                out.append("\r\n");
            }
            out.append("\033[?7l");
        }
    }

    /** Goes to the start of the cursor's row or one above it. */
    private void climbTo(int row) {
        if (reflow == Reflow.TRACEABLE) {
            String toStart = "\r\b".repeat(widest / NARROWEST);
            out.append(toStart).repeat("\033[A" + toStart, cursorRow - row);
        } else {
            move(cursorRow - row, 'A');
        }
        out.append('\r');
        cursorRow = row;
    }

    /** Rewrites the changed rows above the cursor, and comes back. */
    private void patchAbove(List<Line> next) {
        int start = cursorRow;
        for (int row = start - 1; row >= 0; row--) {
            if (!next.get(row).equals(shown.get(row))) {
                out.append(cursorRow == start ? "\0337" : "");
                climbTo(row);
                out.append(reflow == Reflow.TRACEABLE ? ERASE_ROW_BUT_MARK : ERASE_ROW);
                write(next.get(row));
            }
        }
        // Some terminals save the wrapping mode with the cursor and some reset it.
        out.append(cursorRow == start ? "" : "\0338\033[?7l");
        cursorRow = start;
    }

    /** Rewrites the changed rows from the cursor on, and ends at the start of the caret's row. */
    private void paintDown(List<Line> next, int caretRow) {
        for (int row = cursorRow; row < next.size(); row++) {
            // A row that joins the way up may have been wrapped unseen, and writing it makes it one row again.
            boolean joins = row < caretRow && reflow == Reflow.TRACEABLE;
            if (joins || row >= shown.size() || !next.get(row).equals(shown.get(row))) {
                descendTo(row);
                out.append(ERASE_ROW);
                write(next.get(row));
            }
        }
        if (next.size() < shown.size()) {
            descendTo(next.size());
            out.append(ERASE_DOWN);
        }
        descendTo(caretRow);
        move(cursorRow - caretRow, 'A');
        out.append('\r');
        cursorRow = caretRow;
    }

    /** By line feeds, which make a row where there is none. */
    private void descendTo(int row) {
        for (; cursorRow < row; cursorRow++) {
            out.append("\r\n");
        }
    }

    private void move(int cells, char direction) {
        if (cells > 0) {
            out.append("\033[").append(cells).append(direction);
        }
    }

    private void write(Line line) {
        write(line, coloured, out);
    }

    static void write(Line line, boolean coloured, StringBuilder out) {
        Style style = Style.PLAIN;
        for (Span span : line.spans()) {
            if (!span.style().equals(style)) {
                style = span.style();
                out.append(style.sequence(coloured));
            }
            out.append(span.text());
        }
        out.append(style.equals(Style.PLAIN) ? "" : "\033[0m");
    }
}
