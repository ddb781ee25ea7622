package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A window on lines that depend on the width. It wraps those that are too wide, and keeps the rows of the latest width. */
final class ScrollPane {
    private final IntFunction<List<Line>> source;
    private List<Line> rows = List.of();
    private int width = -1;
    private boolean stale = true;
    private int top;
    private int page = 1;
    private boolean atEnd;

    ScrollPane(IntFunction<List<Line>> source) {
        this.source = source;
    }

    /** The lines as a reader of the line-by-line mode gets them. */
    List<Line> lines() {
        return source.apply(80);
    }

    void invalidate() {
        stale = true;
    }

    /** It stays there as the rows grow, until it is scrolled up. */
    void toEnd() {
        atEnd = true;
    }

    int size(int cells) {
        if (stale || cells != width) {
            List<Line> fitted = new ArrayList<>();
            for (Line line : source.apply(cells)) {
                fitted.addAll(line.width() <= cells ? List.of(line) : line.wrap(cells));
            }
            top = cells == width || rows.isEmpty() ? top : (int) ((long) top * fitted.size() / rows.size());
            rows = fitted;
            width = cells;
            stale = false;
        }
        return rows.size();
    }

    /** If not all fit, the last row says how many are out of sight. */
    List<Line> rows(int cells, int height) {
        if (size(cells) <= height) {
            page = rows.size();
            top = 0;
            return rows;
        }
        List<Line> shown = new ArrayList<>(window(cells, Math.max(0, height - 1)));
        int below = rows.size() - top - shown.size();
        String up = top == 0 ? "" : "↑ " + top;
        String down = below == 0 ? "" : "↓ " + below;
        String counts = (up + "  " + down).strip();
        String whole = counts + (top + below == 1 ? " more line" : " more lines") + " · PgUp/PgDn to read";
        if (height > 0) {
            shown.add(Line.of(Cells.width(whole) <= cells ? whole : counts + " more", Style.WARNING));
        }
        return shown;
    }

    /** The rows in sight, with no word about the others. */
    List<Line> window(int cells, int height) {
        page = Math.min(height, size(cells));
        top = atEnd ? rows.size() - page : Math.min(top, rows.size() - page);
        return rows.subList(top, top + page);
    }

    /** As of the latest window: "11–20 of 300", or nothing if all is in sight. */
    String position() {
        return overflows() ? (top + 1) + "–" + (top + page) + " of " + rows.size() : "";
    }

    boolean overflows() {
        return rows.size() > page;
    }

    /** Takes pageup and pagedown, while there is something to scroll. */
    boolean press(Input input) {
        if (!overflows() || !input.is("pageup", "pagedown")) {
            return false;
        }
        move(Math.max(1, page) * (input.is("pageup") ? -1 : 1));
        return true;
    }

    void move(int step) {
        int last = Math.max(0, rows.size() - page);
        top = Math.clamp((long) top + step, 0, last);
        atEnd = step > 0 && top == last;
    }
}
