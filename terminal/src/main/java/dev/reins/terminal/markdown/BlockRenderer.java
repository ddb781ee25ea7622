package dev.reins.terminal.markdown;

import dev.reins.present.markdown.MarkdownParsers;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.jspecify.annotations.Nullable;

/** Lays out parsed blocks, and keeps what one line's look owes to those before it. */
final class BlockRenderer {
    private static final int PREVIEWED_CODE_CHARS = 2000;

    private List<Line> rows = new ArrayList<>();
    private int width;
    private Margins margins = Margins.NONE;

    /** What stands before the next row: a marker at first, then only indentation. */
    private Line lead = Line.EMPTY;

    private Line indent = Line.EMPTY;
    private boolean blank = true;

    /** A blank row that is printed only if something follows it. */
    private @Nullable Line gap;

    private Highlighter highlighter = new Highlighter("");
    private List<Integer> columns = List.of();

    /** The last row so far of a line of prose that comes in pieces. */
    private Line openProse = Line.EMPTY;

    /** A line of code that comes in pieces. It can only be printed whole. */
    private @Nullable StringBuilder openCode;

    BlockRenderer() {}

    /** A copy for a preview. */
    BlockRenderer(BlockRenderer other) {
        margins = other.margins;
        lead = other.lead;
        indent = other.indent;
        blank = other.blank;
        gap = other.gap;
        highlighter = new Highlighter(other.highlighter);
        columns = other.columns;
        openProse = other.openProse;
        if (other.openCode != null) {
            int from = Math.max(0, other.openCode.length() - PREVIEWED_CODE_CHARS);
            from += from > 0 && Character.isLowSurrogate(other.openCode.charAt(from)) ? 1 : 0;
            openCode = new StringBuilder(other.openCode.substring(from));
        }
    }

    void resize(int cells) {
        width = cells;
    }

    Margins margins() {
        return margins;
    }

    List<Line> drain() {
        List<Line> drained = rows;
        rows = new ArrayList<>();
        return drained;
    }

    /** Unless the last line is {@code whole}, {@link #continueLine} brings the rest of it. */
    void print(ParsedLines window, boolean whole) {
        margins = margins.after(window);
        lead = narrowed(margins.first());
        indent = narrowed(margins.rest());
        if (window.leaves().isEmpty()) {
            marker();
            gap = quoteBars();
        }
        for (Node leaf : window.leaves()) {
            switch (leaf) {
                case FencedCodeBlock code -> fenced(code, window.begins(code), whole);
                case IndentedCodeBlock code -> {
                    highlighter = new Highlighter("");
                    code(code.getLiteral(), whole);
                }
                case Heading heading -> {
                    gap = gap == null ? quoteBars() : gap;
                    prose(window, leaf, headingStyle(heading.getLevel()), whole);
                }
                case ThematicBreak _ -> row(Line.of("─".repeat(proseRoom()), Style.MUTED));
                case TableBlock table -> table(table, window.begins(table));
                default -> prose(window, leaf, Style.PLAIN, whole);
            }
        }
    }

    void continueLine(String piece, boolean last) {
        if (openCode == null) {
            // No block can begin in the middle of a line.
            Node text = MarkdownParsers.INLINES.parse(piece);
            Line line = openProse.plus(piece.startsWith(" ") ? " " : "");
            wrap(InlineLines.of(text, Style.PLAIN).stream().reduce(line, Line::plus), last);
            return;
        }
        openCode.append(piece);
        if (last) {
            add(Line.code(openCode.toString(), Style.PLAIN));
            openCode = null;
        }
    }

    private static Style headingStyle(int level) {
        return level == 1 ? Style.STRONG.withUnderline() : level == 2 ? Style.STRONG : Style.STRONG.withItalic();
    }

    private void prose(ParsedLines window, Node block, Style style, boolean whole) {
        List<Line> lines = InlineLines.of(block, style);
        for (int i = (int) window.contextLines(block); i < lines.size(); i++) {
            wrap(lines.get(i), whole || i < lines.size() - 1);
        }
    }

    private void wrap(Line line, boolean whole) {
        List<Line> wrapped = line.wrap(proseRoom());
        openProse = whole ? Line.EMPTY : wrapped.getLast();
        wrapped.subList(0, wrapped.size() - (whole ? 0 : 1)).forEach(this::row);
    }

    private void fenced(FencedCodeBlock code, boolean begins, boolean whole) {
        if (begins) {
            String info = code.getInfo().replace('\t', ' ');
            highlighter = new Highlighter(info);
            marker();
            Line fence = Line.of(info.isEmpty() ? "───" : "─── " + info, Style.MUTED);
            fence.wrap(width).forEach(this::add);
        } else if (code.getClosingFenceLength() != null) {
            add(Line.of("───", Style.MUTED));
        } else {
            code(code.getLiteral(), whole);
        }
    }

    /** Code takes no margin, even in a list or a quote, so that it can be selected and pasted. */
    private void code(String literal, boolean whole) {
        String line = literal.endsWith("\n") ? literal.substring(0, literal.length() - 1) : literal;
        marker();
        if (whole) {
            add(highlighter.next(line));
        } else {
            openCode = new StringBuilder(line);
        }
    }

    private void table(TableBlock table, boolean begins) {
        TableLines lines = new TableLines(table, Math.max(1, width - indent.width()), begins ? List.of() : columns);
        columns = lines.widths();
        lines.rows(begins).forEach(this::row);
    }

    /** Prints the marker of an item that has no prose to stand before. */
    private void marker() {
        if (!lead.equals(indent)) {
            row(Line.EMPTY);
        }
    }

    private void row(Line line) {
        add(lead.plus(line));
        lead = indent;
    }

    private void add(Line row) {
        if (gap != null && !blank) {
            rows.add(gap);
        }
        gap = null;
        blank = false;
        rows.add(row);
    }

    private Line quoteBars() {
        return indent.slice(0, indent.text().stripTrailing().length());
    }

    /** Deep nesting gives up its outer margins, to leave half of the row for the text. */
    private Line narrowed(Line margin) {
        int length = margin.text().length();
        int most = Math.min(width, MarkdownStream.MAX_PROSE_CELLS) / 2;
        return length <= most ? margin : margin.slice(length - most, length);
    }

    private int proseRoom() {
        return Math.max(1, Math.min(width, MarkdownStream.MAX_PROSE_CELLS) - indent.width());
    }
}
