package dev.reins.server.calls;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreResult;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.DiffView;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.DiffExcerpt;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.RewindRequest;
import dev.reins.sessions.undo.RewindRequest.Direction;
import java.util.List;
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
            List<String> caveats,
            @Nullable String off) {}

    record ChangedFile(
            String path, FileChange.ChangeKind kind, String words, int added, int removed, boolean reverted) {}

    record FileArgs(int turn, String path) {}

    record DiffFiles(List<DiffView.DiffFile> files) {}

    record RewindArgs(@Nullable Integer turn, @Nullable String path, boolean redo, boolean force) {}

    record RewindOutcome(boolean conflicts, String text) {}

    private static final int MAX_FILES = 1000;

    void addTo(CallTable calls) {
        calls.shared.add("changes", ChangesArgs.class, ChangeList.class, this::changes);
        calls.shared.add("changes.file", FileArgs.class, DiffFiles.class, this::file);
        calls.shared.add("rewind", RewindArgs.class, RewindOutcome.class, this::rewind);
    }

    /** A session that takes no snapshots now may have some from before. */
    private Ledger ledger(PageCall call) {
        SessionController open = call.opened();
        return open != null && open.status().takesSnapshots()
                ? open.snapshots()
                : new Ledgers(context.workbench()).read(call.saved());
    }

    /** Turn 0 is the whole session, and with none given it is the latest that changed a file. */
    private ChangeList changes(PageCall call, ChangesArgs args) {
        Ledger ledger = ledger(call);
        List<Integer> turns = ledger.turns().stream()
                .filter(turn -> turn.changed() > 0)
                .map(turn -> turn.number())
                .toList();
        if (ledger.turns().isEmpty()) {
            String off = new Ledgers(context.workbench()).whyOff(call.workspace());
            return new ChangeList(turns, 0, "", 0, List.of(), List.of(), off);
        }
        int turn = args.turn() != null ? args.turn() : turns.isEmpty() ? 0 : turns.getLast();
        Changes changes = of(ledger, turn);
        List<ChangedFile> files = changes.files().stream()
                .limit(MAX_FILES)
                .map(ChangeCalls::listed)
                .toList();
        int more = changes.files().size() - files.size();
        return new ChangeList(turns, turn, ChangeText.size(changes), more, files, ChangeText.caveats(changes), null);
    }

    private static ChangedFile listed(FileChange it) {
        String words = ChangeText.describe(it);
        return new ChangedFile(it.path(), it.kind(), words, it.linesAdded(), it.linesRemoved(), it.reverted());
    }

    private static Changes of(Ledger ledger, int turn) {
        return turn == 0 ? ledger.changes() : ledger.changes(turn);
    }

    private DiffFiles file(PageCall call, FileArgs args) {
        String path = args.path();
        Changes changes = of(ledger(call), args.turn());
        var named = changes.files().stream().filter(file -> file.path().equals(path));
        String diff = context.masker().text(DiffExcerpt.of(changes.only(named.toList())));
        return new DiffFiles(DiffView.read(diff, path, DiffView.MAX_LINES, HiddenText::characters));
    }

    private RewindOutcome rewind(PageCall call, RewindArgs args) {
        Direction direction = args.redo() ? Direction.REDO : Direction.UNDO;
        List<String> paths = args.path() == null ? List.of() : List.of(args.path());
        RewindRequest request = new RewindRequest(direction, args.turn(), paths, args.force());
        SessionController open = call.opened();
        RestoreResult restored =
                open != null ? open.rewind(request) : new Ledgers(context.workbench()).rewind(call.saved(), request);
        return new RewindOutcome(restored.status() == RestoreResult.RestoreStatus.CONFLICTS, request.outcome(restored));
    }
}
