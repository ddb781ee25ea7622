package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Field;
import dev.reins.present.wording.FieldText;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;

/** A field of a form that is typed: text, a number, or JSON for a type that is not known. */
final class TypedInput implements FieldInput {
    private final Field field;
    private final boolean secret;
    private final TextEditor editor = new TextEditor();

    TypedInput(Field field) {
        this.field = field;
        secret = field.secret();
        editor.set(FieldText.initial(field));
    }

    @Override
    public View view(int width, int maxRows) {
        int room = Math.max(2, width - 2);
        return (secret ? Dots.of(editor, room) : editor.view(room, maxRows))
                .indented(Line.of("› ", Style.ACCENT), Line.of("  "));
    }

    @Override
    public void press(Input input) {
        editor.press(input);
    }

    @Override
    public Json value() {
        return read(editor.text());
    }

    @Override
    public String rule() {
        return switch (field.type()) {
            case Field.Numeric(boolean whole, Double least, Double most) ->
                joined(whole ? "A whole number" : "A number", FieldInput.range(least, most));
            case Field.Text text -> {
                String length = FieldInput.range(text.minLength(), text.maxLength());
                String format = switch (requireNonNullElse(text.format(), "")) {
                    case "email" -> "An e-mail address";
                    case "uri" -> "An address such as https://example.com";
                    case "date" -> "A date such as 2030-12-31";
                    case "date-time" -> "A time such as 2030-12-31T18:00:00Z";
                    default -> length.isEmpty() ? "" : "Text";
                };
                yield joined(format, length.isEmpty() ? "" : length + " characters");
            }
            default -> "JSON or text";
        };
    }

    private static String joined(String kind, String limits) {
        return limits.isEmpty() ? kind : kind + ", " + limits;
    }

    @Override
    public List<Line> ask() {
        return List.of(Line.of(secret ? "Type the secret." : "Type your answer."));
    }

    @Override
    public Json read(String line) {
        return FieldText.read(field, line);
    }

    @Override
    public String describe(Json value) {
        return secret ? "(hidden)" : VisibleText.text(value.string(value.toString()));
    }
}
