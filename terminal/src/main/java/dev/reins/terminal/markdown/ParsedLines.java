package dev.reins.terminal.markdown;

import dev.reins.present.markdown.MarkdownParsers;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.jspecify.annotations.Nullable;

/**
 * A few lines of source, as commonmark reads them behind a context.
 *
 * @param start where the lines begin in the source, after the context
 * @param containers the quotes and list items around the last line, outermost first
 * @param leaves the blocks in the innermost container that have a part in the lines
 */
record ParsedLines(String source, int start, List<Node> containers, List<Node> leaves) {
    /** Each of the lines ends in a line feed. */
    static ParsedLines of(String context, String lines) {
        String source = context + lines;
        List<Node> containers = new ArrayList<>();
        Node inner = MarkdownParsers.BLOCKS.parse(source);
        while (inner.getLastChild() instanceof ListBlock
                || inner.getLastChild() instanceof ListItem
                || (inner.getLastChild() instanceof BlockQuote && !lines.isBlank())) {
            inner = inner.getLastChild();
            if (!(inner instanceof ListBlock)) {
                containers.add(inner);
            }
        }
        List<Node> leaves = new ArrayList<>();
        for (Node leaf = inner.getFirstChild(); leaf != null; leaf = leaf.getNext()) {
            // A blank line of code has no source span.
            if ((leaf instanceof FencedCodeBlock code && !code.getLiteral().isEmpty())
                    || leaf.getSourceSpans().stream().anyMatch(span -> span.getInputIndex() >= context.length())) {
                leaves.add(leaf);
            }
        }
        return new ParsedLines(source, context.length(), containers, leaves);
    }

    static List<Node> children(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children;
    }

    @Nullable
    Node leaf() {
        return leaves.isEmpty() ? null : leaves.getLast();
    }

    /** Where a block begins in the source. */
    int offset(Node block) {
        List<SourceSpan> spans = block.getSourceSpans();
        return spans.isEmpty() ? source.length() : spans.getFirst().getInputIndex();
    }

    /** Whether a block begins in the lines, and not in the context. */
    boolean begins(Node block) {
        return offset(block) >= start;
    }

    /** How many of a block's lines are in the context. */
    long contextLines(Node block) {
        List<SourceSpan> spans = block.getSourceSpans();
        return spans.stream().filter(span -> span.getInputIndex() < start).count();
    }

    /** Whether the last line goes on with a block that began before it. */
    boolean continues() {
        Node leaf = leaf();
        return leaf != null && offset(leaf) <= source.lastIndexOf('\n', source.length() - 2);
    }
}
