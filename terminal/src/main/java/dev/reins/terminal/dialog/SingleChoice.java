package dev.reins.terminal.dialog;

import dev.reins.client.json.Json;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of a form that takes one of its choices. */
final class SingleChoice implements FieldInput {
    private final List<MenuItem<Json>> items;
    private final FilteredMenu<Json> menu;

    SingleChoice(List<MenuItem<Json>> items) {
        this.items = items;
        this.menu = new FilteredMenu<>(items);
    }

    /** With no default it starts on No. */
    static SingleChoice yesOrNo(Json initial) {
        SingleChoice choice = new SingleChoice(List.of(
                new MenuItem<>(Json.of(true), "Yes", "", initial.isTrue()),
                new MenuItem<>(Json.of(false), "No", "", initial.hasValue() && !initial.isTrue())));
        if (!initial.hasValue()) {
            choice.press(new Input.Key("down"));
        }
        return choice;
    }

    @Override
    public View view(int width, int maxRows) {
        return menu.view(width, maxRows, true);
    }

    @Override
    public void press(Input input) {
        menu.press(input);
    }

    @Override
    public @Nullable Json value() {
        return menu.selected();
    }

    @Override
    public List<Line> ask() {
        return Line.concat(menu.ask(), List.of(Line.of("Type a number, or a word to filter.")));
    }

    @Override
    public @Nullable Json read(String line) {
        return menu.reply(line.strip());
    }

    @Override
    public String describe(Json value) {
        return label(items, value);
    }

    static String label(List<MenuItem<Json>> items, Json value) {
        return MenuItem.labelOf(items, item -> item.value().equals(value))
                .orElseGet(() -> VisibleText.text(value.toString()));
    }
}
