package dev.reins.server.view;

import dev.reins.client.json.Json;
import dev.reins.present.markdown.MarkdownParsers;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;

/**
 * Renders one growing text as {@link MarkdownElements}, and parses only its last blocks again. One thread may use it at
 * a time.
 */
final class IncrementalMarkdown {
    static final int MAX_CHARS = 1 << 20;

    /** A line that is still being written can turn out to go on with the block before it. */
    private static final int UNSETTLED_BLOCKS = 2;

    private final List<Json> settled = new ArrayList<>();
    private String source = "";
    private int settledChars;

    /** A link's definition can change any block, so a text that has one is read whole. */
    private boolean defines;

    static Json of(String text) {
        return new IncrementalMarkdown().render(text);
    }

    /** The blocks of the text as it is now. */
    Json render(String whole) {
        String text = PageText.head(whole, MAX_CHARS);
        if (!text.startsWith(source)) {
            startOver();
        }
        source = text;
        int start = settledChars;
        Node document = MarkdownParsers.BLOCKS.parse(text.substring(start));
        if (!defines && hasDefinition(document)) {
            startOver();
            defines = true;
            return render(whole);
        }
        List<Node> blocks = MarkdownElements.children(document);
        int firstOpen = defines ? 0 : Math.max(0, blocks.size() - UNSETTLED_BLOCKS);
        if (firstOpen > 0) {
            blocks.subList(0, firstOpen).forEach(block -> MarkdownElements.addBlock(block, settled));
            SourceSpan span = blocks.get(firstOpen).getSourceSpans().getFirst();
            settledChars = start + span.getInputIndex() - span.getColumnIndex();
        }
        List<Json> all = new ArrayList<>(settled);
        blocks.subList(firstOpen, blocks.size()).forEach(block -> MarkdownElements.addBlock(block, all));
        if (text.length() < whole.length()) {
            all.add(Json.array("p", Json.array("em", "This message is cut here. An export has all of it.")));
        }
        return Json.of(all);
    }

    private void startOver() {
        settled.clear();
        settledChars = 0;
        defines = false;
    }

    private static boolean hasDefinition(Node node) {
        return node instanceof LinkReferenceDefinition
                || (!(node instanceof Paragraph)
                        && MarkdownElements.children(node).stream().anyMatch(IncrementalMarkdown::hasDefinition));
    }
}
