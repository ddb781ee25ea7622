package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list with one selected entry, which scrolls to keep that entry in sight. One thread owns it. */
public final class Menu<T> {
    /** The columns are fitted to this many entries and those in sight, so that a long list costs no more than a short one. */
    private static final int MEASURED = 100;

    private static final int MIN_DETAIL = 6;

    private List<MenuItem<T>> items = List.of();
    private int selected;
    private int top;
    private int page = 10;

    /** The selection stays on its value if that is still there, and otherwise goes to the first entry. */
    public void show(List<MenuItem<T>> shown) {
        T before = selected();
        items = List.copyOf(shown);
        select(item -> item.value().equals(before));
    }

    /** Selects the first entry that passes the test, or else the first of all. */
    public void select(Predicate<MenuItem<T>> test) {
        selected = items.stream().filter(test).findFirst().map(items::indexOf).orElse(0);
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public @Nullable T selected() {
        return items.isEmpty() ? null : items.get(selected).value();
    }

    /** Up and down go round, and pageup and pagedown stop at the ends. False for any other input, and while it is empty. */
    public boolean press(Input input) {
        if (items.isEmpty()) {
            return false;
        }
        switch (input.name()) {
            case "up" -> selected = Math.floorMod(selected - 1, items.size());
            case "down" -> selected = (selected + 1) % items.size();
            case "pageup" -> selected = Math.max(0, selected - page);
            case "pagedown" -> selected = Math.min(items.size() - 1, selected + page);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** A row for each entry in sight, and a count if there are more. */
    public List<Line> rows(int width, int maxRows) {
        if (items.isEmpty() || maxRows < 1) {
            return List.of();
        }
        boolean scrolls = items.size() > maxRows;
        page = scrolls ? Math.max(1, maxRows - 1) : items.size();
        top = Math.clamp(top, Math.max(0, selected - page + 1), Math.min(selected, items.size() - page));
        int column = column(width);
        List<Line> rows = new ArrayList<>();
        for (int i = top; i < top + page; i++) {
            rows.add(row(i, scrolls && maxRows == 1 ? width - count().width() : width, column));
        }
        if (scrolls) {
            Line last = maxRows == 1 ? rows.removeLast() : Line.EMPTY;
            rows.add(last.plus(count()).cut(width));
        }
        return rows;
    }

    /** Like {@link #rows}, for choices that must be read before they are made: it wraps all, or at least the selected one. */
    List<Line> wholeRows(int width, int maxRows) {
        if (items.isEmpty() || maxRows < 2) {
            return rows(width, maxRows);
        }
        if (items.size() <= maxRows) {
            int column = wholeColumn(width);
            List<Line> all = new ArrayList<>();
            for (int i = 0; i < items.size(); i++) {
                all.addAll(wrapped(i, width, column));
            }
            if (all.size() <= maxRows) {
                return all;
            }
        }
        List<Line> own = wrapped(selected, width, 0);
        if (own.size() >= maxRows) {
            return DialogLayout.firstRows(own, maxRows, width);
        }
        List<Line> rows = new ArrayList<>(rows(width, maxRows - own.size() + 1));
        if (own.size() > 1) {
            rows.remove(selected - top);
            rows.addAll(selected - top, own);
        }
        return rows;
    }

    /** A detail that does not fit after its label starts a row of its own. */
    private List<Line> wrapped(int index, int width, int column) {
        Line indent = Line.of("    ");
        List<Line> rows = new ArrayList<>(label(index).wrap(width, mark(index), indent));
        Line detail = Line.of(items.get(index).detail(), Style.MUTED);
        if (!detail.isEmpty()) {
            Line last = rows.getLast().pad(rows.size() == 1 ? column + 2 : 0);
            Line beside = last.plus("  ").plus(detail);
            if (beside.width() <= width) {
                rows.set(rows.size() - 1, beside);
            } else {
                rows.addAll(detail.wrap(width, indent, indent));
            }
        }
        return rows;
    }

    private Line row(int index, int width, int column) {
        Line label = label(index);
        MenuItem<T> item = items.get(index);
        boolean detailed = !item.detail().isEmpty() && width - column - 4 >= MIN_DETAIL;
        int room = detailed ? column : width - 2;
        if (item.current() && label.width() > room) {
            label = label.cut(room - 2).plus(" ✓", Style.GOOD);
        }
        Line row = mark(index).plus(label.cut(room));
        if (detailed) {
            row = row.pad(column + 4).plus(item.detail().replace('\n', ' '), Style.MUTED);
        }
        return row.cut(width);
    }

    private Line label(int index) {
        MenuItem<T> item = items.get(index);
        Line label =
                Line.of(item.label().replace('\n', ' '), index == selected ? Style.ACCENT.withBold() : Style.PLAIN);
        return item.current() ? label.plus(" ✓", Style.GOOD) : label;
    }

    private Line mark(int index) {
        return index == selected ? Line.of("› ", Style.ACCENT) : Line.of("  ");
    }

    private Line count() {
        return Line.of("  " + (selected + 1) + "/" + items.size(), Style.MUTED);
    }

    /** The width of the labels that have a detail. Long details leave what those in sight need, up to three fifths of the row. */
    private int column(int width) {
        int labels = 0;
        int inSight = 0;
        int details = 0;
        for (int i = 0; i < Math.min(items.size(), Math.max(MEASURED, top + page)); i++) {
            MenuItem<T> item = items.get(i);
            if ((i < MEASURED || i >= top) && !item.detail().isEmpty()) {
                int label = Cells.width(item.label()) + (item.current() ? 2 : 0);
                labels = Math.max(labels, label);
                inSight = i >= top && i < top + page ? Math.max(inSight, label) : inSight;
                details = Math.max(details, Cells.width(item.detail()));
            }
        }
        return Math.min(labels, Math.max(Math.min(inSight, width * 3 / 5), width - details - 4));
    }

    /** The widest label that leaves room for its own detail and for those of all narrower labels. */
    private int wholeColumn(int width) {
        List<Integer> byWidth = IntStream.range(0, items.size())
                .filter(i -> !items.get(i).detail().isEmpty())
                .boxed()
                .sorted(Comparator.comparingInt(i -> label(i).width()))
                .toList();
        int column = 0;
        int details = 0;
        for (int index : byWidth) {
            details = Math.max(details, Cells.width(items.get(index).detail()));
            column = label(index).width() + details + 4 <= width ? label(index).width() : column;
        }
        return column;
    }
}
