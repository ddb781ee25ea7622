package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Shows the latest lines of work that goes on beside the chat, and lets the user stop it. */
public final class ProgressDialog extends Dialog {
    private static final int SHOWN = 8;

    private final Runnable stop;
    private final Deque<Line> lines = new ArrayDeque<>();
    private Line title = Line.EMPTY;

    public ProgressDialog(Runnable stop) {
        this.stop = stop;
    }

    /** Any thread may call this and {@link #add}. */
    public synchronized void setTitle(String text) {
        title = Line.of(text, Style.STRONG);
    }

    public synchronized void add(List<Line> more) {
        lines.addAll(more);
        while (lines.size() > SHOWN) {
            lines.remove();
        }
    }

    /** The work has ended. */
    public void close() {
        finish();
    }

    @Override
    public synchronized View view(int width, int height) {
        List<Line> latest = lines.stream()
                .skip(Math.max(0, lines.size() - Math.max(0, height - 2)))
                .map(line -> line.cut(width))
                .toList();
        Line hints = DialogLayout.hints(List.of("Esc stop"), width);
        return View.of(Line.concat(List.of(title.cut(width)), latest, List.of(hints)))
                .clipped(width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input)) {
            finish(stop);
        }
    }

    @Override
    public synchronized List<Line> ask() {
        finish();
        return List.of(title);
    }
}
