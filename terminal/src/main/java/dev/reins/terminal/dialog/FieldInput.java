package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Field;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes the keys for one field of a form. It keeps what was entered while the user is at other fields. */
sealed interface FieldInput permits TypedInput, SingleChoice, MultipleChoice {
    static FieldInput of(Field field) {
        return switch (field.type()) {
            case Field.Text _, Field.Numeric _, Field.Unknown _ -> new TypedInput(field);
            case Field.Select(List<Choice> choices) -> new SingleChoice(items(choices, field.defaultValue()));
            case Field.MultiSelect rules ->
                new MultipleChoice(items(rules.choices(), Json.ABSENT), rules, field.defaultValue());
            case Field.Toggle _ -> SingleChoice.yesOrNo(field.defaultValue());
        };
    }

    private static List<MenuItem<Json>> items(List<Choice> choices, Json current) {
        return choices.stream()
                .map(choice -> new MenuItem<>(
                        Json.of(choice.value()),
                        VisibleText.text(choice.name()),
                        VisibleText.text(
                                requireNonNullElse(choice.description(), "").replace('\n', ' ')),
                        choice.value().equals(current.string())))
                .toList();
    }

    /** "1 to 5", "at least 1", "at most 5", or nothing. */
    static String range(@Nullable Number least, @Nullable Number most) {
        if (least == null) {
            return most == null ? "" : "at most " + plain(most);
        }
        return most == null ? "at least " + plain(least) : plain(least) + " to " + plain(most);
    }

    private static String plain(Number number) {
        return number.toString().replaceFirst("\\.0$", "");
    }

    View view(int width, int maxRows);

    void press(Input input);

    /** What Enter would answer: absent for nothing, and null if Enter cannot answer now. */
    @Nullable
    Json value();

    /** What the field takes, in a few words, or nothing. */
    String rule();

    /** For the line-by-line mode: the choices, and last what to type. */
    List<Line> ask();

    /** What a line that is not blank answers, or null if the field has to be asked again. */
    @Nullable
    Json read(String line);

    /** A value in the words in which it was offered. */
    String describe(Json value);
}
