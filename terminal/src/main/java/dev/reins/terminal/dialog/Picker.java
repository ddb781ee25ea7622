package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Picks one entry of a list, which typing filters. It is done before any callback runs. */
public final class Picker<T> extends Dialog {
    private static final int MAX_ROWS = 14;

    private record KeyAction<T>(String hint, Consumer<T> action) {
        /** What stands for the key in the line-by-line mode. */
        String word() {
            return hint.strip().split(" ", -1)[0].toLowerCase(Locale.ROOT);
        }
    }

    private final Line title;
    private final FilteredMenu<T> menu;
    private final Consumer<T> onPick;
    private final Map<String, KeyAction<T>> actions = new LinkedHashMap<>();
    private final ScrollPane body;
    private Runnable onLeave = () -> {};
    private Line note = Line.EMPTY;

    public Picker(String title, List<MenuItem<T>> items, Consumer<T> onPick) {
        this.title = Line.of(title, Style.STRONG);
        this.menu = new FilteredMenu<>(items);
        this.onPick = onPick;
        this.body = new ScrollPane(width -> DialogLayout.longTitle(this.title, width));
    }

    /**
     * Adds a key that acts on the selection and ends the picker.
     *
     * @param hint a verb, such as "delete"; line by line, its first word and a number do the same
     */
    public Picker<T> on(String key, String hint, Consumer<T> action) {
        actions.put(key, new KeyAction<>(hint, action));
        return this;
    }

    /** Sets how entries are made from what is typed. While there are any, they take the place of the list. */
    public Picker<T> itemsFromFilter(Function<String, List<MenuItem<T>>> entries) {
        menu.itemsFromFilter(entries);
        return this;
    }

    /** Sets what runs if the user leaves without picking. */
    public Picker<T> onLeave(Runnable action) {
        onLeave = action;
        return this;
    }

    /** Replaces the entries, and keeps the filter and the selection. */
    public void update(List<MenuItem<T>> items) {
        menu.update(items);
    }

    /** Sets a muted line under the list; an empty text removes it. */
    public void note(String text) {
        note = Line.of(text.replace('\n', ' '), Style.MUTED);
    }

    @Override
    public View view(int width, int height) {
        List<String> hints = new ArrayList<>(List.of("Enter select"));
        actions.forEach((key, action) -> hints.add(DialogLayout.keyLabel(key) + " " + action.hint));
        hints.addAll(List.of("↑↓ move", "Esc back"));
        return DialogLayout.of(
                title, body, rows -> menu.view(width, Math.min(rows, MAX_ROWS), false), note, hints, width, height);
    }

    @Override
    public void press(Input input) {
        KeyAction<T> action = actions.get(input.name());
        if (DialogLayout.isCancel(input)) {
            finish(onLeave);
        } else if (input.is("enter")) {
            pick(onPick, menu.selected());
        } else if (action != null) {
            pick(action.action, menu.selected());
        } else {
            menu.press(input);
        }
    }

    @Override
    public List<Line> ask() {
        List<Line> lines = Line.concat(List.of(title), menu.ask(), note.unlessEmpty());
        actions.forEach((_, action) ->
                lines.add(Line.of("To " + action.hint + ", type \"" + action.word() + "\" and a number.")));
        lines.add(Line.of("Type a number to select, a word to filter, or an empty line to go back."));
        return lines;
    }

    @Override
    public void reply(String line) {
        String[] words = line.strip().split("\\s+", -1);
        for (KeyAction<T> action : actions.values()) {
            if (words.length == 2 && words[0].equalsIgnoreCase(action.word()) && menu.numbered(words[1]) != null) {
                pick(action.action, menu.numbered(words[1]));
                return;
            }
        }
        if (line.isBlank()) {
            finish(onLeave);
        } else {
            pick(onPick, menu.reply(line.strip()));
        }
    }

    private void pick(Consumer<T> action, @Nullable T value) {
        if (value != null) {
            finish(() -> action.accept(value));
        }
    }
}
