package dev.reins.terminal.markdown;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/** The quotes and list items that are open, outermost first: how they look, and the Markdown that opens them again. */
record Margins(List<Margin> open) {
    static final Margins NONE = new Margins(List.of());

    private static final String QUOTE = "> ";
    private static final Line BAR = Line.of("│ ", Style.MUTED);
    private static final Pattern NUMBER = Pattern.compile("\\s*(\\d{1,9})[.)]");
    private static final int MAX_DIGITS = 9;

    /**
     * @param opener a marker that puts the content in the same column as the real one did
     * @param written the item's number in the source, or -1
     * @param shown its number on the page
     */
    record Margin(String opener, Line first, Line rest, int written, int shown) {}

    Margins after(ParsedLines window) {
        List<Margin> next = new ArrayList<>();
        for (Node container : window.containers()) {
            Margin old = next.size() < open.size() ? open.get(next.size()) : null;
            if (old != null && !window.begins(container)) {
                next.add(new Margin(old.opener, old.rest, old.rest, old.written, old.shown));
            } else if (container instanceof ListItem item) {
                next.add(item(item, window, old, next.size()));
            } else {
                next.add(new Margin(QUOTE, BAR, BAR, -1, -1));
            }
        }
        return new Margins(next);
    }

    private static Margin item(ListItem item, ParsedLines window, @Nullable Margin before, int depth) {
        Matcher number = NUMBER.matcher(window.source())
                .region(window.offset(item), window.source().length());
        int written = number.lookingAt() ? Integer.parseInt(number.group(1)) : -1;
        // A list that gives every item the number 1 is counted. Any other keeps the numbers that it was given.
        int shown = written == 1 && before != null && before.written == 1 ? before.shown + 1 : written;
        Line marker = written >= 0 ? Line.of(shown + ". ") : Line.of(depth % 2 == 0 ? "• " : "◦ ");
        Line box = box(item);
        if (box != null) {
            marker = written >= 0 ? marker.plus(box) : box;
        }
        int indent = item.getContentIndent();
        String opener = indent <= 2 ? "-" : "1".repeat(Math.min(MAX_DIGITS, indent - 2)) + ".";
        opener += " ".repeat(Math.clamp(indent - (long) opener.length(), 1, 4));
        return new Margin(opener, marker, Line.of(" ".repeat(marker.width())), written, shown);
    }

    /** The box of a task, whose source {@link InlineLines} leaves out. */
    private static @Nullable Line box(ListItem item) {
        if (item.getFirstChild() instanceof Paragraph paragraph
                && paragraph.getFirstChild() instanceof Text text
                && InlineLines.isTask(text)) {
            return text.getLiteral().charAt(1) == ' ' ? Line.of("☐ ") : Line.of("✓ ", Style.GOOD);
        }
        return null;
    }

    /** What stands before the first row of a block. */
    Line first() {
        return open.stream().map(Margin::first).reduce(Line.EMPTY, Line::plus);
    }

    Line rest() {
        return open.stream().map(Margin::rest).reduce(Line.EMPTY, Line::plus);
    }

    /** Markdown that opens these containers, each with an empty heading for content, and then the given line. */
    String reopen(String line) {
        StringBuilder openers = new StringBuilder();
        StringBuilder indent = new StringBuilder();
        for (Margin margin : open) {
            openers.append(margin.opener);
            indent.append(margin.opener.equals(QUOTE) ? QUOTE : " ".repeat(margin.opener.length()));
        }
        return (open.isEmpty() ? "" : openers + "#\n") + (line.isEmpty() ? "" : indent + line + "\n");
    }
}
