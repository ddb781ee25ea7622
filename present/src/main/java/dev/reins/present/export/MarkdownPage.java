package dev.reins.present.export;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Content;
import dev.reins.present.markdown.CodeFence;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** A conversation as Markdown, with folds as GitHub and most viewers show them. */
final class MarkdownPage implements ExportPage {
    private final StringBuilder out = new StringBuilder();
    private final Parser parser = Parser.builder().build();

    @Override
    public void begin(String title, String facts) {
        block("# " + literal(title));
        block(literal(facts));
    }

    @Override
    public void speaker(String name, boolean user) {
        block("## " + name);
    }

    /** An answer that was cut off inside a code block would swallow the rest of the page, and raw HTML would run in it. */
    @Override
    public void markdown(String source) {
        Node document = parser.parse(source);
        if (hasHtml(document)) {
            code("markdown", source);
        } else if (document.getLastChild() instanceof FencedCodeBlock open && open.getClosingFenceLength() == null) {
            block(source.stripTrailing() + "\n" + open.getFenceCharacter().repeat(open.getOpeningFenceLength()));
        } else {
            block(source);
        }
    }

    private static boolean hasHtml(Node document) {
        Deque<Node> nodes = new ArrayDeque<>(List.of(document));
        for (Node node = nodes.poll(); node != null; node = nodes.poll()) {
            if (node instanceof HtmlBlock || node instanceof HtmlInline) {
                return true;
            }
            for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
                nodes.add(child);
            }
        }
        return false;
    }

    @Override
    public void quote(String text) {
        markdown(text);
    }

    @Override
    public void aside(String text) {
        block("> " + literal(text));
    }

    @Override
    public void code(String language, String text) {
        block(CodeFence.around(language, text.stripTrailing()));
    }

    @Override
    public void image(Content.Image image) {
        aside("Image (" + requireNonNullElse(image.uri(), image.mimeType()) + ")");
    }

    @Override
    public void folded(String summary, Runnable body) {
        block("<details><summary>" + HtmlPage.escaped(summary.replaceAll("\\s+", " ")) + "</summary>");
        body.run();
        block("</details>");
    }

    @Override
    public String end() {
        return out.toString().stripTrailing() + "\n";
    }

    private void block(String text) {
        out.append(text.isBlank() ? "" : text.stripTrailing() + "\n\n");
    }

    private static String literal(String text) {
        return text.strip().replaceAll("\\s+", " ").replaceAll("[\\\\`*\\[\\]<&]|(?<!\\w)_|^[#>+-]", "\\\\$0");
    }
}
