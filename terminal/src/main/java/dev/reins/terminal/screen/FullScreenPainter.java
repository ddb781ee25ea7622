package dev.reins.terminal.screen;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;

/** Makes the control sequences for a view that fills the alternate screen. Its screen's lock guards it. */
final class FullScreenPainter {
    private final boolean coloured;
    private List<Line> shown = List.of();
    private String caret = "";
    private int width;

    FullScreenPainter(boolean coloured) {
        this.coloured = coloured;
    }

    /** The next frame draws every row. */
    void invalidate() {
        shown = List.of();
    }

    /** Empty if nothing changed. */
    String frame(View view, int columns, int rows) {
        boolean anew = columns != width || rows != shown.size();
        StringBuilder out = new StringBuilder();
        List<Line> next = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Line line = row < view.rows().size() ? view.rows().get(row).cut(columns) : Line.EMPTY;
            if (anew || !line.equals(shown.get(row))) {
                out.append("\033[").append(row + 1).append("H\033[K");
                InlinePainter.write(line, coloured, out);
            }
            next.add(line);
        }
        String nextCaret = view.caretRow() < 0 || view.caretRow() >= rows
                ? ""
                : "\033[" + (view.caretRow() + 1) + ";" + (view.caretColumn() + 1) + "H\033[?25h";
        boolean same = out.isEmpty() && nextCaret.equals(caret);
        shown = next;
        caret = nextCaret;
        width = columns;
        return same ? "" : InlinePainter.BEGIN + out + "\033[?7h" + caret + "\033[?2026l";
    }
}
