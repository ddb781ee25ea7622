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

    /** Where an entry starts with a digit, digits filter. */
    private final boolean numbered;

    /** The number that was typed last, with nothing after it. */
    private String number = "";

    SingleChoice(List<MenuItem<Json>> items) {
        this.items = items;
        this.menu = new FilteredMenu<>(items);
        this.numbered = items.size() < 10
                && items.stream().noneMatch(item -> item.label().matches("\\d.*"));
        if (numbered) {
            menu.showNumbers();
        }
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
        String before = number;
        boolean first = numbered && before.isEmpty() && !menu.isFiltered() && input instanceof Input.Chars;
        Json picked = first ? MenuItem.byNumber(items, input.text()) : null;
        number = picked == null ? "" : input.text();
        if (picked != null) {
            menu.select(picked);
        } else {
            menu.press(before.isEmpty() || input.text().isEmpty() ? input : new Input.Chars(before + input.text()));
        }
    }

    /** Whether the selection was made by a number, which is then spent. */
    boolean takeNumber() {
        boolean typed = !number.isEmpty();
        number = "";
        return typed;
    }

    /** What was typed, if it fits no choice. */
    String unmatchedWords() {
        return menu.selected() == null ? menu.filterText() : "";
    }

    @Override
    public @Nullable Json value() {
        number = "";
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
