package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for one line of text. The outcome is null if the user leaves. */
public final class TextPrompt implements Dialog {
    private static final Line LEAD = Line.of("› ", Style.ACCENT);

    private final Line title;
    private final ScrollPane body;
    private final boolean secret;
    private final Consumer<@Nullable String> outcome;
    private final TextEditor editor = new TextEditor();
    private boolean done;

    public TextPrompt(String title, String label, boolean secret, Consumer<@Nullable String> outcome) {
        Line heading = Line.of(title, Style.STRONG);
        this.title = heading;
        this.body = new ScrollPane(width -> Stream.concat(
                        DialogLayout.longTitle(heading, width).stream(), Line.all(label, Style.PLAIN).stream())
                .toList());
        this.secret = secret;
        this.outcome = outcome;
    }

    @Override
    public View view(int width, int height) {
        int room = Math.max(2, width - LEAD.width());
        IntFunction<View> field =
                rows -> (secret ? Dots.of(editor, room) : editor.view(room, rows)).indented(LEAD, Line.of("  "));
        return DialogLayout.of(title, body, field, Line.EMPTY, List.of("Enter accept", "Esc cancel"), width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input)) {
            finish(null);
        } else if (input.is("enter")) {
            finish(editor.text());
        } else if (input instanceof Input.Paste(String text)) {
            editor.press(new Input.Paste(text.replaceAll("^\n+|\n+$", "").replace('\n', ' ')));
        } else if (!body.press(input) && !input.is("ctrl+j") && !input.is("alt+enter") && !input.is("shift+enter")) {
            editor.press(input);
        }
    }

    @Override
    public List<Line> ask() {
        List<Line> lines = new ArrayList<>(List.of(title));
        lines.addAll(body.lines());
        lines.add(Line.of("Type it, or an empty line to cancel."));
        return lines;
    }

    @Override
    public void reply(String line) {
        finish(line.isBlank() ? null : line);
    }

    @Override
    public TypingMode typing() {
        return secret ? TypingMode.SECRET : TypingMode.TEXT;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    private void finish(@Nullable String text) {
        if (!done) {
            done = true;
            outcome.accept(text);
        }
    }
}
