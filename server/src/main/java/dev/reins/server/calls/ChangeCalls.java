package dev.reins.server.calls;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.RestoreResult;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.DiffView;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.DiffExcerpt;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RestoreText;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls that show, undo and redo a session's file changes. */
record ChangeCalls(CallContext context) {
    record ChangesArgs(@Nullable Integer turn) {}

    /** {@code off} says why no snapshots are taken. */
    record ChangeList(
            List<Integer> turns,
            int turn,
            String size,
            int more,
            List<ChangedFile> files,
            List<ChangedFile> others,
            List<String> caveats,
            @Nullable String off) {}

    /** {@code note} says whose it is or why it is special, and {@code fixed} that it cannot be reverted by itself. */
    record ChangedFile(
            String path,
            FileChange.ChangeKind kind,
            String words,
            int added,
            int removed,
            boolean reverted,
            String note,
            boolean fixed) {}

    record FileArgs(int turn, String path, boolean other) {}

    record DiffFiles(List<DiffView.DiffFile> files) {}

    record RewindArgs(@Nullable Integer turn, @Nullable String path, boolean redo, boolean force, boolean confirmed) {}

    /** {@code question} and {@code listing} are for an undo that is not yet confirmed. */
    record RewindOutcome(
            RestoreResult.RestoreStatus status,
            int turn,
            String text,
            List<String> caveats,
            String question,
            List<String> listing) {}

    private static final int MAX_FILES = 1000;

    void addTo(CallTable calls) {
        calls.shared.add("changes", ChangesArgs.class, ChangeList.class, this::changes);
        calls.shared.add("changes.file", FileArgs.class, DiffFiles.class, this::file);
        calls.shared.add("rewind", RewindArgs.class, RewindOutcome.class, this::rewind);
    }

    /** A session that takes no snapshots now may have some from before. */
    private Ledger ledger(PageCall call) {
        SessionController open = call.opened();
        return open != null && open.status().whyNoSnapshots() == null
                ? open.snapshots()
                : new Ledgers(context.workbench()).read(call.saved());
    }

    /** Turn 0 is the whole session, and with none given it is the latest that changed a file. */
    private ChangeList changes(PageCall call, ChangesArgs args) {
        Ledger ledger = ledger(call);
        List<Integer> turns = ledger.turns().stream()
                .filter(turn -> turn.changed() + turn.others() > 0)
                .map(turn -> turn.number())
                .toList();
        if (ledger.turns().isEmpty()) {
            String off = new Ledgers(context.workbench()).whyOff(call.workspace());
            return new ChangeList(turns, 0, "", 0, List.of(), List.of(), List.of(), off);
        }
        int latest = ledger.turns().reversed().stream()
                .filter(turn -> turn.changed() > 0)
                .map(turn -> turn.number())
                .findFirst()
                .orElse(turns.isEmpty() ? 0 : turns.getLast());
        int turn = args.turn() != null ? args.turn() : latest;
        Changes changes = of(ledger, turn);
        List<ChangedFile> files = changes.files().stream()
                .limit(MAX_FILES)
                .map(file -> listed(file, false))
                .toList();
        Set<String> agents = changes.files().stream().map(FileChange::path).collect(Collectors.toSet());
        List<ChangedFile> others = changes.others().stream()
                .limit(MAX_FILES)
                .map(file -> listed(file, agents.contains(file.path())))
                .toList();
        int more = changes.files().size() - files.size();
        return new ChangeList(
                turns, turn, ChangeText.size(changes), more, files, others, ChangeText.caveats(changes), null);
    }

    private static ChangedFile listed(FileChange it, boolean fixed) {
        String words = ChangeText.describe(it);
        String note = it.movedIn()
                ? ChangeText.MOVED_IN
                : it.author().isAgent() ? "" : it.author().description();
        return new ChangedFile(
                it.path(), it.kind(), words, it.linesAdded(), it.linesRemoved(), it.reverted(), note, fixed);
    }

    private static Changes of(Ledger ledger, int turn) {
        return turn == 0 ? ledger.changes() : ledger.changes(turn);
    }

    private DiffFiles file(PageCall call, FileArgs args) {
        String path = args.path();
        Changes all = of(ledger(call), args.turn());
        Changes changes = args.other() ? all.ofOthers() : all;
        var named = changes.files().stream().filter(file -> file.path().equals(path));
        String diff = context.masker().text(DiffExcerpt.of(changes.only(named.toList())));
        return new DiffFiles(DiffView.read(diff, path, DiffView.MAX_LINES, HiddenText::characters));
    }

    private RewindOutcome rewind(PageCall call, RewindArgs args) {
        Direction direction = args.redo() ? Direction.REDO : Direction.UNDO;
        List<String> paths = args.path() == null ? List.of() : List.of(args.path());
        RestoreRequest request = new RestoreRequest(direction, args.turn(), paths, args.force(), !args.confirmed());
        SessionController open = call.opened();
        RestoreResult restored =
                open != null ? open.restore(request) : new Ledgers(context.workbench()).restore(call.saved(), request);
        return new RewindOutcome(
                restored.status(),
                restored.turn(),
                RestoreText.outcome(request, restored),
                RestoreText.caveats(restored),
                RestoreText.question(restored),
                RestoreText.listing(restored));
    }
}
