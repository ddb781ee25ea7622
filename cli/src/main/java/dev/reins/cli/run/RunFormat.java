package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import java.nio.file.Path;

/** The values of {@code --format}. */
public enum RunFormat {
    TEXT,
    QUIET,
    JSON,
    EVENTS;

    RunOutput open(Console console, Path workspace) {
        return switch (this) {
            case TEXT -> new TextOutput(console, workspace);
            case QUIET, JSON -> new FinalOutput(console, this == JSON);
            case EVENTS -> new EventsOutput(console);
        };
    }
}
