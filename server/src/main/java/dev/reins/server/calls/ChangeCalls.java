package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.ReviewScope;
import dev.reins.server.view.ReviewView;
import dev.reins.sessions.changes.CodeReview;
import dev.reins.sessions.changes.ReviewedFile;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.desktop.UserEditor;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The calls that show a session's file changes, and take back a turn, a file or some lines. */
record ChangeCalls(CallContext context) {
    /** With no scope it is the latest turn that changed a file. */
    record ChangesArgs(@Nullable String scope) {}

    /** {@code turn} is 0 unless it is a turn's. */
    record ListedScope(String key, String title, int turn) {}

    /** {@code off} says why no snapshots are taken. */
    record ChangeList(
            List<ListedScope> scopes,
            ListedScope scope,
            String size,
            int more,
            List<ChangedFile> files,
            List<ChangedFile> others,
            List<String> caveats,
            @Nullable String off) {}

    /**
     * A file in the list.
     *
     * @param note whose it is, or why it is special
     * @param fixed whether it cannot be reverted by itself
     * @param byUndo whether it is an undo of its turn's file that reverts it, or a redo that restores it
     */
    record ChangedFile(
            String path,
            String version,
            FileChange.ChangeKind kind,
            String words,
            int added,
            int removed,
            boolean reverted,
            boolean partlyReverted,
            boolean read,
            String note,
            boolean fixed,
            boolean byUndo) {}

    /** {@code other} is for a change that is not the agent's. */
    record FileArgs(String scope, String path, boolean other) {}

    /** Lines of a file as they were shown, by their indexes; with none, the whole file. */
    record LinesArgs(
            String scope,
            String path,
            boolean other,
            String version,
            @Nullable Integer first,
            @Nullable Integer last) {}

    record DecisionArgs(LinesArgs lines, boolean revert) {}

    record ReadArgs(LinesArgs lines, boolean read) {}

    record UndoArgs(@Nullable Integer turn, @Nullable String path, boolean redo, boolean force, boolean confirmed) {}

    /** {@code question} and {@code listing} are for an undo that is not yet confirmed. */
    record UndoOutcome(
            RestoreResult.RestoreStatus status,
            int turn,
            String text,
            List<String> caveats,
            String question,
            List<String> listing) {}

    /** The lines that a call is about. */
    record ChosenLines(CodeReview review, ReviewedFile file, int first, int last) {
        /** Throws if the file is no longer as it was shown. */
        static ChosenLines of(PageCall call, LinesArgs args) {
            CodeReview review = reviewOf(call, args.scope());
            ReviewedFile file = review.open(fileOf(review, args.path(), args.other()), UnaryOperator.identity());
            int first = requireNonNullElse(args.first(), 0);
            int last = requireNonNullElse(args.last(), first - 1);
            if (!file.version().equals(args.version())
                    || first < 0
                    || last < first - 1
                    || last >= file.lines().size()) {
                throw new UsageException(CHANGED);
            }
            return new ChosenLines(review, file, first, last);
        }
    }

    private static final int MAX_FILES = 1000;
    private static final String CHANGED = "That file has changed since it was shown. Look at it again.";

    void addTo(CallTable calls) {
        calls.shared.add("changes", ChangesArgs.class, ChangeList.class, this::changes);
        calls.shared.add("changes.file", FileArgs.class, ReviewView.ReviewedDiff.class, this::file);
        calls.shared.add("undo", UndoArgs.class, UndoOutcome.class, this::undo);
        calls.ownerSession.action("changes.decide", DecisionArgs.class, this::decide);
        calls.ownerSession.action("changes.read", ReadArgs.class, (call, args) -> {
            ChosenLines chosen = ChosenLines.of(call, args.lines());
            chosen.review().setRead(chosen.file().change(), args.read());
        });
        calls.ownerSession.action("changes.edit", LinesArgs.class, this::edit);
    }

    /** A worktree's scope has the owner's own edits too. */
    private static boolean maySee(PageCall call, ReviewScope scope) {
        return call.access().isOwner() || !(scope instanceof ReviewScope.OfWorktree);
    }

    private static CodeReview reviewOf(PageCall call, @Nullable String key) {
        SessionChanges session = call.changes();
        ReviewScope scope = key == null ? CodeReview.usualScope(session) : CodeReview.scope(session, key);
        if (!maySee(call, scope)) {
            call.access().requireOwner();
        }
        return new CodeReview(session, scope);
    }

