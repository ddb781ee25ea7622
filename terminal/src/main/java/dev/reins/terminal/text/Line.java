package dev.reins.terminal.text;

import java.util.ArrayList;
import java.util.List;

/** One line of styled text. Immutable. */
public record Line(List<Span> spans) {
    public static final Line EMPTY = new Line(List.of());

    private static final int TAB_STOP = 8;

    public Line {
        spans = List.copyOf(spans);
    }

    public static Line of(String text) {
        return of(text, Style.PLAIN);
    }

    public static Line of(String text, Style style) {
        return EMPTY.plus(text, style);
    }

    /** A line of code, whose tabs reach the terminal if it is printed whole. */
    public static Line code(String text, Style style) {
        return text.isEmpty() ? EMPTY : new Line(List.of(new Span(text, style, true)));
    }

    /** A line for each line of a text. */
    public static List<Line> all(String text, Style style) {
        return text.lines().map(line -> of(line.replace("\t", "    "), style)).toList();
    }

    /** The lines of several blocks, in order, in a list that may be changed. */
    @SafeVarargs
    public static List<Line> concat(List<Line>... blocks) {
        List<Line> all = new ArrayList<>();
        for (List<Line> block : blocks) {
            all.addAll(block);
        }
        return all;
    }

    public static List<Line> wrapAll(List<Line> lines, int cells) {
        return lines.stream().flatMap(line -> line.wrap(cells).stream()).toList();
    }

    /** Fields side by side, each row after a margin and with as many as fit. */
    public static List<Line> flow(List<Line> fields, Line margin, Line separator, int cells) {
        List<Line> rows = new ArrayList<>();
        for (Line field : fields) {
            boolean fits = !rows.isEmpty() && rows.getLast().width() + separator.width() + field.width() <= cells;
            Line start = fits ? rows.removeLast().plus(separator) : margin;
            rows.add(start.plus(field).cut(cells));
        }
        return rows;
    }

    public boolean isEmpty() {
        return spans.isEmpty();
    }

    /** This line as a block, which has no line if it is empty. */
    public List<Line> unlessEmpty() {
        return isEmpty() ? List.of() : List.of(this);
    }

    public Line plus(String text) {
        return plus(text, Style.PLAIN);
    }

    public Line plus(String text, Style style) {
        return text.isEmpty() ? this : plus(new Line(List.of(new Span(text, style))));
    }

    public Line plus(Line more) {
        if (spans.isEmpty() || more.spans.isEmpty()) {
            return spans.isEmpty() ? more : this;
        }
        List<Span> joined = new ArrayList<>(spans);
        joined.addAll(more.spans);
        return new Line(joined);
    }

    public String text() {
        if (spans.size() == 1) {
            return spans.getFirst().text();
        }
        StringBuilder text = new StringBuilder();
        for (Span span : spans) {
            text.append(span.text());
        }
        return text.toString();
    }

    /** With spaces for its tabs, up to the terminal's stops. */
    public Line spaced() {
        if (!hasTabs()) {
            return this;
        }
        List<Span> spaced = new ArrayList<>();
        int column = 0;
        for (Span span : spans) {
            StringBuilder text = new StringBuilder();
            for (String piece : span.text().splitWithDelimiters("\t", -1)) {
                String shown = piece.equals("\t") ? " ".repeat(TAB_STOP - column % TAB_STOP) : piece;
                column += Cells.width(shown);
                text.append(shown);
            }
            spaced.add(new Span(text.toString(), span.style()));
        }
        return new Line(spaced);
    }

    private boolean hasTabs() {
        for (Span span : spans) {
            if (span.keepsTabs()) {
                return true;
            }
        }
        return false;
    }

    /** In cells. */
    public int width() {
        return Cells.width(spaced().text());
    }

    /** The part between two indexes of {@link #text}. */
    public Line slice(int from, int to) {
        return new Slicer().slice(from, to);
    }

    /** At most this wide, ending in an ellipsis if it was wider. */
    public Line cut(int cells) {
        if (hasTabs()) {
            return spaced().cut(cells);
        }
        String text = text();
        if (Cells.fit(text, 0, cells) == text.length()) {
            return this;
        }
        return cells < 1 ? EMPTY : slice(0, Cells.fit(text, 0, cells - 1)).plus("…", Style.MUTED);
    }

    /** At least this wide. */
    public Line pad(int cells) {
        return plus(" ".repeat(Math.max(0, cells - width())));
    }

    /** Rows of at most this width, broken at spaces where that is possible. Each starts with {@code first} or {@code rest}. */
    public List<Line> wrap(int cells, Line first, Line rest) {
        if (hasTabs()) {
            return spaced().wrap(cells, first, rest);
        }
        String text = text();
        Slicer slicer = new Slicer();
        int restCells = cells - rest.width();
        List<Line> rows = new ArrayList<>();
        int from = 0;
        do {
            int end = Cells.fit(text, from, rows.isEmpty() ? cells - first.width() : restCells);
            end = end == from ? Cells.next(text, from) : end;
            int space = end == text.length() ? -1 : lastSpace(text, from, end);
            rows.add((rows.isEmpty() ? first : rest).plus(slicer.slice(from, space < 0 ? end : space)));
            from = space < 0 ? end : space + 1;
        } while (from < text.length());
        return rows;
    }

    public List<Line> wrap(int cells) {
        return wrap(cells, EMPTY, EMPTY);
    }

    /** The last space up to {@code end} that a row can end at, or -1. One that indents or bears a mark will not do. */
    private static int lastSpace(String text, int from, int end) {
        int indent = from;
        while (indent < end && text.charAt(indent) == ' ') {
            indent++;
        }
        for (int at = end; at > indent; at--) {
            if (text.charAt(at) == ' ' && Cells.next(text, at) == at + 1) {
                return at;
            }
        }
        return -1;
    }

    /** Gives slices from left to right in one pass over the spans. */
    private final class Slicer {
        private int index;
        private int start;

        Line slice(int from, int to) {
            List<Span> part = new ArrayList<>();
            for (; index < spans.size(); index++) {
                Span span = spans.get(index);
                int end = start + span.text().length();
                if (Math.max(from, start) < Math.min(to, end)) {
                    String text = span.text().substring(Math.max(from, start) - start, Math.min(to, end) - start);
                    part.add(new Span(text, span.style(), span.keepsTabs()));
                }
                if (end > to) {
                    break;
                }
                start = end;
            }
            return new Line(part);
        }
    }
}
