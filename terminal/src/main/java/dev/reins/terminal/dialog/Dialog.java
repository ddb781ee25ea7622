package dev.reins.terminal.dialog;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;

/** A part of the screen that takes the keyboard until it is done. It tells its outcome once. The chat's thread owns it. */
public abstract class Dialog {
    /** What typed text is to a dialog's current step. */
    public enum TypingMode {
        /** Nothing, or the number of a choice, so a slash can start a command. */
        UNUSED,
        TEXT,
        SECRET
    }

    private boolean done;

    public TypingMode typing() {
        return TypingMode.TEXT;
    }

    /** Whether it takes the whole window. What lay under it comes back as it was. */
    public boolean isFullScreen() {
        return false;
    }

    /** At most {@code height} rows. */
    public abstract View view(int width, int height);

    public abstract void press(Input input);

    /** No key has followed the last one for a moment, so a number that was typed is no start of a sentence. */
    public void typingPaused() {}

    /** Words that were typed into it, and would be lost if it went away now. */
    public String unsentWords() {
        return "";
    }

    /** For the line-by-line mode: the current step, ending in a line that says what to type. */
    public abstract List<Line> ask();

    /** For the line-by-line mode: what was typed. A dialog that only shows something ends. */
    public void reply(String line) {
        finish();
    }

    public final boolean isDone() {
        return done;
    }

    /** Ends it with no outcome. */
    public final void finish() {
        done = true;
    }

    /** Ends the dialog and then runs the outcome, unless it had ended already. */
    protected final void finish(Runnable outcome) {
        if (!done) {
            done = true;
            outcome.run();
        }
    }
}
