package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.Editor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A menu that narrows as one types, on the screen or line by line. */
final class Chooser<T> {
    private static final int SPOKEN = 20;

    private final Menu<T> menu = new Menu<>();
    private final Editor filter = new Editor();
    private List<Item<T>> items = List.of();
    private List<Item<T>> matches = List.of();
    private Function<String, List<Item<T>>> spelled = _ -> List.of();
    private boolean touched;

    /** The matches as they were last read out. A number means what it meant then, whatever has arrived since. */
    private List<Item<T>> spoken = List.of();

    private int spokenFrom;

    Chooser(List<Item<T>> items) {
        update(items);
        spoken = matches;
    }

    /** The selection is on the current entry until the user moves it. */
    void update(List<Item<T>> all) {
        boolean hadCurrent = items.stream().anyMatch(Item::current);
        items = List.copyOf(all);
        matches = matching();
        menu.show(matches);
        if (!touched && !hadCurrent && items.stream().anyMatch(Item::current)) {
            menu.select(Item::current);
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
    void spelling(Function<String, List<Item<T>>> entries) {
        spelled = entries;
    }

    private List<Item<T>> matching() {
        List<Item<T>> made = spelled.apply(filter.text());
        return made.isEmpty() ? Ranking.of(items, filter.text()) : made;
    }

    private void narrow() {
        matches = matching();
        menu.show(matches);
        menu.select(item -> item.current() || isFiltered());
        spokenFrom = 0;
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
        rows = rows.isEmpty() ? List.of(Line.of("  " + absence(), Style.MUTED)) : rows;
        Line lead = Line.of("Filter: ", Style.MUTED);
        return typing
                ? filter.view(Math.max(2, width - lead.width()), 1)
                        .indented(lead, lead)
                        .between(List.of(), rows)
                : View.of(rows);
    }

    private String absence() {
        return items.isEmpty() ? "Nothing to choose from" : "Nothing matches";
    }

    List<Line> ask() {
        spoken = matches;
        spokenFrom = spokenFrom < spoken.size() ? spokenFrom : 0;
        List<Line> lines = new ArrayList<>();
        int end = Math.min(spoken.size(), spokenFrom + SPOKEN);
        for (int i = spokenFrom; i < end; i++) {
            lines.add(Numbered.line(i, spoken.get(i)));
        }
        if (spoken.isEmpty()) {
            lines.add(Line.of(absence() + "."));
        } else if (spoken.size() > SPOKEN) {
            lines.add(Line.of((spokenFrom + 1) + " to " + end + " of " + spoken.size() + ". Type + for more."));
        }
        if (isFiltered()) {
            lines.add(Line.of("Filtered by \"" + filter.text() + "\". Type * for all."));
        }
        return lines;
    }

    @Nullable
    T numbered(String word) {
        return Numbered.find(spoken, word);
    }

    /** The entry that a number or a whole label names. Anything else changes what is read out next, and gives null. */
    @Nullable
    T reply(String line) {
        T picked = numbered(line);
        List<Item<T>> named = items.stream()
                .filter(item -> item.label().equalsIgnoreCase(line))
                .toList();
        if (picked != null || named.size() == 1) {
            return picked != null ? picked : named.getFirst().value();
        } else if (line.equals("+")) {
            spokenFrom += SPOKEN;
        } else {
            filter.set(line.equals("*") ? "" : line);
            narrow();
        }
        return null;
    }
}
