package dev.reins.changes;

import java.time.Instant;

/**
 * A turn that has ended, as the {@link Ledger} recorded it.
 *
 * @param interrupted its end was not seen, so it was closed later and may hold later edits
 * @param shared another session had a turn running in an overlapping folder, so it may hold the work of both
 * @param changed how many paths the agent changed; a rename counts as two
 * @param undoable how many of those an undo of the turn would still take back
 * @param others how many paths changed that are not known to be the agent's
 */
public record RecordedTurn(
        int number,
        Instant began,
        Instant ended,
        boolean interrupted,
        boolean shared,
        int changed,
        int undoable,
        int others) {}
