package dev.reins.store.history;

import dev.reins.client.json.Json;
import java.util.List;

/** Builds the note, at the end of an agent's next prompt, that lists the files whose changes the user has reverted. */
public final class RevertNote {
    private static final int MAX_PATHS = 100;
    private static final String OPEN = "\n\n<reverted_files>\n";
    private static final String CLOSE = "</reverted_files>";

    private RevertNote() {}

    /** {@code restored} are files whose revert the agent was told of, and which have been put back since. */
    public static String of(List<String> reverted, List<String> restored) {
        return OPEN
                + part("The user has reverted your work on these files. Do not repeat it unless told to:", reverted)
                + part("The user has restored your work on these files, which had been reverted:", restored)
                + "Look at them again before you rely on their content.\n"
                + CLOSE;
    }

    /** A name is quoted as in JSON, so that none can pass for a line of the note or close it. */
    private static String part(String lead, List<String> paths) {
        StringBuilder text = new StringBuilder(paths.isEmpty() ? "" : lead + "\n");
        for (String path : paths.subList(0, Math.min(MAX_PATHS, paths.size()))) {
            String quoted = Json.of(path).toString().replace("</", "<\\/");
            text.append("- ").append(quoted).append('\n');
        }
        return text + (paths.size() > MAX_PATHS ? "- and " + (paths.size() - MAX_PATHS) + " more\n" : "");
    }

    static String removeFrom(String text) {
        return text.endsWith(CLOSE) && text.contains(OPEN) ? text.substring(0, text.lastIndexOf(OPEN)) : text;
    }
}
