package dev.reins.sessions.changes;

import dev.reins.changes.FileChange;
import dev.reins.changes.ReviewLine;
import dev.reins.changes.ReviewScope;
import dev.reins.present.diff.ChangedWords;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file's diff, with what the user has made of it so far. Lines are named by their index in {@code lines}.
 *
 * @param version names the two sides that were compared
 * @param changedWords for each line, what to mark in it
 * @param read whether it has been marked as read since it last changed
 * @param hasLineReverts whether its lines can be reverted, and not only the file
 */
public record ReviewedFile(
        ReviewScope scope,
        FileChange change,
        String version,
        Path location,
        List<ReviewLine> lines,
        List<List<ChangedWords.CharRange>> changedWords,
        List<ReviewedHunk> hunks,
        List<PlacedComment> comments,
        boolean read,
        boolean hasLineReverts) {

    /** What the user has decided about a hunk. */
    public enum HunkVerdict {
        OPEN,
        KEPT,
        PARTLY_REVERTED,
        REVERTED
    }

    /** A run of changed lines, from {@code first} to {@code last}. */
    public record ReviewedHunk(int first, int last, HunkVerdict verdict) {}

    /** A comment, and the line that it stands under; -1 if the diff has none of its lines. */
    public record PlacedComment(LocatedComment comment, int under) {}

    /** Null for a line that has not changed. */
    public @Nullable ReviewedHunk hunkAt(int line) {
        return hunks.stream()
                .filter(hunk -> hunk.first <= line && line <= hunk.last)
                .findFirst()
                .orElse(null);
    }

    /** Whether unchanged lines are left out in front of a line. */
    public boolean followsGap(int index) {
        return index > 0
                && !lines.get(index).isChanged()
                && !lines.get(index - 1).isChanged()
                && lines.get(index).oldNumber() > lines.get(index - 1).oldNumber() + 1;
    }

    /** What a line's text does not show: that it ends the file with no line break, or that only its line break has changed. */
    public String lineBreakNote(int index) {
        ReviewLine line = lines.get(index);
        if (line.isChanged() && line.lineBreak().isEmpty()) {
            return "no line break";
        }
        String usual = lines.getFirst().lineBreak();
        boolean differs =
                line.isChanged() && !usual.isEmpty() && !line.lineBreak().equals(usual);
        return !differs ? "" : line.lineBreak().equals("\n") ? "LF" : "CRLF";
    }

    /** Why it has no lines to show. */
    public String whyNoLines() {
        if (change.withheld()) {
            return "The content is not shown, since it may be secret.";
        } else if (change.binary()) {
            return "It is a binary file.";
        }
        return change.linesAdded() + change.linesRemoved() > 0
                ? "It is too large to show here. `reins diff` prints it."
                : "No line has changed.";
    }
}
