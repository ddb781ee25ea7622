package dev.reins.terminal.markdown;

import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/**
 * Decides when lines of source are safe to print. A line of a paragraph waits for the next, which may make it a heading or
 * the head of a table, or close its emphasis. A table waits for its end. Nothing else waits.
 */
final class BlockBuffer {
    private static final int MAX_PARAGRAPH_LINES = 4;
    private static final int MAX_TABLE_LINES = 100;
    private static final int MAX_TABLE_CHARS = 16_000;

    /** What is left in the text of emphasis, code or a link that has not been closed. */
    private static final Pattern OPENER = Pattern.compile("(?<![\\w*~])(?:[*_]|~~)[^\\s]|`|\\[[^\\[\\]]*+$");

    private final BlockRenderer renderer;

    /** Markdown that leaves the parser where the printed lines left it. */
    private String context = "";

    private String held = "";
    private int heldLines;
    private @Nullable ParsedLines parsed;

    /** While a table is held: the source up to its delimiter row, which is all that the next row depends on. */
    private @Nullable String tableHead;

    private int columns;

    /** The last line was an empty one outside code, so another changes nothing. */
    private boolean inGap;

    BlockBuffer() {
        renderer = new BlockRenderer();
    }

    BlockBuffer(BlockBuffer other) {
        renderer = new BlockRenderer(other.renderer);
        context = other.context;
        held = other.held;
        heldLines = other.heldLines;
        parsed = other.parsed;
        tableHead = other.tableHead;
        columns = other.columns;
    }

    /** The page that takes the lines, set to this width. */
    BlockRenderer page(int width) {
        renderer.resize(width);
        return renderer;
    }

    /** A line, or the first piece of one. */
    void line(String text, boolean whole) {
        if (inGap && text.isEmpty()) {
            return;
        }
        if (!whole || !joins(text + "\n")) {
            release();
            ParsedLines window = ParsedLines.of(context, text + "\n");
            if (whole && window.leaf() instanceof Paragraph) {
                hold(text + "\n", window);
            } else {
                print(window, whole);
            }
        }
    }

    void continueLine(String piece, boolean last) {
        renderer.continueLine(piece, last);
    }

    /** Prints what is held. */
    void release() {
        if (heldLines > 0) {
            print(parsed != null ? parsed : ParsedLines.of(context, held), true);
        }
        held = "";
        heldLines = 0;
        parsed = null;
        tableHead = null;
    }

    /** Adds a line to those that are held, if it belongs with them. */
    private boolean joins(String line) {
        if (tableHead != null) {
            return joinsTable(tableHead, line);
        } else if (parsed == null) {
            return false;
        }
        ParsedLines window = ParsedLines.of(context, held + line);
        Node leaf = window.continues() ? window.leaf() : null;
        if (leaf instanceof TableBlock table) {
            hold(line, null);
            tableHead = context + held;
            columns =
                    ParsedLines.children(table.getFirstChild().getFirstChild()).size();
        } else if (leaf instanceof Heading) {
            hold(line, window);
            release();
        } else if (leaf instanceof Paragraph && heldLines < MAX_PARAGRAPH_LINES && isUnclosed(parsed.leaf())) {
            hold(line, window);
        } else {
            return false;
        }
        return true;
    }

    private boolean joinsTable(String head, String line) {
        ParsedLines window = ParsedLines.of(head, line);
        if (!(window.leaf() instanceof TableBlock) || !window.continues()) {
            return false;
        }
        if (heldLines >= MAX_TABLE_LINES || held.length() >= MAX_TABLE_CHARS) {
            release();
            context = head;
            tableHead = head;
        }
        hold(withinColumns(line), null);
        return true;
    }

    /** Escapes the pipes that would begin cells beyond the last column, since GFM drops those. */
    private String withinColumns(String row) {
        StringBuilder kept = new StringBuilder();
        int last = row.stripTrailing().length() - 1;
        int cells = 0;
        for (int i = 0; i < row.length(); i++) {
            char next = row.charAt(i);
            if (cells == 0) {
                cells = next == '>' || Character.isWhitespace(next) ? 0 : 1;
            } else if (next == '|' && i < last && row.charAt(i - 1) != '\\' && ++cells > columns) {
                kept.append('\\');
            }
            kept.append(next);
        }
        return kept.toString();
    }

    private void hold(String line, @Nullable ParsedLines window) {
        inGap = false;
        held += line;
        heldLines++;
        parsed = window;
    }

    private static boolean isUnclosed(@Nullable Node paragraph) {
        return paragraph != null
                && ParsedLines.children(paragraph).stream()
                        .anyMatch(node -> node instanceof Text text
                                && OPENER.matcher(text.getLiteral()).find());
    }

    private void print(ParsedLines window, boolean whole) {
        renderer.print(window, whole);
        inGap = window.leaf() == null && window.source().length() == window.start() + 1;
        String open = switch (window.leaf()) {
            case Paragraph _ -> "x";
            case FencedCodeBlock code
            when code.getClosingFenceLength() == null ->
                " ".repeat(code.getFenceIndent()) + code.getFenceCharacter().repeat(code.getOpeningFenceLength());
            case null, default -> "";
        };
        context = renderer.margins().reopen(open);
    }
}
