package dev.reins.terminal.screen;

import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.View;

/** Streams a made-up answer to no terminal. Until the JVM has compiled this path, a fast agent's first words delay the echo. */
public final class WarmUp {
    private static final int CHUNKS = 1200;
    private static final int CHUNKS_A_FRAME = 15;
    private static final int COLUMNS = 100;
    private static final int ROWS = 40;

    private WarmUp() {}

    public static void stream() {
        MarkdownStream answer = new MarkdownStream();
        InlinePainter painter = new InlinePainter(Reflow.ALL, true);
        for (int chunk = 1; chunk <= CHUNKS; chunk++) {
            answer.append("Some **strong** words, a `name`" + (chunk % 8 == 0 ? ".\n\n" : " and "));
            if (chunk % CHUNKS_A_FRAME == 0) {
                painter.frame(answer.take(COLUMNS), View.of(answer.preview(COLUMNS)), COLUMNS, ROWS);
            }
        }
    }
}
