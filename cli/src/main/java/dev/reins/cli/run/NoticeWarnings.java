package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.client.model.Entry;
import dev.reins.client.model.TurnResult;
import org.jspecify.annotations.Nullable;

/** Shows the session's warnings on stderr, but for the turn's own error, which is told in full at the end. */
final class NoticeWarnings {
    private final Console console;
    private @Nullable String turnError;

    NoticeWarnings(Console console) {
        this.console = console;
    }

    static boolean covers(Entry.Notice notice) {
        return notice.severity().equals("warning") || notice.severity().equals("error");
    }

    void turnEnded(@Nullable TurnResult result) {
        turnError = result == null ? null : result.error();
    }

    /** Tells whether it was shown. */
    boolean show(Entry.Notice notice) {
        boolean shown = covers(notice) && !notice.title().equals(turnError) && console.shows(LogLevel.WARNING);
        if (shown) {
            console.warning(notice.title() + (notice.description() == null ? "" : ": " + notice.description()));
        }
        return shown;
    }
}
