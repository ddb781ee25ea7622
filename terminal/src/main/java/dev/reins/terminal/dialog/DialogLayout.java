package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The layout that dialogs share: a title, a body that scrolls, what takes the keys, and hints. */
public final class DialogLayout {
    /** From this height on there are blank rows between the parts. */
    private static final int SPACED_HEIGHT = 14;

    private static final int MIN_HEIGHT = 5;

    private DialogLayout() {}

    /** A blank row to put between two parts, if there is room for it. */
    static List<Line> gap(int height) {
        return height >= SPACED_HEIGHT ? List.of(Line.EMPTY) : List.of();
    }

    /** An editor after a prompt sign. A secret is shown as a dot for each grapheme. */
    public static View textField(TextEditor editor, boolean secret, int width, int maxRows) {
        int room = Math.max(2, width - 2);
        return (secret ? editor.maskedView(room) : editor.view(room, maxRows))
                .indented(Line.of("› ", Style.ACCENT), Line.of("  "));
    }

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
        int wanted = body.size(width);
        List<Line> notices =
                notice.isEmpty() ? List.of() : firstRows(notice.wrap(width), height >= SPACED_HEIGHT ? 3 : 1, width);
        List<Line> below = Line.concat(notices, gap(height), List.of(hints(hints, width)));
        List<Line> gap = wanted > 0 ? gap(height) : List.of();
        int room = Math.max(height, MIN_HEIGHT) - 1 - below.size() - gap.size();
        View keys = control.apply(Math.max(1, room - Math.min(wanted, Math.max(2, room / 3))));
        List<Line> above =
                Line.concat(List.of(title), body.rows(width, room - keys.rows().size()), gap);
        return keys.between(above, below).clipped(width, height);
    }

    /** At most so many rows, ending in an ellipsis if there were more. */
    public static List<Line> firstRows(List<Line> rows, int count, int width) {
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
        Matcher initials = Pattern.compile("\\b\\p{Lower}").matcher(key);
        return initials.replaceAll(first -> first.group().toUpperCase(Locale.ROOT));
    }

    public static boolean isCancel(Input input) {
        return input.is("esc", "ctrl+c") || input instanceof Input.End;
    }
}
