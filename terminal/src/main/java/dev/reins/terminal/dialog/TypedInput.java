package dev.reins.terminal.dialog;

import dev.reins.client.json.Json;
import dev.reins.client.model.Field;
import dev.reins.present.wording.FieldText;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;

/** A field of a form that is typed: text, a number, or JSON for a type that is not known. */
final class TypedInput implements FieldInput {
    private final Field field;

    private final TextEditor editor = new TextEditor();

    TypedInput(Field field) {
        this.field = field;

        editor.set(FieldText.initial(field));
    }

    @Override
    public View view(int width, int maxRows) {
        return DialogLayout.textField(editor, field.secret(), width, maxRows);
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
    public List<Line> ask() {
        return List.of(Line.of(field.secret() ? "Type the secret." : "Type your answer."));
    }

    @Override
    public Json read(String line) {
        return FieldText.read(field, line);
    }

    @Override
    public String describe(Json value) {
        return field.secret() ? "(hidden)" : VisibleText.text(value.string(value.toString()));
    }
}
