package dev.reins.server.view;

import dev.reins.changes.ReviewLine;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.PageJson.Tuple;
import dev.reins.sessions.changes.LocatedComment;
import dev.reins.sessions.changes.ReviewedFile;
import dev.reins.store.history.ReviewComment;
import dev.reins.store.masking.Masker;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a file under review into what the page shows. */
public final class ReviewView {
    private static final int MAX_LINE_CHARS = 4000;

    /**
     * It has so many {@code more} lines than are listed. {@code note} says why it has none.
     *
     * @param lineReverts whether its hunks can be kept and reverted
     */
    public record ReviewedDiff(
            String version,
            List<ReviewRow> lines,
            int more,
            List<ReviewedFile.ReviewedHunk> hunks,
            List<ShownComment> comments,
            boolean lineReverts,
            String note) {}

    /** A number is 0 on the side that lacks the line. {@code words} has the start and the end of each piece to mark. */
    @Tuple
    public record ReviewRow(
            int oldNumber,
            int newNumber,
            String text,
            List<Integer> words,
            boolean reverted,
            boolean followsGap,
            String note) {}

    /** {@code under} is the index of the line that it stands under, or -1. */
    public record ShownComment(
            String id,
            String place,
            String state,
            boolean gone,
            boolean kept,
            List<String> code,
            String text,
            int under) {}

    private ReviewView() {}

    /** What to apply to the text of each line before its words are compared. */
    public static UnaryOperator<String> shown(Masker masker) {
        return text -> HiddenText.characters(PageText.cut(masker.text(text), MAX_LINE_CHARS));
    }

    public static ReviewedDiff of(ReviewedFile file, boolean withComments) {
        List<ReviewRow> rows = IntStream.range(0, Math.min(file.lines().size(), DiffView.MAX_LINES))
                .mapToObj(at -> row(file, at))
                .toList();
        List<ShownComment> comments = file.comments().stream()
                .filter(_ -> withComments)
                .map(each -> comment(each.comment(), each.under() < rows.size() ? each.under() : -1))
                .toList();
        return new ReviewedDiff(
                file.version(),
                rows,
                file.lines().size() - rows.size(),
                file.hunks().stream().filter(hunk -> hunk.first() < rows.size()).toList(),
                comments,
                file.hasLineReverts(),
                rows.isEmpty() ? file.whyNoLines() : "");
    }

    private static ReviewRow row(ReviewedFile file, int at) {
        ReviewLine line = file.lines().get(at);
        List<Integer> words = file.changedWords().get(at).stream()
                .flatMap(range -> Stream.of(range.start(), range.end()))
                .toList();
        return new ReviewRow(
                line.oldNumber(),
                line.newNumber(),
                line.text(),
                words,
                line.reverted(),
                file.followsGap(at),
                file.lineBreakNote(at));
    }

    public static ShownComment comment(LocatedComment located, int under) {
        ReviewComment comment = located.comment();
        List<String> code = comment.code().stream()
                .map(line -> HiddenText.characters(PageText.cut(line, MAX_LINE_CHARS)))
                .toList();
        return new ShownComment(
                comment.id(),
                located.place(),
                located.state(),
                located.gone(),
                comment.kept(),
                code,
                HiddenText.characters(comment.text()),
                under);
    }
}
