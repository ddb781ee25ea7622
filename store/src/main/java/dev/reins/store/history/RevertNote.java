package dev.reins.store.history;

import dev.reins.changes.UnreportedRevert;
import dev.reins.client.json.Json;
import java.util.List;

/** Builds the note, at the end of an agent's next prompt, that lists the turns and files whose changes the user has reverted. */
public final class RevertNote {
    private static final int MAX_PATHS = 100;
    private static final String OPEN = "\n\n<reverted_files>\n";
    private static final String CLOSE = "</reverted_files>";

    private RevertNote() {}

    /** The note for the prompt that begins this turn. An agent does not know the turns' numbers, so it is told how long ago each was */
    public static String of(List<UnreportedRevert> reverts, int turn) {
        StringBuilder note = new StringBuilder(OPEN);
        for (UnreportedRevert each : reverts) {
            int ago = turn - each.turn();
            String which = "turn " + each.turn() + " (" + (ago == 1 ? "your previous turn" : ago + " turns ago") + ")";
            String lead = each.turn() == 0
                    ? leadOfLines(each.reverted())
                    : each.reverted()
                            ? "The user has reverted what you did to these files in " + which
                                    + ". Do not repeat it unless told to:"
                            : "The user has restored what you did to these files in " + which
                                    + ", which had been reverted:";
            note.append(part(lead, each.paths()));
        }
        return note
                + "What you did in other turns is not affected. Look at the files again before you rely on their content.\n"
                + CLOSE;
    }

    private static String leadOfLines(boolean reverted) {
        return reverted
                ? "The user has reverted some of the lines that you changed in these files. Do not repeat those changes unless told to:"
                : "The user has restored the lines of yours that had been reverted in these files:";
    }

    /** A name is quoted as in JSON, so that none can pass for a line of the note or close it. */
    private static String part(String lead, List<String> paths) {
        StringBuilder text = new StringBuilder(lead + "\n");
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
