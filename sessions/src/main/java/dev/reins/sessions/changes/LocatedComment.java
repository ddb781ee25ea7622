package dev.reins.sessions.changes;

import dev.reins.automation.report.ChangeText;
import dev.reins.store.history.ReviewComment;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A comment, held against its file as that is now.
 *
 * @param line where its lines start; if they have gone, where they did
 * @param gone whether the file no longer has them
 */
public record LocatedComment(ReviewComment comment, int line, boolean gone) {
    /** Finds the comment's lines where they are nearest to their old place. */
    static LocatedComment in(List<String> file, ReviewComment comment) {
        List<String> wanted = comment.linesInFile();
        if (wanted.isEmpty()) {
            return new LocatedComment(comment, comment.line(), false);
        }
        return IntStream.rangeClosed(0, file.size() - wanted.size())
                .filter(start -> file.subList(start, start + wanted.size()).equals(wanted))
                .boxed()
                .min(Comparator.comparingInt(start -> Math.abs(start + 1 - comment.line())))
                .map(start -> new LocatedComment(comment, start + 1, false))
                .orElse(new LocatedComment(comment, comment.line(), true));
    }

    int lastLine() {
        return line + Math.max(0, comment.linesInFile().size() - 1);
    }

    /** "src/a.c:10-12" */
    public String place() {
        if (comment.path().isEmpty()) {
            return "The whole change";
        }
        return ChangeText.name(comment.path())
                + (line == 0 ? "" : ":" + line + (lastLine() > line ? "-" + lastLine() : ""));
    }

    /** Who wrote it and how it stands, where that is worth saying; else empty. */
    public String state() {
        String finding = comment.reviewer() == null
                ? ""
                : "from " + comment.reviewer() + (comment.kept() ? "" : ", not kept yet");
        boolean unknownPlace =
                comment.reviewer() != null && line > 0 && comment.code().isEmpty();
        String place = gone ? "its lines have gone" : unknownPlace ? "no such line in the changed files" : "";
        return finding + (finding.isEmpty() || place.isEmpty() ? "" : ", ") + place;
    }
}
