package dev.reins.terminal.inspector;

import dev.reins.client.conventions.Words;
import dev.reins.diagnostics.frames.SearchText;
import dev.reins.present.wording.HiddenText;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats the small pieces of text that the inspector's panes share. */
final class InspectorText {
    private static final Style FOUND = Style.WARNING.withBold().withUnderline();

    /** No row is wider, so the rest of a text need not be looked at. */
    private static final int MAX_CHARS = 1000;

    private InspectorText() {}

    /** A text from outside, for one row, with nothing in it invisible. */
    static String visible(String text) {
        return HiddenText.characters(Words.cut(text, MAX_CHARS));
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** The right part keeps its room. */
    static Line spread(Line left, Line right, int width) {
        int room = width - right.width() - (right.isEmpty() ? 0 : 1);
        Line start = left.cut(room).pad(width - right.width());
        return room < width / 3 ? left.cut(width) : start.plus(right);
    }

    static Line rule(int width) {
        return Line.of("─".repeat(Math.max(0, width)), Style.MUTED);
    }

    /** A rule across the width, with a label at each end that has one. */
    static Line rule(Line left, Line right, int width) {
        Line end = right.isEmpty() ? right : Line.of(" ").plus(right).plus(" ─", Style.MUTED);
        Line start =
                left.isEmpty() ? left : Line.of("─ ", Style.MUTED).plus(left).plus(" ");
        end = start.width() + end.width() > width ? Line.EMPTY : end;
        Line middle = rule(width - start.width() - end.width());
        return start.plus(middle).plus(end).cut(width);
    }

    /** The line with each match standing out. */
    static Line highlighted(Line line, @Nullable SearchText search) {
        if (search == null) {
            return line;
        }
        String text = line.text();
        List<Span> spans = new ArrayList<>();
        int from = 0;
        for (int at = search.indexIn(text, 0); at >= 0; at = search.indexIn(text, from)) {
            spans.addAll(line.slice(from, at).spans());
            from = at + search.text().length();
            spans.add(new Span(text.substring(at, from), FOUND));
        }
        spans.addAll(line.slice(from, text.length()).spans());
        return new Line(spans);
    }
}
