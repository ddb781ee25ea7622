package dev.reins.sessions.worktrees;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Worktree;
import dev.reins.client.conventions.Words;
import java.util.ArrayList;
import java.util.List;

/** What the faces say of worktrees. */
public final class WorktreeText {
    private static final int NAMED = 10;

    public static final String LEFT_BEHIND =
            "The worktree starts from the last commit, so it lacks your uncommitted work.";

    private WorktreeText() {}

    /** "1 commit and 2 files", or "nothing". */
    public static String size(Worktree.Unmerged work) {
        List<String> parts = new ArrayList<>();
        if (!work.commits().isEmpty()) {
            parts.add(Words.count(work.commits().size(), "commit"));
        }
        if (!work.files().isEmpty()) {
            parts.add(Words.count(work.files().size(), "file"));
        }
        return parts.isEmpty() ? "nothing" : String.join(" and ", parts);
    }

    /** What dropping it would lose. */
    public static String loss(Worktree.Unmerged work) {
        return "The worktree holds work that was not brought back (" + size(work) + "): "
                + ChangeText.names(work.files().isEmpty() ? work.commits() : work.files(), NAMED) + ".";
    }

    public static String outcome(Worktree tree, Worktree.BroughtBack brought) {
        if (!brought.conflicts().isEmpty()) {
            return "Nothing was brought back, because your changes conflict with the worktree's in "
                    + ChangeText.names(brought.conflicts(), NAMED) + ". Settle that in either place and try again, or"
                    + " commit in " + tree.path() + " and merge the branch " + tree.branch() + ".";
        }
        String done = brought.files().isEmpty()
                ? "The worktree has nothing new to bring back."
                : "Brought " + Words.count(brought.files().size(), "file") + " back to " + tree.origin()
                        + ", uncommitted: " + ChangeText.names(brought.files(), NAMED) + ".";
        return done
                + listed("Merged with your own changes", brought.merged())
                + listed("Left in the worktree", brought.leftBehind());
    }

    private static String listed(String label, List<String> paths) {
        return paths.isEmpty() ? "" : " " + label + ": " + ChangeText.names(paths, NAMED) + ".";
    }
}
