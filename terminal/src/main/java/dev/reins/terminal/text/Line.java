package dev.reins.terminal.text;

import java.util.ArrayList;
import java.util.List;

/** One line of styled text. Immutable. */
public record Line(List<Span> spans) {
    public static final Line EMPTY = new Line(List.of());

    public Line {
        spans = List.copyOf(spans);
    }

    public static Line of(String text) {
        return of(text, Style.PLAIN);
    }

    public static Line of(String text, Style style) {
        return EMPTY.plus(text, style);
    }

    /** A line for each line of a text. */
    public static List<Line> all(String text, Style style) {
        return text.lines().map(line -> of(line.replace("\t", "    "), style)).toList();
    }

    public Line plus(String text) {
        return plus(text, Style.PLAIN);
    }

    public Line plus(String text, Style style) {
        return text.isEmpty() ? this : plus(new Line(List.of(new Span(text, style))));
    }

    public Line plus(Line more) {
        List<Span> joined = new ArrayList<>(spans);
        joined.addAll(more.spans);
        return new Line(joined);
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        spans.forEach(span -> text.append(span.text()));
        return text.toString();
    }

    /** In cells. */
    public int width() {
        return Cells.width(text());
    }

    /** The part between two indexes of {@link #text}. */
    public Line slice(int from, int to) {
        List<Span> part = new ArrayList<>();
        int start = 0;
        for (Span span : spans) {
            int end = start + span.text().length();
            if (Math.max(from, start) < Math.min(to, end)) {
                part.add(new Span(
                        span.text().substring(Math.max(from, start) - start, Math.min(to, end) - start), span.style()));
            }
            start = end;
        }
        return new Line(part);
    }

    /** At most this wide, ending in an ellipsis if it was wider. */
    public Line cut(int cells) {
        String text = text();
        if (fit(text, 0, cells) == text.length()) {
            return this;
        }
        return cells < 1 ? EMPTY : slice(0, fit(text, 0, cells - 1)).plus("…", Style.MUTED);
    }

    /** At least this wide. */
    public Line pad(int cells) {
        return plus(" ".repeat(Math.max(0, cells - width())));
    }

    /** Rows of at most this width, broken at spaces where that is possible. Each starts with {@code first} or {@code rest}. */
    public List<Line> wrap(int cells, Line first, Line rest) {
        String text = text();
        List<Line> rows = new ArrayList<>();
        int from = 0;
        do {
            Line lead = rows.isEmpty() ? first : rest;
            int end = fit(text, from, cells - lead.width());
            end = end == from && end < text.length() ? Cells.next(text, from) : end;
            int space =
                    end == text.length() ? -1 : text.substring(from, end + 1).lastIndexOf(' ');
            end = space > 0 ? from + space : end;
            rows.add(lead.plus(slice(from, end)));
            from = space > 0 ? end + 1 : end;
        } while (from < text.length());
        return rows;
    }

    public List<Line> wrap(int cells) {
        return wrap(cells, EMPTY, EMPTY);
    }

    /** The end of the graphemes that fit. */
    private static int fit(String text, int from, int cells) {
        int end = from;
        for (int used = 0; end < text.length(); ) {
            int next = Cells.next(text, end);
            used += Cells.width(text.substring(end, next));
            if (used > cells) {
                break;
            }
            end = next;
        }
        return end;
    }
}
