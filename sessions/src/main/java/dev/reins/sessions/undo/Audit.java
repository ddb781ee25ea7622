package dev.reins.sessions.undo;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.Auditor;
import dev.reins.changes.Ledger;
import dev.reins.changes.RecordedTurn;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import java.time.Instant;
import java.util.List;

/** Reads a saved session's trail from its journal and its snapshots. */
public final class Audit {
    private Audit() {}

    /** The acts in order. A turn's changes follow its end. */
    public static List<AuditEntry> of(Workbench workbench, SavedSession session) {
        return read(workbench, session).trail();
    }

    /** An auditor that has read all of it. */
    public static Auditor read(Workbench workbench, SavedSession session) {
        Auditor auditor = new Auditor(UserContent::text);
        workbench.history().visit(session.id(), auditor::read);
        addChanges(auditor, new Ledgers(workbench), session, Instant.MAX);
        return auditor;
    }

    /** The snapshots of the turns that a fork began with are its original's, which may have gone on since. */
    private static void addChanges(Auditor auditor, Ledgers ledgers, SavedSession session, Instant until) {
        Ledger ledger = ledgers.read(session);
        for (RecordedTurn turn : ledger.turns()) {
            if (!turn.began().isAfter(until)) {
                auditor.read(ledger, turn);
            }
        }
        SavedSession original = ledgers.original(session.header().origin());
        if (original != null && session.createdAt().isBefore(until)) {
            addChanges(auditor, ledgers, original, session.createdAt());
        }
    }
}
