package dev.reins.store.history;

import dev.reins.client.json.Json;
import java.nio.file.Path;

/** Builds the note, in an agent's next prompt, that says that its worktree is gone, since it remembers the paths there. */
public final class DroppedWorktreeNote {
    private static final String OPEN = "\n\n<workspace_moved>\n";
    private static final String CLOSE = "</workspace_moved>";

    private DroppedWorktreeNote() {}

    /** The folder is quoted as in JSON, so that its name cannot close the note. */
    public static String of(Path workspace) {
        return OPEN + "The worktree was removed. This session goes on in "
                + Json.of(workspace.toString()).toString().replace("</", "<\\/")
                + ", which has only the work that was merged. Use the paths there.\n" + CLOSE;
    }

    static String removeFrom(String text) {
        int start = text.lastIndexOf(OPEN);
        int end = start < 0 ? -1 : text.indexOf(CLOSE, start);
        return end < 0 ? text : text.substring(0, start) + text.substring(end + CLOSE.length());
    }
}
