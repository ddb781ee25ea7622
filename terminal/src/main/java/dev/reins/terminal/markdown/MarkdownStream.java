package dev.reins.terminal.markdown;

import dev.reins.present.wording.Escapes;
import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A Markdown text that grows. Where it is cut depends on the text alone, so any chunks give the same finished lines. Prose
 * is wrapped; a line of code never is, and may be wider than the width.
 */
public final class MarkdownStream {
    /** Prose is hard to read in rows longer than this. */
    public static final int MAX_PROSE_CELLS = 100;

    /** A longer line is parsed in pieces, which bounds what any text can cost the parser. */
    private static final int MAX_PIECE_CHARS = 4096;

    /** The start of a line that could still become many things. Showing a guess would flicker. */
    private static final Pattern UNDECIDED = Pattern.compile("[-=|:#>*+_`~ \t]{0,200}");

    private final Escapes escapes = new Escapes();
    private final BlockBuffer blocks;
    private final StringBuilder source = new StringBuilder();
    private boolean midLine;

    public MarkdownStream() {
        this(new BlockBuffer());
    }

    private MarkdownStream(BlockBuffer blocks) {
        this.blocks = blocks;
    }

    /** The lines of a whole text. */
    public static List<Line> render(CharSequence text, int width) {
        MarkdownStream stream = new MarkdownStream();
        stream.append(text);
        return stream.finish(width);
    }

    public void append(CharSequence chunk) {
        escapes.strip(chunk, source);
    }

    /** The lines that no further text can change, each given once. */
    public List<Line> take(int width) {
        BlockRenderer renderer = blocks.page(width);
        advance();
        return renderer.drain();
    }

    /** All that is left. Text that is added afterwards begins a new line, in the blocks that were open. */
    public List<Line> finish(int width) {
        BlockRenderer renderer = blocks.page(width);
        advance();
        if (midLine || !source.isEmpty()) {
            piece(source.toString(), true);
            source.setLength(0);
        }
        source.trimToSize();
        blocks.release();
        return renderer.drain();
    }

    /** How the text that has not been taken looks so far. Of a very long line of code it has the end only. */
    public List<Line> preview(int width) {
        MarkdownStream copy = new MarkdownStream(new BlockBuffer(blocks));
        copy.midLine = midLine;
        int lastLine = source.lastIndexOf("\n") + 1;
        boolean undecided = !midLine
                && UNDECIDED.matcher(source).region(lastLine, source.length()).matches();
        copy.source.append(source, 0, undecided ? lastLine : source.length());
        return copy.finish(width);
    }

    private void advance() {
        int from = 0;
        while (true) {
            int limit = Math.min(source.length(), from + MAX_PIECE_CHARS);
            int end = from;
            while (end < limit && source.charAt(end) != '\n') {
                end++;
            }
            if (end == source.length()) {
                break;
            }
            boolean endsLine = source.charAt(end) == '\n';
            end = endsLine ? end : cut(from, end);
            piece(source.substring(from, end), endsLine);
            from = endsLine ? end + 1 : end;
        }
        source.delete(0, from);
        if (from > MAX_PIECE_CHARS) {
            source.trimToSize();
        }
    }

    /** Prefers the end of a sentence, which is seldom inside emphasis or a link, and then a space. */
    private int cut(int from, int limit) {
        int half = from + MAX_PIECE_CHARS / 2;
        String text = source.substring(half, limit);
        int space = text.contains(". ") ? text.lastIndexOf(". ") + 1 : text.lastIndexOf(' ');
        return space >= 0 ? half + space : Character.isLowSurrogate(source.charAt(limit)) ? limit - 1 : limit;
    }

    private void piece(String text, boolean endsLine) {
        if (midLine) {
            blocks.continueLine(text, endsLine);
        } else {
            blocks.line(text, endsLine);
        }
        midLine = !endsLine;
    }
}
