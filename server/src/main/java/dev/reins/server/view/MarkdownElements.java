package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;

/**
 * Converts Markdown's nodes for the page: a string is text, and an element is {@code [tag, attributes?, ...children]}.
 * No address gets through that a browser would run, or would fetch unasked.
 */
final class MarkdownElements {
    /** A browser lays a paragraph or a piece of code out whole, so a longer one goes on in another. */
    private static final int PIECE_CHARS = 4000;

    private static final Pattern LINKABLE = Pattern.compile("(?i)(?:https?://|mailto:)[^\\s\\p{C}]+");
    private static final Pattern BARE_ADDRESS = Pattern.compile("\\bhttps?://[^\\s\\p{C}<>\"]*[\\w/=#%-]");
    private static final Pattern EMBEDDED = Pattern.compile("data:image/(?:png|jpeg|gif|webp);base64,[\\w+/=]++");
    private static final Pattern TASK = Pattern.compile("\\[([ xX])] ");

    private MarkdownElements() {}

    static List<Node> children(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children;
    }

    /** Adds a block of the document itself. */
    static void addBlock(Node block, List<Json> out) {
        if (!(block instanceof Paragraph)) {
            add(block, false, out);
            return;
        }
        List<Json> piece = new ArrayList<>();
        int chars = 0;
        for (Json inline : inside(block, false)) {
            piece.add(inline);
            chars += (inline.isString() ? inline.string("") : inline.toString()).length();
            if (chars >= PIECE_CHARS && (chars >= 2 * PIECE_CHARS || inline.equals(Json.array("br")))) {
                out.add(element("p", Json.object("continued", true), piece));
                piece.clear();
                chars = 0;
            }
        }
        out.add(element("p", Json.ABSENT, piece));
    }

    private static void add(Node node, boolean linked, List<Json> out) {
        switch (node) {
            case Text text -> text(text.getLiteral(), linked, out);
            case HtmlInline html ->
                out.add(html.getLiteral().matches("<br ?/?>") ? Json.array("br") : Json.of(html.getLiteral()));
            case SoftLineBreak _, HardLineBreak _ -> out.add(Json.array("br"));
            case Code code -> out.add(Json.array("code", code.getLiteral()));
            case Link link -> out.add(link(link.getDestination(), inside(link, true), linked));
            case Image image -> out.add(image(image, linked));
            case FencedCodeBlock code -> {
                String language = requireNonNullElse(code.getInfo(), "").split("[\\s:,{]", 2)[0];
                boolean unfinished = code.getClosingFenceLength() == null;
                out.add(code(language.toLowerCase(Locale.ROOT), unfinished, code.getLiteral()));
            }
            case IndentedCodeBlock code -> out.add(code("", false, code.getLiteral()));
            case ListItem item -> out.add(item(item));
            case LinkReferenceDefinition _ -> {}
            default -> out.add(element(tag(node), attributes(node), inside(node, linked)));
        }
    }

    private static String tag(Node node) {
        return switch (node) {
            case Paragraph _ -> "p";
            // The first level is the session's title.
            case Heading heading -> "h" + Math.min(6, heading.getLevel() + 1);
            case Emphasis _ -> "em";
            case StrongEmphasis _ -> "strong";
            case Strikethrough _ -> "del";
            case BlockQuote _ -> "blockquote";
            case BulletList _ -> "ul";
            case OrderedList _ -> "ol";
            case ThematicBreak _ -> "hr";
            case TableBlock _ -> "table";
            case TableHead _ -> "thead";
            case TableBody _ -> "tbody";
            case TableRow _ -> "tr";
            case TableCell cell -> cell.isHeader() ? "th" : "td";
            default -> "span";
        };
    }

    private static Json attributes(Node node) {
        return switch (node) {
            case OrderedList list -> Json.object("start", list.getMarkerStartNumber());
            case TableCell cell
            when cell.getAlignment() != null -> Json.object("align", ModelJson.of(cell.getAlignment()));
            default -> Json.ABSENT;
        };
    }

    private static List<Json> inside(Node parent, boolean linked) {
        List<Json> out = new ArrayList<>();
        children(parent).forEach(child -> add(child, linked, out));
        return out;
    }

    private static void text(String text, boolean linked, List<Json> out) {
        int from = 0;
        for (Matcher address = BARE_ADDRESS.matcher(text); !linked && address.find(); from = address.end()) {
            out.addAll(pieces(text.substring(from, address.start()), ' '));
            out.add(link(address.group(), List.of(Json.of(address.group())), false));
        }
        out.addAll(pieces(text.substring(from), ' '));
    }

    static boolean isLinkable(String address) {
        return LINKABLE.matcher(address).matches();
    }

    private static Json link(String address, List<Json> label, boolean linked) {
        return isLinkable(address) && !linked
                ? element("a", Json.object("href", address), label.isEmpty() ? List.of(Json.of(address)) : label)
                : element("span", Json.object("title", PageText.head(address, 500)), label);
    }

    private static Json image(Image image, boolean linked) {
        if (EMBEDDED.matcher(image.getDestination()).matches()) {
            String words = image.getFirstChild() instanceof Text text ? text.getLiteral() : "";
            return Json.array("img", Json.object("src", image.getDestination(), "alt", words));
        }
        List<Json> label = inside(image, true);
        label.addFirst(Json.of(label.isEmpty() ? "Image" : "Image: "));
        return link(image.getDestination(), label, linked);
    }

    private static Json code(String language, boolean unfinished, String literal) {
        Json attributes = Json.object("language", PageText.head(language, 24), "unfinished", unfinished);
        String text = literal.endsWith("\n") ? literal.substring(0, literal.length() - 1) : literal;
        return element("pre", attributes, pieces(text, '\n'));
    }

    private static Json item(ListItem item) {
        Json attributes = Json.ABSENT;
        if (item.getFirstChild() instanceof Paragraph first && first.getFirstChild() instanceof Text text) {
            Matcher task = TASK.matcher(text.getLiteral());
            if (task.lookingAt()) {
                attributes = Json.object("done", !task.group(1).isBlank());
                text.setLiteral(text.getLiteral().substring(task.end()));
            }
        }
        return element("li", attributes, inside(item, false));
    }

    /** Each but the last ends after the given character, if it has one. */
    private static List<Json> pieces(String text, char boundary) {
        List<Json> pieces = new ArrayList<>();
        for (int from = 0; from < text.length(); ) {
            String most =
                    PageText.head(text.substring(from, Math.min(text.length(), from + PIECE_CHARS + 1)), PIECE_CHARS);
            int cut = from + most.length() == text.length() ? 0 : most.lastIndexOf(boundary) + 1;
            String piece = cut == 0 ? most : most.substring(0, cut);
            pieces.add(Json.of(piece));
            from += piece.length();
        }
        return pieces;
    }

    private static Json element(String tag, Json attributes, List<Json> children) {
        List<Json> parts = new ArrayList<>(List.of(Json.of(tag)));
        if (!attributes.isAbsent()) {
            parts.add(attributes);
        }
        parts.addAll(children);
        return Json.of(parts);
    }
}
