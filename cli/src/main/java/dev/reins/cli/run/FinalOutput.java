package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import dev.reins.client.model.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code --format quiet} and {@code json}, which print once, at the end. */
final class FinalOutput implements Output {
    private final Console console;
    private final boolean json;

    FinalOutput(Console console, boolean json) {
        this.console = console;
        this.json = json;
    }

    @Override
    public void finish(Outcome outcome, @Nullable String savedAs) {
        if (json) {
            console.data(outcome.toJson(savedAs, console.masker()));
        } else if (!outcome.text().isEmpty()) {
            console.data(outcome.text());
            if (!outcome.text().endsWith("\n")) {
                console.endLine();
            }
        }
        Warnings warnings = new Warnings(console);
        warnings.turnEnded(outcome.result());
        for (Entry entry :
                outcome.state() == null ? List.<Entry>of() : outcome.state().entries()) {
            if (entry instanceof Entry.Notice notice) {
                warnings.show(notice);
            }
        }
    }
}
