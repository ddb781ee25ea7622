package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNull;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dialog from which a second can be entered, and left again. It is done when the one that is shown is. */
final class Detour implements Dialog {
    private @Nullable Supplier<Dialog> first;
    private @Nullable Dialog shown;

    void start(Supplier<Dialog> dialog) {
        first = dialog;
        back();
    }

    void take(Dialog second) {
        shown = second;
    }

    /** Shows the first dialog afresh. */
    void back() {
        shown = requireNonNull(first).get();
    }

    @Override
    public View view(int width, int height) {
        return requireNonNull(shown).view(width, height);
    }

    @Override
    public void press(Input input) {
        requireNonNull(shown).press(input);
    }

    @Override
    public List<Line> ask() {
        return requireNonNull(shown).ask();
    }

    @Override
    public void reply(String line) {
        requireNonNull(shown).reply(line);
    }

    @Override
    public TypingMode typing() {
        return requireNonNull(shown).typing();
    }

    @Override
    public boolean isDone() {
        return requireNonNull(shown).isDone();
    }
}
