package dev.reins.terminal.markdown;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;

/** Styles the text of a block with its emphasis, code and links: a line for each line of source, not yet wrapped. */
final class InlineLines {
    private static final Pattern TASK = Pattern.compile("\\[[ xX]] ");
    private static final Pattern BREAK = Pattern.compile("(?i)<br ?/?>");

    private final List<Line> lines = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();

    private InlineLines() {}

    static List<Line> of(Node block, Style style) {
        InlineLines text = new InlineLines();
        text.add(block, style);
        text.endLine();
        return text.lines;
    }

    /** Whether this is the first text of a list item, and begins with a box. */
    static boolean isTask(Text text) {
        Node parent = text.getParent();
        boolean first = text.getPrevious() == null && parent instanceof Paragraph && parent.getPrevious() == null;
        return first
                && parent.getParent() instanceof ListItem
                && TASK.matcher(text.getLiteral()).lookingAt();
    }

    private void add(Node node, Style style) {
        switch (node) {
            case Text text ->
                add(isTask(text) ? text.getLiteral().substring("[ ] ".length()) : text.getLiteral(), style);
            case Code code -> add(code.getLiteral(), style.in(Colour.CYAN));
            case SoftLineBreak _, HardLineBreak _ -> endLine();
            case HtmlInline html when BREAK.matcher(html.getLiteral()).matches() -> endLine();
            case HtmlInline html -> add(html.getLiteral().replace('\n', ' '), style);
            case Emphasis _ -> children(node, style.withItalic());
            case StrongEmphasis _ -> children(node, style.withBold());
            case Strikethrough _ -> children(node, style.withStrike());
            case Link link -> link(link, link.getDestination(), style);
            case Image image -> {
                add("[image] ", Style.MUTED);
                link(image, image.getDestination(), style);
            }
            case LinkReferenceDefinition definition -> {
                add("[" + definition.getLabel() + "]: ", style);
                add(definition.getDestination(), style.withUnderline());
                add(definition.getTitle() == null ? "" : " " + definition.getTitle(), style);
            }
            default -> children(node, style);
        }
    }

    private void link(Node link, String address, Style style) {
        children(link, style.withUnderline());
        boolean shown = link.getFirstChild() instanceof Text text
                && (address.equals(text.getLiteral()) || address.equals("mailto:" + text.getLiteral()));
        if (!shown && !address.isEmpty()) {
            add(" (" + (address.startsWith("data:") ? "embedded data" : address) + ")", Style.MUTED);
        }
    }

    private void children(Node parent, Style style) {
        ParsedLines.children(parent).forEach(child -> add(child, style));
    }

    private void add(String text, Style style) {
        if (!text.isEmpty()) {
            spans.add(new Span(text.replace("\t", "    "), style));
        }
    }

    private void endLine() {
        lines.add(new Line(spans));
        spans.clear();
    }
}
