package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Worktree;
import dev.reins.client.conventions.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the faces say of worktrees. */
public final class WorktreeText {
    private static final int NAMED = 10;
    private static final int MAX_DIFF_BYTES = 512 << 10;

    static final String LEFT_BEHIND = "The worktree starts from the last commit, so it lacks your uncommitted work.";

    private WorktreeText() {}

    static String notCopied(List<String> paths) {
        return "Not copied from .worktreeinclude: " + ChangeText.names(paths, NAMED)
                + ". Links, repositories and unreadable files are left out, and so is a file that the worktree has or does not ignore.";
    }

    /** "1 commit and 2 files", or "nothing". */
    public static String size(Worktree.Unmerged work) {
        List<String> parts = new ArrayList<>();
        if (!work.commits().isEmpty()) {
            parts.add(Words.count(work.commits().size(), "commit"));
        }
        if (!work.files().isEmpty()) {
            parts.add(Words.count(work.files().size(), "file"));
        }
        if (!work.ignored().isEmpty()) {
            parts.add(Words.count(work.ignored().size(), "ignored file"));
        }
        String last = parts.isEmpty() ? "nothing" : parts.removeLast();
        return parts.isEmpty() ? last : String.join(", ", parts) + " and " + last;
    }

    /** What dropping it would lose. */
    public static String loss(Worktree.Unmerged work) {
        return "The worktree holds work that was not brought back " + contents(work);
    }

    private static String contents(Worktree.Unmerged work) {
        List<String> named = work.files().isEmpty() ? work.commits() : work.files();
        String size = "(" + size(work) + "): ";
        return named.isEmpty()
                ? size + ChangeText.names(work.ignored(), NAMED) + "."
                : size + ChangeText.names(named, NAMED) + "." + listed("Ignored", work.ignored());
    }

    /** What a drop does with dependencies, caches and build output, with a space in front; empty if there are none. */
    public static String generated(Worktree.Unmerged work) {
        List<String> caches = work.generated().stream()
                .filter(path -> !work.output().contains(path))
                .toList();
        String kept = "Build output is kept for " + KeptBuildOutput.DAYS + " days, under " + KeptBuildOutput.FOLDER
                + " in the data folder";
        return listed("Dependencies and caches go with it", caches) + listed(kept, work.output());
    }

    /** For the deletion of a session. {@code others} counts the further sessions in its worktree. */
    static String staying(String id, Worktree.@Nullable Unmerged work, int others) {
        String shared = others == 0 ? "" : ", which it shares with " + Words.count(others, "other session") + ",";
        String start = "Its worktree " + id + shared + " stays";
        String merge = " `reins worktree merge " + id + "` brings that back.";
        if (work == null) {
            return start + ", and may hold unmerged work." + merge;
        } else if (!work.isEmpty()) {
            return start + ", with unmerged work " + contents(work) + merge;
        }
        return start + "."
                + (others > 0 ? "" : " It has no unmerged work, and `reins worktree drop " + id + "` removes it.");
    }

    /** As much of the diff of its unmerged work as a screen can take. */
    public static String diffExcerpt(Worktree tree) {
        byte[] diff = tree.diff(List.of(), Worktree.DiffFormat.READABLE);
        return new String(diff, 0, Math.min(diff.length, MAX_DIFF_BYTES), UTF_8)
                + (diff.length <= MAX_DIFF_BYTES
                        ? ""
                        : "\n\\ The diff is cut here. `reins worktree diff` prints all of it.\n");
    }

    /** What a merge did. After a conflict, each face adds its own ways out. */
    public static String outcome(Worktree tree, Worktree.MergeOptions options, Worktree.BroughtBack brought) {
        if (!brought.conflicts().isEmpty()) {
            return "Nothing was brought back, because your changes conflict with the worktree's in "
                    + ChangeText.names(brought.conflicts(), NAMED) + ".";
        }
        String files = Words.count(brought.files().size(), "file");
        String names = ChangeText.names(brought.files(), NAMED);
        String done;
        if (!brought.commits().isEmpty()) {
            done = "Merged " + Words.count(brought.commits().size(), "commit") + " into " + tree.origin()
                    + (brought.files().isEmpty() ? "." : ", and wrote " + files + ": " + names + ".");
        } else if (brought.files().isEmpty()) {
            boolean nothing = brought.resolved().isEmpty()
                    && brought.superseded().isEmpty()
                    && brought.ignored().isEmpty()
                    && brought.leftBehind().isEmpty();
            done = nothing ? "The worktree has nothing new to bring back." : "No file was written.";
        } else {
            done = "Brought " + files + " back to " + tree.origin() + ", uncommitted: " + names + ".";
        }
        String resolved = switch (options.resolution()) {
            case NONE, OURS -> "Conflicts were settled with your side in";
            case THEIRS -> "Conflicts were settled with the worktree's side in";
            case MARKERS -> "Conflict markers are yours to settle in";
        };
        return done
                + listed("Merged with your own changes", brought.merged())
                + listed(resolved, brought.resolved())
                + listed("Your lines stay where you have rewritten those of an earlier merge", brought.superseded())
                + listed("Left in the worktree", brought.leftBehind())
                + listed("Ignored files that are only in the worktree", brought.ignored());
    }

    private static String listed(String label, List<String> paths) {
        return paths.isEmpty() ? "" : " " + label + ": " + ChangeText.names(paths, NAMED) + ".";
    }
}
