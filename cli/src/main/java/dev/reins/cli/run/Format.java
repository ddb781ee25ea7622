package dev.reins.cli.run;

import dev.reins.cli.console.Console;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    QUIET,
    JSON,
    EVENTS;

    Output open(Console console) {
        return switch (this) {
            case TEXT -> new TextOutput(console);
            case QUIET, JSON -> new FinalOutput(console, this == JSON);
            case EVENTS -> new EventsOutput(console);
        };
    }
}
