package dev.reins.terminal.review;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.client.conventions.Words;
import dev.reins.sessions.changes.CodeReview;
import dev.reins.sessions.changes.LocatedComment;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the review dialog shows at one moment. It is read beside the chat's loop.
 *
 * @param index of the file that is open, among those of the review
 * @param lines null if there is no file
 */
record ReviewState(
        CodeReview review,
        List<MenuItem<Integer>> files,
        int index,
        @Nullable ReviewLines lines,
        List<LocatedComment> comments) {
    /** It opens the file with this path and author if there is one, and else the first that has not been read. */
    static ReviewState read(SessionChanges session, CodeReview review, @Nullable FileChange wanted) {
        List<FileChange> all = review.files();
        int index = IntStream.concat(
                        IntStream.range(0, all.size()).filter(at -> wanted != null && isSameFile(all.get(at), wanted)),
                        IntStream.range(0, all.size()).filter(at -> !review.isRead(all.get(at))))
                .findFirst()
                .orElse(0);
        List<LocatedComment> comments = new ReviewComments(session).all();
        Map<String, Long> counts = comments.stream()
                .collect(Collectors.groupingBy(each -> each.comment().path(), Collectors.counting()));
        List<MenuItem<Integer>> items = IntStream.range(0, all.size())
                .mapToObj(at -> item(
                        review, at, all.get(at), counts.getOrDefault(all.get(at).path(), 0L)))
                .toList();
        return new ReviewState(review, items, 0, null, comments).opening(index);
    }

    /** A file that the agent and somebody else both changed is listed twice. */
    private static boolean isSameFile(FileChange one, FileChange other) {
        return one.path().equals(other.path())
                && one.author().isAgent() == other.author().isAgent();
    }

    private static MenuItem<Integer> item(CodeReview review, int index, FileChange file, long comments) {
        String mark = file.reverted()
                ? "↶ "
                : review.isRead(file) ? "✓ " : file.author().isAgent() ? "  " : "≠ ";
        String detail = ChangeText.describe(file)
                + (review.isPartlyReverted(file) ? ", partly reverted" : "")
                + (comments == 0 ? "" : ", " + Words.count(comments, "comment"));
        return new MenuItem<>(index, mark + ChangeText.name(file.path()), detail);
    }

    ReviewState opening(int other) {
        ReviewLines opened = files.isEmpty()
                ? null
                : new ReviewLines(review.open(review.files().get(other), UnaryOperator.identity()));
        return new ReviewState(review, files, other, opened, comments);
    }

    long keptComments() {
        return comments.stream().filter(each -> each.comment().kept()).count();
    }

    Line heading() {
        Changes changes = review.changes();
        long read = changes.files().stream().filter(review::isRead).count();
        String others =
                changes.others().isEmpty() ? "" : " · " + changes.others().size() + " not the agent's (≠)";
        return Line.of(CodeReview.titleOf(review.scope()), Style.STRONG)
                .plus(
                        " · " + ChangeText.size(changes) + (read == 0 ? "" : " · " + read + " read") + others,
                        Style.MUTED)
                .plus(comments.isEmpty() ? "" : " · " + Words.count(comments.size(), "comment"), Style.ACCENT);
    }
}
