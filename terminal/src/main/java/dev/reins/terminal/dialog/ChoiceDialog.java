package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Something to read and a few choices. It starts on the last choice, which is also what leaving means, so that choice must be
 * harmless. Typed and pasted text does nothing: only the arrows move the selection, and only Enter takes it.
 */
class ChoiceDialog<T> implements Dialog {
    private final Line title;
    private final ScrollPane body;
    private final List<MenuItem<T>> choices;
    private final Menu<T> menu = new Menu<>();
    private final Consumer<T> outcome;
    private final Map<String, T> shortcuts = new HashMap<>();
    private final List<String> hints = new ArrayList<>(List.of("↑↓ move", "Enter select", "Esc cancel"));
    private boolean invalidReply;
    private boolean done;

    ChoiceDialog(String title, IntFunction<List<Line>> body, List<MenuItem<T>> choices, Consumer<T> outcome) {
        Line heading = Line.of(title, Style.STRONG);
        this.title = heading;
        this.body = new ScrollPane(width -> {
            List<Line> lines = new ArrayList<>(body.apply(width));
            lines.addAll(DialogLayout.longTitle(heading, width));
            return lines;
        });
        this.choices = choices;
        this.outcome = outcome;
        menu.show(choices);
        select(choices.getLast().value());
    }

    final void select(T value) {
        menu.select(item -> item.value().equals(value));
    }

    /** Lets a key take a choice that grants nothing. */
    final void shortcut(String key, String hint, T value) {
        shortcuts.put(key, value);
        hints.add(hints.size() - 1, DialogLayout.keyLabel(key) + " " + hint);
    }

    @Override
    public final View view(int width, int height) {
        return DialogLayout.of(
                title, body, rows -> View.of(menu.wholeRows(width, rows)), Line.EMPTY, hints, width, height);
    }

    @Override
    public final void press(Input input) {
        if (DialogLayout.isCancel(input)) {
            finish(choices.getLast().value());
        } else if (input.is("enter")) {
            finish(menu.selected());
        } else if (input.is("up") || input.is("down")) {
            menu.press(input);
        } else if (!body.press(input) && input instanceof Input.Key(String key)) {
            finish(shortcuts.get(key));
        }
    }

    @Override
    public final List<Line> ask() {
        List<Line> lines = new ArrayList<>();
        if (invalidReply) {
            lines.add(Line.of("That is not one of the numbers.", Style.BAD));
        } else {
            lines.add(title);
            lines.addAll(body.lines());
        }
        lines.addAll(NumberedList.lines(choices));
        lines.add(Line.of("Type a number, or an empty line to cancel."));
        return lines;
    }

    @Override
    public final void reply(String line) {
        T chosen = line.isBlank() ? choices.getLast().value() : NumberedList.find(choices, line.strip());
        invalidReply = chosen == null;
        finish(chosen);
    }

    @Override
    public final TypingMode typing() {
        return TypingMode.UNUSED;
    }

    @Override
    public final boolean isDone() {
        return done;
    }

    private void finish(@Nullable T chosen) {
        if (!done && chosen != null) {
            done = true;
            outcome.accept(chosen);
        }
    }
}