    private static FileChange fileOf(CodeReview review, String path, boolean other) {
        return (other ? review.changes().others() : review.changes().files())
                .stream()
                        .filter(file -> file.path().equals(path))
                        .findFirst()
                        .orElseThrow(() -> new UsageException(CHANGED));
    }

    private ChangeList changes(PageCall call, ChangesArgs args) {
        SessionChanges session = call.changes();
        CodeReview review = reviewOf(call, args.scope());
        Changes changes = review.changes();
        List<ListedScope> scopes = CodeReview.scopes(session).stream()
                .filter(scope -> maySee(call, scope))
                .map(ChangeCalls::listed)
                .toList();
        List<ChangedFile> files = changes.files().stream()
                .limit(MAX_FILES)
                .map(file -> listed(review, file))
                .toList();
        List<ChangedFile> others = changes.others().stream()
                .limit(MAX_FILES)
                .map(file -> listed(review, file))
                .toList();
        String off = session.ledger().hasTurns() ? null : new Ledgers(context.workbench()).whyOff(call.workspace());
        int more = changes.files().size() - files.size();
        return new ChangeList(
                scopes,
                listed(review.scope()),
                ChangeText.size(changes),
                more,
                files,
                others,
                ChangeText.caveats(changes),
                off);
    }

    private static ListedScope listed(ReviewScope scope) {
        return new ListedScope(
                CodeReview.keyOf(scope),
                CodeReview.titleOf(scope),
                scope instanceof ReviewScope.OfTurn(int turn) ? turn : 0);
    }

    private static ChangedFile listed(CodeReview review, FileChange it) {
        String note = it.movedIn()
                ? ChangeText.MOVED_IN
                : it.author().isAgent() ? "" : it.author().description();
        return new ChangedFile(
                it.path(),
                review.version(it),
                it.kind(),
                ChangeText.describe(it),
                it.linesAdded(),
                it.linesRemoved(),
                it.reverted(),
                review.isPartlyReverted(it),
                review.isRead(it),
                note,
                !review.canRevert(it),
                review.wholeFileRequest(it, it.reverted() ? Direction.REDO : Direction.UNDO) != null);
    }

    private ReviewView.ReviewedDiff file(PageCall call, FileArgs args) {
        CodeReview review = reviewOf(call, args.scope());
        ReviewedFile file = review.open(fileOf(review, args.path(), args.other()), ReviewView.shown(context.masker()));
        return ReviewView.of(file, call.access().isOwner());
    }

    private void decide(PageCall call, DecisionArgs args) {
        ChosenLines chosen = ChosenLines.of(call, args.lines());
        Direction direction = args.revert() ? Direction.UNDO : Direction.REDO;
        if (args.lines().first() == null) {
            chosen.review().decideFile(chosen.file(), direction);
        } else {
            chosen.review().decide(chosen.file(), chosen.first(), chosen.last(), direction);
        }
    }

    /** The editor opens on the hub's machine. */
    private void edit(PageCall call, LinesArgs args) {
        ChosenLines chosen = ChosenLines.of(call, args);
        int line = chosen.last() < chosen.first()
                ? 1
                : chosen.file().lines().get(chosen.first()).diskNumber();
        try {
            Map<String, String> env = context.workbench().environment().env();
            UserEditor.of(env).openInWindow(chosen.file().location(), line, env);
        } catch (IOException e) {
            throw new UsageException(
                    e.getMessage() + " The line is " + chosen.file().location() + ":" + line + ".");
        }
    }

    private UndoOutcome undo(PageCall call, UndoArgs args) {
        Direction direction = args.redo() ? Direction.REDO : Direction.UNDO;
        List<String> paths = args.path() == null ? List.of() : List.of(args.path());
        RestoreRequest request = new RestoreRequest(direction, args.turn(), paths, args.force(), !args.confirmed());
        RestoreResult restored = call.changes().restore(request);
        return new UndoOutcome(
                restored.status(),
                restored.turn(),
                RestoreText.outcome(request, restored),
                RestoreText.caveats(restored),
                RestoreText.question(restored),
                RestoreText.listing(restored));
    }
}
