package dev.reins.sessions.changes;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.ChangeReview;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RecordedTurn;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.ReviewLine;
import dev.reins.changes.ReviewScope;
import dev.reins.client.conventions.Sha256;
import dev.reins.present.diff.ChangedWords;
import dev.reins.sessions.changes.ReviewedFile.HunkVerdict;
import dev.reins.sessions.changes.ReviewedFile.PlacedComment;
import dev.reins.sessions.changes.ReviewedFile.ReviewedHunk;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.ReviewNotes;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One scope of a session's changes under review: its files, and the commands that keep, revert and mark them. Every method may block. */
public final class CodeReview {
    private final SessionChanges session;
    private final ChangeReview review;
    private final ReviewNotes notes;
    private final Set<String> marks;

    public CodeReview(SessionChanges session, ReviewScope scope) {
        this.session = session;
        this.review = session.ledger().review(scope);
        this.notes = session.workbench().history().reviewNotes(session.saved());
        this.marks = notes.marks();
    }

    /** The scopes that have anything to show: the turns, the latest first, then the session and its worktree. */
    public static List<ReviewScope> scopes(SessionChanges session) {
        List<ReviewScope> scopes = new ArrayList<>();
        session.ledger().turns().reversed().stream()
                .filter(turn -> turn.changed() + turn.others() > 0)
                .forEach(turn -> scopes.add(new ReviewScope.OfTurn(turn.number())));
        scopes.add(new ReviewScope.OfSession());
        Worktrees.SavedWorktree worktree = new Worktrees(session.workbench()).around(session.workspace());
        if (worktree != null && worktree.tree().exists()) {
            scopes.add(new ReviewScope.OfWorktree(worktree.tree().start()));
        }
        return scopes;
    }

    /** The latest turn in which the agent changed a file, or else in which anyone did. */
    public static ReviewScope usualScope(SessionChanges session) {
        List<RecordedTurn> turns = session.ledger().turns().reversed();
        return Stream.concat(
                        turns.stream().filter(turn -> turn.changed() > 0),
                        turns.stream().filter(turn -> turn.others() > 0))
                .<ReviewScope>map(turn -> new ReviewScope.OfTurn(turn.number()))
                .findFirst()
                .orElse(new ReviewScope.OfSession());
    }

