package dev.reins.cli.console;

import dev.reins.store.history.AgentIdentity;
import dev.reins.store.home.ProcessEnvironment;

/** Makes a session's texts fit the cells of a {@link Table}. */
public final class TableCells {
    private TableCells() {}

    public static String of(String text, int length) {
        return SafeText.message(SafeText.label(text, length));
    }

    public static String agent(String name) {
        return of(AgentIdentity.withoutScope(name), 24);
    }

    /** The end of a path says the most. */
    public static String folder(String folder, ProcessEnvironment environment) {
        String path = environment.fromHome(folder);
        int excess = path.codePointCount(0, path.length()) - 32;
        return of(excess > 0 ? "…" + path.substring(path.offsetByCodePoints(0, excess + 1)) : path, 32);
    }
}
