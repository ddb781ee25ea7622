package dev.reins.terminal.inspector;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.function.Consumer;

/** The field in which a filter or a search is typed. It takes effect at each key. */
final class QueryField {
    private final String label;
    private final List<String> hints;
    private final Consumer<String> changed;
    private final Runnable abandoned;
    private final TextEditor editor = new TextEditor();

    QueryField(String label, String text, List<String> hints, Consumer<String> changed, Runnable abandoned) {
        this.label = label;
        this.hints = hints;
        this.changed = changed;
        this.abandoned = abandoned;
        editor.set(text);
    }

    /** Whether it is still open. */
    boolean press(Input input) {
        String before = editor.text();
        if (input.is("esc", "ctrl+c")) {
            abandoned.run();
            return false;
        } else if (input.is("enter")) {
            changed.accept(before);
            return false;
        }
        boolean pasted = input instanceof Input.Paste;
        editor.press(pasted ? new Input.Chars(input.text().strip().replaceAll("\\s", " ")) : input);
        if (!editor.text().equals(before)) {
            changed.accept(editor.text());
        }
        return true;
    }

    List<String> hints() {
        return hints;
    }

    View view(int width) {
        Line start = Line.of(" " + label + " ", Style.ACCENT.withBold());
        return editor.view(Math.max(1, width - start.width()), 1).indented(start, start);
    }
}