    /** The scope of a {@link #keyOf key}. */
    public static ReviewScope scope(SessionChanges session, String key) {
        if (key.matches("0*[1-9]\\d{0,8}")) {
            return new ReviewScope.OfTurn(Integer.parseInt(key));
        }
        return scopes(session).stream()
                .filter(scope -> keyOf(scope).equals(key))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        key.equals("worktree")
                                ? "This session has no worktree."
                                : "A diff is of a turn, by its number, of `all` or of the `worktree`."));
    }

    /** What a person types for a scope. */
    public static String keyOf(ReviewScope scope) {
        return switch (scope) {
            case ReviewScope.OfTurn(int turn) -> String.valueOf(turn);
            case ReviewScope.OfSession _ -> "all";
            case ReviewScope.OfWorktree _ -> "worktree";
        };
    }

    public static String titleOf(ReviewScope scope) {
        return switch (scope) {
            case ReviewScope.OfTurn(int turn) -> "Turn " + turn;
            case ReviewScope.OfSession _ -> "Whole session";
            case ReviewScope.OfWorktree _ -> "Worktree against its base";
        };
    }

    public ReviewScope scope() {
        return review.scope();
    }

    public Changes changes() {
        return review.changes();
    }

    /** The agent's files, and then the others. */
    public List<FileChange> files() {
        return Stream.concat(changes().files().stream(), changes().others().stream())
                .toList();
    }

    /** See {@link ChangeReview#version}. */
    public String version(FileChange file) {
        return review.version(file);
    }

    public boolean isRead(FileChange file) {
        return marks.contains(markOf(file, review.version(file)));
    }

    public boolean isPartlyReverted(FileChange file) {
        return !file.reverted() && review.hasRevertedLines(file);
    }

    /** Somebody else's change can be reverted only with its turn's file, and not if the agent changed that too. */
    public boolean canRevert(FileChange file) {
        return file.author().isAgent()
                || (scope() instanceof ReviewScope.OfTurn
                        && changes().files().stream()
                                .noneMatch(each -> each.path().equals(file.path())));
    }

    /** Reads a file's diff. {@code shown} is applied to the text of each line. */
    public ReviewedFile open(FileChange file, UnaryOperator<String> shown) {
        List<ReviewLine> lines = review.lines(file).stream()
                .map(it -> new ReviewLine(
                        it.oldNumber(),
                        it.newNumber(),
                        it.diskNumber(),
                        shown.apply(it.text()),
                        it.lineBreak(),
                        it.reverted()))
                .toList();
        List<List<ChangedWords.CharRange>> words = new ArrayList<>(Collections.nCopies(lines.size(), List.of()));
        List<ReviewedHunk> hunks = new ArrayList<>();
        for (int first = 0, end; first < lines.size(); first = end + 1) {
            for (end = first; end < lines.size() && lines.get(end).isChanged(); ) {
                end++;
            }
            if (end > first) {
                List<ReviewLine> hunk = lines.subList(first, end);
                hunks.add(new ReviewedHunk(first, end - 1, verdictOf(file, hunk)));
                Collections.copy(
                        words.subList(first, end),
                        ChangedWords.of(texts(hunk, ReviewLine::isRemoved), texts(hunk, ReviewLine::isAdded)));
            }
        }
        List<PlacedComment> comments = new ReviewComments(session)
                .on(file.path()).stream()
                        .map(comment -> new PlacedComment(comment, placeOf(comment, lines)))
                        .toList();
        boolean lineReverts = file.author().isAgent() && !lines.isEmpty() && !review.isUndone(file);
        return new ReviewedFile(
                scope(),
                file,
                review.version(file),
                review.locate(file),
                lines,
                words,
                hunks,
                comments,
                isRead(file),
                lineReverts);
    }

    private static List<String> texts(List<ReviewLine> lines, Predicate<ReviewLine> which) {
        return lines.stream().filter(which).map(ReviewLine::text).toList();
    }

    private HunkVerdict verdictOf(FileChange file, List<ReviewLine> hunk) {
        if (hunk.stream().anyMatch(ReviewLine::reverted)) {
            return hunk.stream().allMatch(ReviewLine::reverted) ? HunkVerdict.REVERTED : HunkVerdict.PARTLY_REVERTED;
        }
        return marks.contains(markOf(file, hunk)) ? HunkVerdict.KEPT : HunkVerdict.OPEN;
    }

    /** The line that has the text of the comment's last one, and is nearest to where that is in the file. */
    private int placeOf(LocatedComment located, List<ReviewLine> lines) {
        List<String> code = located.comment().code();
        String last = code.isEmpty() || code.getLast().isEmpty()
                ? null
                : code.getLast().substring(1);
        int near = located.lastLine();
        boolean anywhere = located.gone() || (last != null && code.getLast().startsWith("-"));
        Masker masker = session.workbench().masker();
        return IntStream.range(0, lines.size())
                .filter(at -> (anywhere || lines.get(at).diskNumber() == near)
                        && masker.text(lines.get(at).text()).equals(last))
                .boxed()
                .min(Comparator.comparingInt(at -> Math.abs(lines.get(at).diskNumber() - near)))
                .orElse(-1);
    }

    private static String markOf(FileChange file, String content) {
        return Sha256.shortHex(file.path() + "\0" + content);
    }

    /** By its text and not its place, so that it outlasts changes elsewhere in the file. */
    private String markOf(FileChange file, List<ReviewLine> hunk) {
        Masker masker = session.workbench().masker();
        return markOf(
                file,
                hunk.stream()
                        .map(line -> (line.isAdded() ? "+" : "-") + masker.text(line.text()))
                        .collect(Collectors.joining("\n")));
    }

    public void setRead(FileChange file, boolean read) {
        notes.setMarks(List.of(markOf(file, review.version(file))), read);
    }

    /** The undo or the redo that takes a whole file back or keeps it after all; null where that is done as for its lines. */
    public @Nullable RestoreRequest wholeFileRequest(FileChange file, RestoreRequest.Direction direction) {
        boolean byUndo = direction == RestoreRequest.Direction.UNDO ? !file.reverted() : review.isUndone(file);
        return byUndo && scope() instanceof ReviewScope.OfTurn(int turn)
                ? RestoreRequest.of(direction).ofTurn(turn, List.of(file.path()))
                : null;
    }

    /**
     * Reverts the changed lines from {@code first} to {@code last}, or keeps them, which brings back those that were reverted. Once every
     * hunk of the file is settled, it counts as read.
     *
     * @throws UsageException if the lines have been edited since
     */
    public void decide(ReviewedFile file, int first, int last, RestoreRequest.Direction direction) {
        decide(file, first, last, false, direction);
    }

    /** Reverts the agent's hunk at a line of a file as that is now. */
    public void revertHunkAt(String path, int line) {
        FileChange change = changes().files().stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new UsageException("The session has no change to " + ChangeText.name(path) + "."));
        ReviewedFile file = open(change, UnaryOperator.identity());
        ReviewedHunk hunk = file.hunks().stream()
                .filter(each -> file.lines().subList(each.first(), each.last() + 1).stream()
                        .anyMatch(it -> !it.reverted() && it.diskNumber() == line))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "The agent has no change at line " + line + " of " + ChangeText.name(path) + "."));
        decide(file, hunk.first(), hunk.last(), RestoreRequest.Direction.UNDO);
    }

    /** The same for a whole file, with its name and its mode. */
    public void decideFile(ReviewedFile file, RestoreRequest.Direction direction) {
        decide(file, 0, file.lines().size() - 1, true, direction);
    }

    private void decide(ReviewedFile file, int first, int last, boolean whole, RestoreRequest.Direction direction) {
        boolean revert = direction == RestoreRequest.Direction.UNDO;
        List<ReviewLine> chosen = file.lines().subList(first, last + 1).stream()
                .filter(line -> !whole && line.isChanged() && line.reverted() != revert)
                .toList();
        if (whole ? revert != file.change().reverted() || review.hasRevertedLines(file.change()) : !chosen.isEmpty()) {
            LineRequest request = new LineRequest(
                    direction,
                    file.scope(),
                    file.change().path(),
                    file.version(),
                    chosen.stream()
                            .filter(ReviewLine::isRemoved)
                            .map(ReviewLine::oldNumber)
                            .toList(),
                    chosen.stream()
                            .filter(ReviewLine::isAdded)
                            .map(ReviewLine::newNumber)
                            .toList());
            RestoreResult result = session.restoreLines(request);
            if (result.status() == RestoreResult.RestoreStatus.CONFLICTS) {
                throw new UsageException(RestoreText.outcome(request, result));
            }
        }
        Predicate<ReviewedHunk> decided = hunk -> hunk.first() <= last && first <= hunk.last();
        List<String> settled = new ArrayList<>();
        if (!revert) {
            file.hunks().stream()
                    .filter(decided)
                    .forEach(hunk ->
                            settled.add(markOf(file.change(), file.lines().subList(hunk.first(), hunk.last() + 1))));
        }
        if (file.hunks().stream().allMatch(decided.or(hunk -> hunk.verdict() != HunkVerdict.OPEN))) {
            settled.add(markOf(file.change(), file.version()));
        }
        notes.setMarks(settled, true);
    }
}
