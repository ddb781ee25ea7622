package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A menu that narrows as one types, on the screen or line by line. */
final class FilteredMenu<T> {
    private static final int PAGE_SIZE = 20;

    private final Menu<T> menu = new Menu<>();
    private final TextEditor filter = new TextEditor();
    private List<MenuItem<T>> items = List.of();
    private List<MenuItem<T>> matches = List.of();
    private Function<String, List<MenuItem<T>>> fromFilter = _ -> List.of();
    private boolean touched;
    private boolean showsNumbers;

    /** The matches as they were last read out. A number means what it meant then, whatever has arrived since. */
    private List<MenuItem<T>> listed = List.of();

    private int listedFrom;

    FilteredMenu(List<MenuItem<T>> items) {
        update(items);
        listed = matches;
    }

    /** The selection is on the current entry until the user moves it. */
    void update(List<MenuItem<T>> all) {
        boolean hadCurrent = items.stream().anyMatch(MenuItem::current);
        items = List.copyOf(all);
        matches = matching();
        showMatches();
        if (!touched && !hadCurrent && items.stream().anyMatch(MenuItem::current)) {
            menu.select(MenuItem::current);
        }
    }

    @Nullable
    T selected() {
        return menu.selected();
    }

    void press(Input input) {
        String before = filter.text();
        touched |= menu.press(input) || filter.press(oneLine(input));
        if (!filter.text().equals(before)) {
            narrow();
        }
    }

    private static Input oneLine(Input input) {
        return input instanceof Input.Paste(String text)
                ? new Input.Paste(text.strip().replaceAll("\\s+", " "))
                : input;
    }

    /** Entries that are made from the filter's text. If there are any, they take the place of the matches. */
    void itemsFromFilter(Function<String, List<MenuItem<T>>> entries) {
        fromFilter = entries;
    }

    private List<MenuItem<T>> matching() {
        List<MenuItem<T>> made = fromFilter.apply(filter.text());
        return made.isEmpty() ? MatchRanking.of(items, filter.text()) : made;
    }

    /** Puts its number before each entry, while there is no filter. */
    void showNumbers() {
        showsNumbers = true;
        showMatches();
    }

    private void showMatches() {
        boolean numbers = showsNumbers && !isFiltered();
        menu.show(
                !numbers
                        ? matches
                        : IntStream.range(0, matches.size())
                                .mapToObj(i -> matches.get(i).withNumber(i))
                                .toList());
    }

    private void narrow() {
        matches = matching();
        showMatches();
        menu.select(item -> item.current() || isFiltered());
        listedFrom = 0;
    }

    String filterText() {
        return filter.text();
    }

    void select(T value) {
        touched = true;
        menu.select(item -> item.value().equals(value));
    }

    boolean isFiltered() {
        return !filter.text().isBlank();
    }

    /**
     * The filter's row and the matches.
     *
     * @param brief whether to wrap the entries, and to show the filter only once it is used
     */
    View view(int width, int maxRows, boolean brief) {
        boolean typing = maxRows > 1 && (!brief || isFiltered());
        int room = typing ? maxRows - 1 : maxRows;
        List<Line> rows = brief ? menu.wholeRows(width, room) : menu.rows(width, room);
        rows = rows.isEmpty() ? List.of(Line.of("  " + emptyText(), Style.MUTED)) : rows;
        if (!typing) {
            return View.of(rows);
        }
        Line lead = Line.of("Filter: ", Style.MUTED);
        View field = filter.view(Math.max(2, width - lead.width()), 1);
        return field.indented(lead, lead).between(List.of(), rows);
    }

    private String emptyText() {
        return items.isEmpty() ? "Nothing to choose from" : "Nothing matches";
    }

    List<Line> ask() {
        listed = matches;
        listedFrom = listedFrom < listed.size() ? listedFrom : 0;
        List<Line> lines = new ArrayList<>();
        int end = Math.min(listed.size(), listedFrom + PAGE_SIZE);
        for (int i = listedFrom; i < end; i++) {
            lines.add(listed.get(i).numbered(i));
        }
        if (listed.isEmpty()) {
            lines.add(Line.of(emptyText() + "."));
        } else if (listed.size() > PAGE_SIZE) {
            lines.add(Line.of((listedFrom + 1) + " to " + end + " of " + listed.size() + ". Type + for more."));
        }
        if (isFiltered()) {
            lines.add(Line.of("Filtered by \"" + filter.text() + "\". Type * for all."));
        }
        return lines;
    }

    @Nullable
    T numbered(String word) {
        return MenuItem.byNumber(listed, word);
    }

    /** The entry that a number or a whole label names. Anything else changes what is read out next, and gives null. */
    @Nullable
    T reply(String line) {
        T picked = numbered(line);
        List<MenuItem<T>> named = items.stream()
                .filter(item -> item.label().equalsIgnoreCase(line))
                .toList();
        if (picked != null || named.size() == 1) {
            return picked != null ? picked : named.getFirst().value();
        } else if (line.equals("+")) {
            listedFrom += PAGE_SIZE;
        } else {
            filter.set(line.equals("*") ? "" : line);
            narrow();
        }
        return null;
    }
}
