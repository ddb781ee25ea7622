package dev.reins.terminal.inspector;

import dev.reins.present.wording.HiddenText;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a frame's text in rows. JSON is indented token by token and not parsed, so escapes, spellings and repeated keys stay as they crossed the wire. Rows are found only as far as they are asked for, so the start of a huge frame costs no more than a small one.
 */
final class JsonLayout {
    private static final Style KEY = Style.PLAIN.in(Colour.BLUE);
    private static final Style STRING = Style.GOOD;
    private static final Style SCALAR = Style.PLAIN.in(Colour.MAGENTA);

    /** A string that goes on for longer than this is taken for a value. */
    private static final int LONGEST_KEY = 200;

    private static final int LONGEST_GRAPHEME = 32;

    /** @param string the style of the string that the row starts in, if it does */
    private record RowStart(int at, int depth, @Nullable Style string) {}

    private final String text;
    private final boolean json;
    private final int width;
    private final List<RowStart> starts = new ArrayList<>();
    private boolean complete;

    JsonLayout(String text, boolean json, int width) {
        this.text = text;
        this.json = json;
        this.width = width;
        starts.add(new RowStart(0, 0, json ? null : Style.PLAIN));
    }

    /** How many rows there are, if that is fewer than wanted. */
    int rowsUpTo(int wanted) {
        while (!complete && starts.size() < wanted) {
            RowStart next = new RowReader(starts.getLast(), false).fill();
            complete = next.at() >= text.length();
            if (!complete) {
                starts.add(next);
            }
        }
        return Math.min(wanted, starts.size());
    }

    /** The row that holds an index of the text. */
    int rowOf(int index) {
        while (!complete && starts.getLast().at() <= index) {
            rowsUpTo(starts.size() + 1);
        }
        int row = starts.size() - 1;
        while (starts.get(row).at() > index) {
            row--;
        }
        return row;
    }

    /** Where a row that has been counted starts in the text. */
    int startOf(int row) {
        return starts.get(row).at();
    }

    Line line(int index) {
        RowReader row = new RowReader(starts.get(index), true);
        row.fill();
        return row.line();
    }

    /** Reads one row's worth of the text. */
    private final class RowReader {
        private final boolean drawn;
        private final List<Span> spans = new ArrayList<>();
        private final StringBuilder run = new StringBuilder();
        private Style runStyle = Style.PLAIN;
        private int at;
        private int depth;
        private @Nullable Style string;
        private final int indent;
        private int used;

        /** Up to here, the containers fit in the row. */
        private int flatUntil;

        RowReader(RowStart start, boolean drawn) {
            this.drawn = drawn;
            this.at = start.at();
            this.depth = start.depth();
            this.string = start.string();
            int level = string != null ? depth + 1 : at < text.length() && isCloser(at) ? depth - 1 : depth;
            this.indent = json ? Math.clamp(2L * level, 0, width / 3) : 0;
            this.used = indent;
        }

        RowStart fill() {
            while (at < text.length() && (string != null ? inString(string) : betweenStrings())) {
                // Each step has taken a character, and the row has room for more.
            }
            at = string == null ? afterSpace(at) : at;
            return new RowStart(at, depth, string);
        }

        private boolean inString(Style style) {
            char next = text.charAt(at);
            boolean escape = json && next == '\\' && at + 1 < text.length();
            boolean ascii = next < 0x7F && (at + 1 == text.length() || text.charAt(at + 1) < 0x300);
            int end = escape ? at + 2 : ascii ? at + 1 : graphemeEnd();
            String shown = escape || ascii ? null : HiddenText.characters(text.substring(at, end));
            if (!take(end, shown, style)) {
                return false;
            }
            string = json && next == '"' ? null : style;
            boolean lineBreak = escape && text.charAt(end - 1) == 'n';
            return !(lineBreak && at < text.length() && text.charAt(at) != '"' && at >= flatUntil);
        }

        /** A grapheme is taken apart if a part of it is spelled out, or if it would swallow a quote or an escape. */
        private int graphemeEnd() {
            String ahead = text.substring(at, Math.min(text.length(), at + LONGEST_GRAPHEME));
            String grapheme = ahead.substring(0, Cells.next(ahead, 0));
            boolean hasSyntax = grapheme.contains("\"") || grapheme.contains("\\");
            boolean whole = !hasSyntax && HiddenText.characters(grapheme).equals(grapheme);
            return at + (whole ? grapheme.length() : Character.charCount(text.codePointAt(at)));
        }

        private boolean betweenStrings() {
            at = afterSpace(at);
            if (at == text.length()) {
                return false;
            }
            char next = text.charAt(at);
            boolean flat = at < flatUntil;
            return switch (next) {
                case '"' -> {
                    Style style = isKey() ? KEY : STRING;
                    string = take(at + 1, null, style) ? style : null;
                    yield string != null;
                }
                case '{', '[' -> {
                    flatUntil = flat ? flatUntil : flatEnd();
                    boolean taken = take(at + 1, null, Style.MUTED);
                    depth += taken ? 1 : 0;
                    yield taken && at < flatUntil;
                }
                case '}', ']' -> {
                    boolean taken = (flat || used == indent) && take(at + 1, null, Style.MUTED);
                    depth -= taken ? 1 : 0;
                    yield taken;
                }
                case ',' -> take(at + 1, flat ? ", " : null, Style.MUTED) && flat;
                case ':' -> take(at + 1, ": ", Style.MUTED);
                default -> take(at + 1, null, SCALAR);
            };
        }

        /** Takes the text up to an index, shown as it is or as given. An empty row takes anything. */
        private boolean take(int end, @Nullable String shown, Style style) {
            int cells = shown == null ? end - at : Cells.width(shown);
            if (used + cells > width && used > indent) {
                return false;
            }
            if (drawn) {
                if (!style.equals(runStyle)) {
                    endRun();
                    runStyle = style;
                }
                run.append(shown == null ? text.substring(at, end) : shown);
            }
            used += cells;
            at = end;
            return true;
        }

        /** The end of the container that starts here, if it fits in the rest of the row with a comma; else 0. */
        private int flatEnd() {
            int level = 0;
            boolean quoted = false;
            for (int i = at, cells = used + 1; i < text.length() && cells < width; i++, cells++) {
                char next = text.charAt(i);
                if (quoted) {
                    int more = next == '\\' ? 1 : 0;
                    i += more;
                    cells += next >= 0x300 ? 1 : more;
                    quoted = next != '"';
                } else if (next == '{' || next == '[') {
                    level++;
                } else if (isCloser(i) && --level == 0) {
                    return i + 1;
                } else {
                    quoted = next == '"';
                    cells += next == ',' || next == ':' ? 1 : next <= ' ' ? -1 : 0;
                }
            }
            return 0;
        }

        private boolean isKey() {
            for (int i = at + 1; i < Math.min(text.length(), at + LONGEST_KEY); i++) {
                if (text.charAt(i) == '\\') {
                    i++;
                } else if (text.charAt(i) == '"') {
                    return text.startsWith(":", afterSpace(i + 1));
                }
            }
            return false;
        }

        private void endRun() {
            if (!run.isEmpty()) {
                spans.add(new Span(run.toString(), runStyle));
                run.setLength(0);
            }
        }

        Line line() {
            endRun();
            return Line.of(" ".repeat(indent)).plus(new Line(spans));
        }
    }

    private boolean isCloser(int index) {
        return text.charAt(index) == '}' || text.charAt(index) == ']';
    }

    private int afterSpace(int index) {
        int at = index;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }
}
