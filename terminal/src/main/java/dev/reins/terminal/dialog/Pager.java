package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Shows many lines, a screen at a time. */
public final class Pager implements Dialog {
    private final Line title;
    private final ScrollPane body;
    private boolean done;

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
        List<Line> gap = height >= 14 ? List.of(Line.EMPTY) : List.of();
        List<Line> rows = new ArrayList<>(body.window(width, Math.max(1, height - 2 - 2 * gap.size())));
        rows.addAll(0, gap);
        rows.addAll(gap);
        List<String> hints = body.overflows()
                ? List.of(body.position(), "↑↓ PgUp PgDn scroll", "Home End jump", "Esc back")
                : List.of("Esc back");
        return DialogLayout.within(
                View.of(rows).between(List.of(title), List.of(DialogLayout.hints(hints, width))), width, height);
    }

    @Override
    public void press(Input input) {
        done |= DialogLayout.isCancel(input);
        switch (input instanceof Input.Key(String key)
                ? key
                : input instanceof Input.Chars(String text) ? "'" + text : "") {
            case "'q", "ctrl+o" -> done = true;
            case "up" -> body.move(-1);
            case "down" -> body.move(1);
            case "home" -> body.move(Integer.MIN_VALUE);
            case "end" -> body.move(Integer.MAX_VALUE);
            case "' ", "space" -> body.press(new Input.Key("pagedown"));
            default -> body.press(input);
        }
    }

    /** All the lines, after which the pager is done. */
    @Override
    public List<Line> ask() {
        done = true;
        return Stream.concat(Stream.of(title), body.lines().stream()).toList();
    }

    @Override
    public void reply(String line) {
        done = true;
    }

    @Override
    public boolean isDone() {
        return done;
    }
}
