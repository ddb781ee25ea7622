package dev.reins.changes;

import java.time.Instant;

/**
 * A turn that has ended, as the {@link Ledger} recorded it.
 *
 * @param interrupted its end was not seen, so it was closed later and may hold later edits
 * @param shared another session had a turn running in an overlapping folder, so it may hold the work of both
 * @param changed how many paths it changed; a rename counts as two
 * @param reverted how many of those an undo has taken back
 */
public record RecordedTurn(
        int number, Instant began, Instant ended, boolean interrupted, boolean shared, int changed, int reverted) {}
