package dev.reins.terminal.dialog;

import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.function.Consumer;

/** Asks before something is done. It starts on Cancel. */
public final class Confirm extends ChoiceDialog<Boolean> {
    public Confirm(String title, List<Line> body, String yesLabel, Consumer<Boolean> outcome) {
        super(
                title,
                _ -> body,
                List.of(new MenuItem<>(true, yesLabel, ""), new MenuItem<>(false, "Cancel", "")),
                outcome);
    }
}
