package dev.reins.terminal.review;

import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.composer.ExternalEditor;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.DialogLayout;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.io.IOException;
import java.util.List;

/** Has the user accept a text of several lines, which they can change first, in place or in their editor. */
public final class MessageDialog extends Dialog {
    /** Hears of the text as the user left it, and whether they accepted it. */
    @FunctionalInterface
    public interface MessageOutcome {
        void ended(String text, boolean accepted);
    }

    private final Chat chat;
    private final Line title;
    private final List<Line> body;
    private final String verb;
    private final MessageOutcome outcome;
    private final TextEditor editor = new TextEditor();

    /** {@code verb} says what Enter does. */
    public MessageDialog(Chat chat, String title, List<Line> body, String text, String verb, MessageOutcome outcome) {
        this.chat = chat;
        this.title = Line.of(title, Style.STRONG);
        this.body = body;
        this.verb = verb;
        this.outcome = outcome;
        editor.set(text);
    }

    @Override
    public View view(int width, int height) {
        View field = DialogLayout.textField(editor, false, width, Math.max(1, height / 2));
        List<Line> above = DialogLayout.firstRows(
                Line.wrapAll(body, width), Math.max(1, height - field.rows().size() - 4), width);
        Line hints = DialogLayout.hints(
                List.of("Enter " + verb, "Alt+Enter new line", "Alt+E editor", "Ctrl+L clear", "Esc cancel"), width);
        return field.between(Line.concat(List.of(title), above, List.of(Line.EMPTY)), List.of(Line.EMPTY, hints))
                .clipped(width, height);
    }

    @Override
    public void press(Input input) {
        if (DialogLayout.isCancel(input) || (input.is("enter") && !editor.text().isBlank())) {
            finish(() -> outcome.ended(editor.text(), input.is("enter")));
        } else if (input.is("ctrl+l")) {
            editor.replace(0, editor.text().length(), "");
        } else if (input.is("alt+e")) {
            try {
                editor.set(ExternalEditor.edit(editor.text(), chat.environment().env(), chat.screen()::handOver));
            } catch (IOException e) {
                throw new UsageException(String.valueOf(e.getMessage()));
            }
        } else if (!input.is("enter")) {
            editor.press(input);
        }
    }

    @Override
    public List<Line> ask() {
        Line prompt = Line.of(
                "Type y to " + verb + " with this text, another text in its place, or an empty line to cancel.");
        return Line.concat(List.of(title), body, Line.all(editor.text(), Style.PLAIN), List.of(prompt));
    }

    @Override
    public void reply(String line) {
        boolean declines = line.isBlank() || line.strip().matches("(?i)no?");
        finish(() -> outcome.ended(declines || line.strip().matches("(?i)y(es)?") ? editor.text() : line, !declines));
    }
}
