package dev.reins.present.markdown;

import java.util.List;
import java.util.Set;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** CommonMark with tables and strikethrough, nested no deeper than can be drawn. Any thread may use the parsers. */
public final class MarkdownParsers {
    private static final int MAX_NESTING = 32;

    /** Blocks know their place in the source. HTML is shown as it is written, so its blocks are left to be paragraphs. */
    public static final Parser BLOCKS = parser().extensions(List.of(TablesExtension.create()))
            .enabledBlockTypes(Set.of(
                    BlockQuote.class,
                    Heading.class,
                    FencedCodeBlock.class,
                    ThematicBreak.class,
                    ListBlock.class,
                    IndentedCodeBlock.class))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    /** Knows no block but the paragraph. */
    public static final Parser INLINES = parser().enabledBlockTypes(Set.of()).build();

    private MarkdownParsers() {}

    private static Parser.Builder parser() {
        return Parser.builder()
                .extensions(List.of(
                        StrikethroughExtension.builder().requireTwoTildes(true).build()))
                .maxOpenBlockParsers(MAX_NESTING)
                .maxInlineNesting(MAX_NESTING);
    }
}
