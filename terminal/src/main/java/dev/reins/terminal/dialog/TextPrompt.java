package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Asks for one line of text. The outcome is null if the user leaves. */
public final class TextPrompt extends Dialog {
    private final Line title;
    private final ScrollPane body;
    private final boolean secret;
    private final Consumer<@Nullable String> outcome;
    private final TextEditor editor = new TextEditor();

    public TextPrompt(String title, String label, boolean secret, Consumer<@Nullable String> outcome) {
        this.title = Line.of(title, Style.STRONG);
        this.body = new ScrollPane(
                width -> Line.concat(DialogLayout.longTitle(this.title, width), Line.all(label, Style.PLAIN)));
        this.secret = secret;
        this.outcome = outcome;
    }

    @Override
    public View view(int width, int height) {
        IntFunction<View> field = rows -> DialogLayout.textField(editor, secret, width, rows);
        return DialogLayout.of(title, body, field, Line.EMPTY, List.of("Enter accept", "Esc cancel"), width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input)) {
            answer(null);
        } else if (input.is("enter")) {
            answer(editor.text());
        } else if (input instanceof Input.Paste(String text)) {
            editor.press(new Input.Paste(text.replaceAll("^\n+|\n+$", "").replace('\n', ' ')));
        } else if (!body.press(input) && !input.is("ctrl+j", "alt+enter", "shift+enter")) {
            editor.press(input);
        }
    }

    @Override
    public List<Line> ask() {
        return Line.concat(List.of(title), body.lines(), List.of(Line.of("Type it, or an empty line to cancel.")));
    }

    @Override
    public void reply(String line) {
        answer(line.isBlank() ? null : line);
    }

    @Override
    public TypingMode typing() {
        return secret ? TypingMode.SECRET : TypingMode.TEXT;
    }

    private void answer(@Nullable String text) {
        finish(() -> outcome.accept(text));
    }
}
