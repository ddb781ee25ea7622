package dev.reins.sessions.undo;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.Auditor;
import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.changes.RecordedTurn;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads a saved session's trail from its journal and its snapshots. */
public final class Audit {
    private Audit() {}

    /** The acts in order, of one turn or with null of all. A turn's changes follow its end. */
    public static List<AuditEntry> of(Workbench workbench, SavedSession session, @Nullable Integer turn) {
        IntPredicate wanted = number -> turn == null || number == turn;
        return read(workbench, session, wanted).trail().stream()
                .filter(act -> wanted.test(act.turn()))
                .toList();
    }

    /** An auditor that has read all of it. */
    public static Auditor read(Workbench workbench, SavedSession session) {
        return read(workbench, session, _ -> true);
    }

    private static Auditor read(Workbench workbench, SavedSession session, IntPredicate wanted) {
        Auditor auditor = new Auditor(UserContent::text);
        workbench.history().visit(session.id(), auditor::read);
        Set<Integer> read = new HashSet<>();
        addChanges(auditor, new Ledgers(workbench), session, Instant.MAX, wanted.and(read::add));
        return auditor;
    }

    /** A fork in format 1 has no snapshots of the turns that it began with. Its original has, and may have gone on since. */
    private static void addChanges(
            Auditor auditor, Ledgers ledgers, SavedSession session, Instant until, IntPredicate wanted) {
        Ledger ledger = ledgers.read(session);
        List<RecordedTurn> turns = ledger.turns().stream()
                .filter(turn -> !turn.began().isAfter(until) && wanted.test(turn.number()))
                .toList();
        for (Changes changes : ledger.changesOfEach(turns)) {
            auditor.read(changes, ledger.workspace(changes.turns().getFirst().number()));
        }
        SavedSession original = ledgers.original(session.header().origin());
        if (original != null && session.createdAt().isBefore(until)) {
            addChanges(auditor, ledgers, original, session.createdAt(), wanted);
        }
    }
}
