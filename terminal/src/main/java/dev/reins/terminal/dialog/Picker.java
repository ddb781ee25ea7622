package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Picks one entry of a list, which typing filters. It is done before any callback runs. */
public final class Picker<T> implements Dialog {
    private static final int MAX_ROWS = 14;

    private record KeyAction<T>(String key, String hint, Consumer<T> action) {
        /** What stands for the key in the line-by-line mode. */
        String word() {
            return hint.strip().split(" ", -1)[0].toLowerCase(Locale.ROOT);
        }
    }

    private final Line title;
    private final FilteredMenu<T> chooser;
    private final Consumer<T> onPick;
    private final List<KeyAction<T>> actions = new ArrayList<>();
    private final ScrollPane body;
    private Runnable onLeave = () -> {};
    private Line note = Line.EMPTY;
    private boolean done;

    public Picker(String title, List<MenuItem<T>> items, Consumer<T> onPick) {
        Line heading = Line.of(title, Style.STRONG);
        this.title = heading;
        this.chooser = new FilteredMenu<>(items);
        this.onPick = onPick;
        this.body = new ScrollPane(width -> DialogLayout.longTitle(heading, width));
    }

    /**
     * Adds a key that acts on the selection and ends the picker.
     *
     * @param hint a verb, such as "delete"; line by line, its first word and a number do the same
     */
    public Picker<T> on(String key, String hint, Consumer<T> action) {
        actions.add(new KeyAction<>(key, hint, action));
        return this;
    }

    /** Sets how entries are made from what is typed. While there are any, they take the place of the list. */
    public Picker<T> itemsFromFilter(Function<String, List<MenuItem<T>>> entries) {
        chooser.itemsFromFilter(entries);
        return this;
    }

    /** Sets what runs if the user leaves without picking. */
    public Picker<T> onLeave(Runnable action) {
        onLeave = action;
        return this;
    }

    /** Replaces the entries, and keeps the filter and the selection. */
    public void update(List<MenuItem<T>> items) {
        chooser.update(items);
    }

    /** Sets a muted line under the list; an empty text removes it. */
    public void note(String text) {
        note = Line.of(text.replace('\n', ' '), Style.MUTED);
    }

    @Override
    public View view(int width, int height) {
        List<String> hints = new ArrayList<>(List.of("Enter select"));
        actions.forEach(action -> hints.add(DialogLayout.keyLabel(action.key) + " " + action.hint));
        hints.addAll(List.of("↑↓ move", "Esc back"));
        return DialogLayout.of(
                title, body, rows -> chooser.view(width, Math.min(rows, MAX_ROWS), false), note, hints, width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input)) {
            leave();
        } else if (input.is("enter")) {
            finish(onPick, chooser.selected());
        } else {
            actions.stream()
                    .filter(action -> input.is(action.key))
                    .findFirst()
                    .ifPresentOrElse(action -> finish(action.action, chooser.selected()), () -> chooser.press(input));
        }
    }

    @Override
    public List<Line> ask() {
        List<Line> lines = new ArrayList<>(List.of(title));
        lines.addAll(chooser.ask());
        if (!note.spans().isEmpty()) {
            lines.add(note);
        }
        actions.forEach(
                action -> lines.add(Line.of("To " + action.hint + ", type \"" + action.word() + "\" and a number.")));
        lines.add(Line.of("Type a number to select, a word to filter, or an empty line to go back."));
        return lines;
    }

    @Override
    public void reply(String line) {
        String[] words = line.strip().split("\\s+", -1);
        for (KeyAction<T> action : actions) {
            if (words.length == 2 && words[0].equalsIgnoreCase(action.word()) && chooser.numbered(words[1]) != null) {
                finish(action.action, chooser.numbered(words[1]));
                return;
            }
        }
        if (line.isBlank()) {
            leave();
        } else {
            finish(onPick, chooser.reply(line.strip()));
        }
    }

    @Override
    public boolean isDone() {
        return done;
    }

    private void finish(Consumer<T> action, @Nullable T value) {
        if (!done && value != null) {
            done = true;
            action.accept(value);
        }
    }

    private void leave() {
        if (!done) {
            done = true;
            onLeave.run();
        }
    }
}
