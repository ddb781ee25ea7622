package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** The layout that dialogs share: a title, a body that scrolls, what takes the keys, and hints. */
public final class DialogLayout {
    /** From this height on there are blank rows between the parts. */
    private static final int SPACED_HEIGHT = 14;

    private static final int MIN_HEIGHT = 5;

    private DialogLayout() {}

    /**
     * The control has the first claim on the rows, except for a share that the body keeps.
     *
     * @param control gives its view within a number of rows
     * @param notice a row above the hints, or an empty line
     */
    static View of(
            Line title,
            ScrollPane body,
            IntFunction<View> control,
            Line notice,
            List<String> hints,
            int width,
            int height) {
        boolean spaced = height >= SPACED_HEIGHT;
        int wanted = body.size(width);
        List<Line> below = new ArrayList<>(
                notice.spans().isEmpty() ? List.of() : firstRows(notice.wrap(width), spaced ? 3 : 1, width));
        if (spaced) {
            below.add(Line.EMPTY);
        }
        below.add(hints(hints, width));
        boolean gap = spaced && wanted > 0;
        int room = Math.max(height, MIN_HEIGHT) - 1 - below.size() - (gap ? 1 : 0);
        View keys = control.apply(Math.max(1, room - Math.min(wanted, Math.max(2, room / 3))));
        List<Line> above = new ArrayList<>(List.of(title));
        above.addAll(body.rows(width, room - keys.rows().size()));
        if (gap) {
            above.add(Line.EMPTY);
        }
        return within(keys.between(above, below), width, height);
    }

    public static View within(View view, int width, int height) {
        List<Line> rows = view.rows().stream()
                .limit(Math.max(0, height))
                .map(row -> row.cut(width))
                .toList();
        int caretRow = view.caretRow() < rows.size() ? view.caretRow() : -1;
        return new View(rows, caretRow, Math.clamp(view.caretColumn(), 0, Math.max(0, width - 1)));
    }

    /** At most so many rows, ending in an ellipsis if there were more. */
    static List<Line> firstRows(List<Line> rows, int count, int width) {
        if (rows.size() <= count) {
            return rows;
        }
        List<Line> kept = new ArrayList<>(rows.subList(0, count));
        kept.add(kept.removeLast().plus("…", Style.MUTED).cut(width));
        return kept;
    }

    /** The last hint says how to leave, and is always kept. Those before it give way from the right. */
    public static Line hints(List<String> hints, int width) {
        List<String> kept = new ArrayList<>(hints);
        kept.removeIf(String::isEmpty);
        while (kept.size() > 1 && Cells.width(String.join(" · ", kept)) > width) {
            kept.remove(kept.size() - 2);
        }
        return Line.of(String.join(" · ", kept), Style.MUTED);
    }

    /** A title as the body's first line, if its row would cut it. */
    static List<Line> longTitle(Line title, int width) {
        return title.width() > width ? List.of(Line.of(title.text())) : List.of();
    }

    /** A key's name as hints spell it: "Ctrl+D". */
    public static String keyLabel(String key) {
        return Pattern.compile("\\b\\p{Lower}")
                .matcher(key)
                .replaceAll(first -> first.group().toUpperCase(Locale.ROOT));
    }

    static boolean isCancel(Input input) {
        return input.is("esc") || input.is("ctrl+c") || input instanceof Input.End;
    }
}
