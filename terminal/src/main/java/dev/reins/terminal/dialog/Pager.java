package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.function.IntFunction;

/** Shows many lines, a screen at a time. */
public final class Pager extends Dialog {
    private final Line title;
    private final ScrollPane body;

    /** The lines are asked for once per width. A pager that is at its end stays there as they grow. */
    public Pager(String title, IntFunction<List<Line>> linesAtWidth, boolean startAtEnd) {
        this.title = Line.of(title, Style.STRONG);
        this.body = new ScrollPane(linesAtWidth);
        if (startAtEnd) {
            body.toEnd();
        }
    }

    /** Has the next view ask for the lines again. */
    public void refresh() {
        body.invalidate();
    }

    @Override
    public View view(int width, int height) {
        List<Line> gap = DialogLayout.gap(height);
        List<Line> rows = body.window(width, Math.max(1, height - 2 - 2 * gap.size()));
        List<String> hints = body.overflows()
                ? List.of(body.position(), "↑↓ PgUp PgDn scroll", "Home End jump", "Esc back")
                : List.of("Esc back");
        List<Line> all = Line.concat(List.of(title), gap, rows, gap, List.of(DialogLayout.hints(hints, width)));
        return View.of(all).clipped(width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input) || input.is("ctrl+o") || input.equals(new Input.Chars("q"))) {
            finish();
        }
        switch (input.equals(new Input.Chars(" ")) ? "space" : input.name()) {
            case "up" -> body.move(-1);
            case "down" -> body.move(1);
            case "home" -> body.move(Integer.MIN_VALUE);
            case "end" -> body.move(Integer.MAX_VALUE);
            case "space" -> body.press(new Input.Key("pagedown"));
            default -> body.press(input);
        }
    }

    /** All the lines, after which the pager is done. */
    @Override
    public List<Line> ask() {
        finish();
        return Line.concat(List.of(title), body.lines());
    }
}
