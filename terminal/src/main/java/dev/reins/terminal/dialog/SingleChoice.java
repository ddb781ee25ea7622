package dev.reins.terminal.dialog;

import dev.reins.client.json.Json;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of a form that takes one of its choices. */
final class SingleChoice implements FieldInput {
    private final List<MenuItem<Json>> items;
    private final FilteredMenu<Json> chooser;

    SingleChoice(List<MenuItem<Json>> items) {
        this.items = items;
        this.chooser = new FilteredMenu<>(items);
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
        return chooser.view(width, maxRows, true);
    }

    @Override
    public void press(Input input) {
        chooser.press(input);
    }

    @Override
    public @Nullable Json value() {
        return chooser.selected();
    }

    @Override
    public String rule() {
        return "";
    }

    @Override
    public List<Line> ask() {
        List<Line> lines = new ArrayList<>(chooser.ask());
        lines.add(Line.of("Type a number, or a word to filter."));
        return lines;
    }

    @Override
    public @Nullable Json read(String line) {
        return chooser.reply(line.strip());
    }

    @Override
    public String describe(Json value) {
        return label(items, value);
    }

    static String label(List<MenuItem<Json>> items, Json value) {
        return items.stream()
                .filter(item -> item.value().equals(value))
                .map(MenuItem::label)
                .findFirst()
                .orElseGet(() -> VisibleText.text(value.toString()));
    }
}
