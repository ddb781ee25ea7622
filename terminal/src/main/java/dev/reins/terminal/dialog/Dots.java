package dev.reins.terminal.dialog;

import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;

/** What is shown of a secret while it is typed. */
final class Dots {
    private Dots() {}

    static View of(TextEditor editor, int width) {
        String text = editor.text();
        int count = 0;
        int caret = 0;
        for (int at = 0; at < text.length(); at = Cells.next(text, at)) {
            count++;
            caret += at < editor.caret() ? 1 : 0;
        }
        return new View(List.of(Line.of("•".repeat(Math.min(count, width - 1)))), 0, Math.min(caret, width - 1));
    }
}
