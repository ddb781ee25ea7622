package dev.reins.sessions.worktrees;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Worktree;
import dev.reins.client.conventions.Words;
import java.util.List;
import java.util.stream.Collectors;

/** Words a merge's conflicts, for the user and for the agent. */
public final class ConflictText {
    private static final int SHOWN_FILES = 20;
    private static final int SHOWN_HUNKS = 5;
    private static final int SHOWN_LINES = 12;
    private static final int PROMPTED_HUNKS = 50;
    private static final int PROMPTED_LINES = 200;
    private static final int LINE_LENGTH = 500;

    private ConflictText() {}

    /** Each file with its reason and its lines, between git's markers. Long ones are cut short. */
    public static String lines(List<Worktree.Conflict> conflicts) {
        String shown = lines(conflicts.stream().limit(SHOWN_FILES).toList(), SHOWN_HUNKS, SHOWN_LINES);
        return shown + more(conflicts.size() - SHOWN_FILES, "file");
    }

    /** Asks the agent to combine both sides in the worktree, where the next merge accepts that. */
    public static String prompt(List<Worktree.Conflict> conflicts) {
        return """
                Your work here conflicts with changes that I have made in my own checkout of this repository. Below are my lines \
                ("checkout") and yours ("worktree") for each place. Edit your files in this folder so that each place has the \
                changes of both sides, keeping my wording where you can. Write no conflict markers, and change nothing else. If \
                a conflict cannot be settled in that way, say so and leave the file.

                """ + lines(conflicts, PROMPTED_HUNKS, PROMPTED_LINES);
    }

    private static String lines(List<Worktree.Conflict> conflicts, int mostHunks, int mostLines) {
        StringBuilder text = new StringBuilder();
        for (Worktree.Conflict conflict : conflicts) {
            text.append(ChangeText.name(conflict.path()))
                    .append(": ")
                    .append(conflict.reason())
                    .append('\n');
            for (Worktree.ConflictLines hunk :
                    conflict.hunks().stream().limit(mostHunks).toList()) {
                text.append("<<<<<<< checkout, line ").append(hunk.line()).append('\n');
                text.append(side(hunk.ours(), mostLines)).append("=======\n");
                text.append(side(hunk.theirs(), mostLines)).append(">>>>>>> worktree\n");
            }
            text.append(more(conflict.hunks().size() - mostHunks, "place"));
        }
        return text.toString();
    }

    private static String side(List<String> lines, int most) {
        return lines.stream()
                        .limit(most)
                        .map(line -> Words.cut(line, LINE_LENGTH) + "\n")
                        .collect(Collectors.joining())
                + more(lines.size() - most, "line");
    }

    private static String more(int count, String noun) {
        return count > 0 ? "… and " + Words.count(count, "more " + noun) + "\n" : "";
    }
}
