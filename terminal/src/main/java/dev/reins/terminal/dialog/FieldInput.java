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

/** The control for one field of a form. It keeps what was entered while the user is at other fields. */
sealed interface FieldInput permits TypedInput, SingleChoice, MultipleChoice {
    static FieldInput of(Field field) {
        return switch (field.type()) {
            case Field.Text _, Field.Numeric _, Field.Unknown _ -> new TypedInput(field);
            case Field.Select(List<Choice> choices) -> new SingleChoice(items(choices, field.defaultValue()));
            case Field.MultiSelect rules ->
                new MultipleChoice(items(rules.choices(), Json.ABSENT), field.defaultValue());
            case Field.Toggle _ -> SingleChoice.yesOrNo(field.defaultValue());
        };
    }

    private static List<MenuItem<Json>> items(List<Choice> choices, Json current) {
        return choices.stream().map(choice -> item(choice).currentIf(current)).toList();
    }

    private static MenuItem<Json> item(Choice choice) {
        String detail = requireNonNullElse(choice.description(), "").replace('\n', ' ');
        return new MenuItem<>(Json.of(choice.value()), VisibleText.text(choice.name()), VisibleText.text(detail));
    }

    /** What a field takes, in a few words, or nothing. */
    static String rule(Field field) {
        return switch (field.type()) {
            case Field.Numeric(boolean whole, Double least, Double most) ->
                (whole ? "A whole number" : "A number") + range(", ", least, most, "");
            case Field.Text text -> {
                String length = range(", ", text.minLength(), text.maxLength(), " characters");
                String format = switch (requireNonNullElse(text.format(), "")) {
                    case "email" -> "An e-mail address";
                    case "uri" -> "An address such as https://example.com";
                    case "date" -> "A date such as 2030-12-31";
                    case "date-time" -> "A time such as 2030-12-31T18:00:00Z";
                    default -> length.isEmpty() ? "" : "Text";
                };
                yield format + length;
            }
            case Field.MultiSelect rules -> range("Choose ", rules.minItems(), rules.maxItems(), "");
            case Field.Select _, Field.Toggle _ -> "";
            case Field.Unknown _ -> "JSON or text";
        };
    }

    /** "1 to 5", "at least 1" or "at most 5" between two texts, or nothing if there is no limit. */
    private static String range(String before, @Nullable Number least, @Nullable Number most, String after) {
        if (least == null) {
            return most == null ? "" : before + "at most " + plain(most) + after;
        }
        return before + (most == null ? "at least " + plain(least) : plain(least) + " to " + plain(most)) + after;
    }

    private static String plain(Number number) {
        return number.toString().replaceFirst("\\.0$", "");
    }

    View view(int width, int maxRows);

    void press(Input input);

    /** What Enter would answer: absent for nothing, and null if Enter cannot answer now. */
    @Nullable
    Json value();

    /** For the line-by-line mode: the choices, and last what to type. */
    List<Line> ask();

    /** What a line that is not blank answers, or null if the field has to be asked again. */
    @Nullable
    Json read(String line);

    /** A value in the words in which it was offered. */
    String describe(Json value);
}
