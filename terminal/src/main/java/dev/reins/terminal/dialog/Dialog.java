package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;

/** Takes the keyboard until it is done. It tells its outcome to a callback, once. The chat's thread owns it. */
public interface Dialog {
    /** What typed text is to a dialog's current step. */
    enum TypingMode {
        /** Nothing, or the number of a choice, so a slash can start a command. */
        UNUSED,
        TEXT,
        SECRET
    }

    default TypingMode typing() {
        return TypingMode.TEXT;
    }

    /** At most {@code height} rows. */
    View view(int width, int height);

    void press(Input input);

    /** For the line-by-line mode: the current step, ending in a line that says what to type. */
    List<Line> ask();

    /** For the line-by-line mode: what was typed. */
    void reply(String line);

    boolean isDone();
}
