package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import dev.reins.client.model.Entry;

/** {@code --format quiet} and {@code json}, which print once, at the end. */
record FinalOutput(Console console, boolean json) implements RunOutput {

    @Override
    public void finish(RunResult outcome) {
        if (json) {
            console.data(outcome.toJson(console.masker()));
        } else if (!outcome.text().isEmpty()) {
            console.data(outcome.text());
            if (!outcome.text().endsWith("\n")) {
                console.endLine();
            }
        }
        NoticeWarnings warnings = new NoticeWarnings(console);
        warnings.turnEnded(outcome.result());
        for (Entry entry : outcome.addedEntries()) {
            if (entry instanceof Entry.Notice notice) {
                warnings.show(notice);
            }
        }
    }
}
