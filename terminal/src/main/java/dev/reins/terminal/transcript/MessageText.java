package dev.reins.terminal.transcript;

import dev.reins.client.model.Content;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.ContentText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of one message. It is printed in blocks: the first runs until another entry follows or the turn ends, and text
 * that comes after that begins the next.
 */
final class MessageText {
    /** Lays out a block that is printed whole. */
    @FunctionalInterface
    interface MessageRenderer {
        List<Line> lines(CharSequence text, boolean ended, int width);
    }

    private static final int TYPICAL_ROW_CHARS = 80;
    private static final int BATCH_CHARS = 16_384;

    private final PrintQueue queue;

    /** Null for an answer, which is printed as it streams. */
    private final @Nullable MessageRenderer renderer;

    private final StringBuilder source = new StringBuilder();
    private @Nullable MessageBlock latest;

    MessageText(PrintQueue queue, @Nullable MessageRenderer renderer) {
        this.queue = queue;
        this.renderer = renderer;
    }

    void append(Content content) {
        int from = source.length();
        ContentText.append(source, content);
        show(from);
    }

    /** Takes in the whole message without showing it. */
    void skip(List<Content> content) {
        source.append(ContentText.text(content));
    }

    /** Takes in the whole message. If it was rewritten after it was printed, it is shown again from the first line that differs. */
    void update(List<Content> content) {
        String text = ContentText.text(content);
        int same = 0;
        while (same < Math.min(text.length(), source.length()) && text.charAt(same) == source.charAt(same)) {
            same++;
        }
        if (same < source.length()) {
            same = text.lastIndexOf('\n', same - 1) + 1;
            if (latest != null && !latest.started) {
                same = Math.min(same, latest.from);
                queue.remove(latest);
            } else if (same < text.length()) {
                queue.follow(width ->
                        Line.of("The message was revised:", Style.MUTED).wrap(width));
            }
            latest = null;
        }
        source.replace(same, source.length(), text.substring(same));
        show(same);
    }

    /** Takes back what has not begun to be printed. */
    void withdraw() {
        if (latest != null && !latest.started) {
            queue.remove(latest);
            latest = null;
        }
    }

    /** Lets go of what only served to print it. Text that still comes begins afresh, outside any block. */
    void compact() {
        if (latest != null && latest.started && latest.ended) {
            latest = null;
        }
        source.trimToSize();
    }

    private void show(int from) {
        if (from == source.length()) {
            return;
        }
        if (latest == null || latest.ended) {
            latest = new MessageBlock(from, latest == null ? new MarkdownStream() : latest.markdown);
            queue.follow(latest);
        }
        latest.text.append(source, from, source.length());
    }

    private final class MessageBlock implements PrintBlock {
        /** Where the block begins in the source. */
        final int from;

        /** Shared with the blocks before, so that a code block goes on across an interruption. */
        final MarkdownStream markdown;

        /** What has not been handed on yet. */
        StringBuilder text = new StringBuilder();

        boolean started;
        boolean ended;

        MessageBlock(int from, MarkdownStream markdown) {
            this.from = from;
            this.markdown = markdown;
        }

        @Override
        public List<Line> take(int width) {
            if (renderer != null && !ended) {
                return List.of();
            }
            CharSequence taken = text;
            text = new StringBuilder();
            started = true;
            if (renderer != null) {
                return renderer.lines(taken, true, width);
            }
            markdown.append(taken);
            return ended ? markdown.finish(width) : markdown.take(width);
        }

        @Override
        public boolean isLong() {
            return renderer == null && text.length() > BATCH_CHARS;
        }

        @Override
        public List<Line> takeStart(int width) {
            String start = EntryLines.head(text, BATCH_CHARS);
            text.delete(0, start.length());
            started = true;
            markdown.append(start);
            return markdown.take(width);
        }

        @Override
        public List<Line> preview(int width) {
            if (renderer != null) {
                return renderer.lines(text, ended, width);
            } else if (!started) {
                return MarkdownStream.render(text, width);
            }
            markdown.append(text);
            text = new StringBuilder();
            return markdown.preview(width);
        }

        @Override
        public boolean isOver() {
            return ended;
        }

        @Override
        public void end() {
            ended = true;
        }

        @Override
        public int waitingRows(int enough) {
            if (renderer != null) {
                return PrintBlock.super.waitingRows(enough);
            }
            int rows = text.length() / TYPICAL_ROW_CHARS;
            return rows >= enough
                    ? rows
                    : rows + 1 + (int) text.chars().filter(next -> next == '\n').count();
        }
    }
}
