package dev.reins.terminal.composer;

import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A buffer, wrapped into rows. Rows are found only as far as they are asked for, and an edit drops only those from its own on,
 * so a key costs a few rows however long the text is. A row's last cell is kept for the caret, or a space. One thread owns it.
 */
final class WrappedRows {
    private static final String TAB = "    ";

    private final TextBuffer buffer;
    private final List<Integer> starts = new ArrayList<>(List.of(0));
    private int width = 80;
    private int top;

    WrappedRows(TextBuffer buffer) {
        this.buffer = buffer;
    }

    View view(int cells, int maxRows) {
        if (cells != width) {
            width = cells;
            starts.subList(1, starts.size()).clear();
        }
        int height = Math.max(1, maxRows);
        int caretRow = caretRow();
        top = Math.clamp(top, Math.max(0, caretRow - height + 1), caretRow);
        while (top > 0 && !exists(top + height - 1)) {
            top--;
        }
        List<Line> shown = new ArrayList<>();
        for (int row = top; row < top + height && exists(row); row++) {
            shown.add(line(row));
        }
        return new View(shown, caretRow - top, Math.min(caretColumn(), Math.max(0, width - 1)));
    }

    int caretRow() {
        int changed = buffer.takeChange();
        if (changed != Integer.MAX_VALUE) {
            // Where a row ends depends on the word that follows it, and that may run on through the next row.
            starts.subList(Math.max(1, knownRowOf(changed) - 1), starts.size()).clear();
        }
        int row = knownRowOf(buffer.caret());
        while (exists(row + 1) && starts.get(row + 1) <= buffer.caret()) {
            row++;
        }
        return row;
    }

    int caretColumn() {
        int column = 0;
        for (int at = starts.get(caretRow()); at < buffer.caret(); at = buffer.next(at)) {
            column += cells(at, buffer.next(at));
        }
        return column;
    }

    /** The index that is shown at a column, or at the end of a shorter row; -1 if there is no such row. */
    int indexAt(int row, int column) {
        if (row < 0 || !exists(row)) {
            return -1;
        }
        int last = exists(row + 1) ? buffer.previous(end(row)) : end(row);
        int at = starts.get(row);
        for (int used = 0; at < last; at = buffer.next(at)) {
            used += cells(at, buffer.next(at));
            if (used > column) {
                break;
            }
        }
        return at;
    }

    private int knownRowOf(int index) {
        int found = Collections.binarySearch(starts, index);
        return found >= 0 ? found : -found - 2;
    }

    private boolean exists(int row) {
        while (starts.size() <= row) {
            int start = startAfter(starts.getLast());
            if (start < 0) {
                return false;
            }
            starts.add(start);
        }
        return true;
    }

    private int end(int row) {
        return exists(row + 1) ? starts.get(row + 1) : buffer.text().length();
    }

    /** Where the row after the one that starts here starts, or -1 if there is none. */
    private int startAfter(int start) {
        String text = buffer.text();
        int wordStart = -1;
        for (int at = start, used = 0; at < text.length(); ) {
            int next = buffer.next(at);
            boolean folded = buffer.foldOver(at) != null;
            if (!folded && text.charAt(next - 1) == '\n') {
                return next;
            }
            boolean space = !folded && text.charAt(at) == ' ';
            used += cells(at, next);
            if (used >= width) {
                return space || at == start ? next : folded || wordStart < 0 ? at : wordStart;
            }
            wordStart = space || folded ? next : wordStart;
            at = next;
        }
        return -1;
    }

    private int cells(int from, int to) {
        TextBuffer.Fold fold = buffer.foldOver(from);
        if (fold != null) {
            return Math.min(Cells.width(fold.label()), width - 1);
        }
        return buffer.text().charAt(from) == '\t' ? TAB.length() : Cells.grapheme(buffer.text(), from, to);
    }

    private Line line(int row) {
        Line line = Line.EMPTY;
        int end = end(row);
        int plainFrom = starts.get(row);
        for (int at = plainFrom; at < end; at = buffer.next(at)) {
            TextBuffer.Fold fold = buffer.foldOver(at);
            if (fold != null) {
                line = line.plus(plain(plainFrom, at))
                        .plus(Line.of(fold.label(), Style.ACCENT).cut(width - 1));
                plainFrom = fold.to();
            }
        }
        return line.plus(plain(plainFrom, end)).cut(width);
    }

    private String plain(int from, int to) {
        return buffer.text().substring(from, to).replace("\n", "").replace("\t", TAB);
    }
}
