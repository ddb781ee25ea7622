package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A field of a form that takes several of its choices. */
final class MultipleChoice implements FieldInput {
    private final List<MenuItem<Json>> items;

    private final Set<Json> ticked;
    private final Menu<Json> menu = new Menu<>();

    MultipleChoice(List<MenuItem<Json>> items, Json initial) {
        this.items = items;

        this.ticked = new HashSet<>(initial.items());
        showTicks();
    }

    private void showTicks() {
        menu.show(items.stream().map(this::withTick).toList());
    }

    private MenuItem<Json> withTick(MenuItem<Json> item) {
        return new MenuItem<>(
                item.value(), (ticked.contains(item.value()) ? "[x] " : "[ ] ") + item.label(), item.detail());
    }

    @Override
    public View view(int width, int maxRows) {
        return View.of(menu.wholeRows(width, maxRows));
    }

    @Override
    public void press(Input input) {
        Json selected = menu.selected();
        if (selected != null && (input.equals(new Input.Chars(" ")) || input.is("space"))) {
            if (!ticked.remove(selected)) {
                ticked.add(selected);
            }
            showTicks();
        } else {
            menu.press(input);
        }
    }

    @Override
    public Json value() {
        Stream<Json> values = items.stream().map(MenuItem::value);
        return Json.of(values.filter(ticked::contains).distinct().toList());
    }

    @Override
    public List<Line> ask() {
        Line prompt = Line.of("Type numbers with spaces between them, or 0 for none.");
        return Line.concat(MenuItem.numbered(items), List.of(prompt));
    }

    /** A word that is no choice's number is kept, so that the field's own check refuses it. */
    @Override
    public Json read(String line) {
        return Json.of(Arrays.stream(line.split("[\\s,]+"))
                .filter(word -> !word.isEmpty() && !word.equals("0"))
                .map(word -> requireNonNullElse(MenuItem.byNumber(items, word), Json.of(word)))
                .distinct()
                .toList());
    }

    @Override
    public String describe(Json value) {
        StringJoiner labels = new StringJoiner(", ").setEmptyValue("none");
        value.items().forEach(item -> labels.add(SingleChoice.label(items, item)));
        return labels.toString();
    }
}
