package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Field;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A field of a form that takes several of its choices. */
final class MultipleChoice implements FieldInput {
    private final List<MenuItem<Json>> items;
    private final Field.MultiSelect rules;
    private final Set<Json> ticked;
    private final Menu<Json> menu = new Menu<>();

    MultipleChoice(List<MenuItem<Json>> items, Field.MultiSelect rules, Json initial) {
        this.items = items;
        this.rules = rules;
        this.ticked = new HashSet<>(initial.items());
        showTicks();
    }

    private void showTicks() {
        menu.show(items.stream()
                .map(item -> new MenuItem<>(
                        item.value(), (ticked.contains(item.value()) ? "[x] " : "[ ] ") + item.label(), item.detail()))
                .toList());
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
        return Json.of(items.stream()
                .map(MenuItem::value)
                .filter(ticked::contains)
                .distinct()
                .toList());
    }

    @Override
    public String rule() {
        String count = FieldInput.range(rules.minItems(), rules.maxItems());
        return count.isEmpty() ? "" : "Choose " + count;
    }

    @Override
    public List<Line> ask() {
        List<Line> lines = new ArrayList<>(NumberedList.lines(items));
        lines.add(Line.of("Type numbers with spaces between them, or 0 for none."));
        return lines;
    }

    /** A word that is no choice's number is kept, so that the field's own check refuses it. */
    @Override
    public Json read(String line) {
        return Json.of(Arrays.stream(line.split("[\\s,]+"))
                .filter(word -> !word.isEmpty() && !word.equals("0"))
                .map(word -> requireNonNullElse(NumberedList.find(items, word), Json.of(word)))
                .distinct()
                .toList());
    }

    @Override
    public String describe(Json value) {
        List<String> labels = value.items().stream()
                .map(item -> SingleChoice.label(items, item))
                .toList();
        return labels.isEmpty() ? "none" : String.join(", ", labels);
    }
}
