package dev.reins.sessions.undo;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.RecordedTurn;
import dev.reins.changes.RestoreResult;
import dev.reins.client.conventions.Words;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A request to take work back, or to put it back again.
 *
 * @param turn null for the latest that it can be done to
 * @param paths files or folders, relative to the workspace; none for the whole turn
 * @param force whether to overwrite what has changed since
 */
public record RewindRequest(Direction direction, @Nullable Integer turn, List<String> paths, boolean force) {
    public enum Direction {
        UNDO,
        REDO
    }

    public RewindRequest forced() {
        return new RewindRequest(direction, turn, paths, true);
    }

    /** {@code latestTurn} gives the number of the session's latest turn, whether or not that has snapshots. */
    RestoreResult on(Ledger ledger, IntSupplier latestTurn) {
        boolean undo = direction == Direction.UNDO;
        if (turn == null && paths.isEmpty()) {
            if (undo) {
                requireNoTurnSkipped(ledger, latestTurn.getAsInt());
            }
            return undo ? ledger.undo(force) : ledger.redo(force);
        }
        int chosen = turn != null ? turn : turnOfPaths(ledger);
        return undo ? ledger.undo(chosen, paths, force) : ledger.redo(chosen, paths, force);
    }

    /** Whoever undoes "the last turn" must not get an earlier one because the last has no snapshots. */
    private static void requireNoTurnSkipped(Ledger ledger, int latestTurn) {
        ledger.recover();
        int expected = latestTurn;
        int skipped = 0;
        for (RecordedTurn each : ledger.turns().reversed()) {
            skipped = skipped == 0 && each.number() < expected ? expected : skipped;
            expected = each.number() - 1;
            if (each.changed() > each.reverted()) {
                if (skipped == 0) {
                    return;
                }
                String advice = "To undo turn " + each.number() + " all the same, give its number";
                throw new ChangesException(
                        "Turn " + skipped + " has no snapshots, so nothing was undone. " + advice, null);
            }
        }
    }

    /** How it went. After conflicts, the face adds how to force it. */
    public String outcome(RestoreResult restored) {
        boolean undo = direction == Direction.UNDO;
        List<String> conflicts = restored.conflicts();
        String named = ChangeText.names(conflicts, ChangeText.NAMED_IN_A_WARNING);
        String overwritten = ". That overwrote later changes to " + named
                + (undo ? ", which a redo brings back." : ", which an undo brings back.");
        return switch (restored.status()) {
            case NOTHING ->
                "There is nothing to " + (undo ? "undo" : "redo")
                        + (restored.turn() == 0 ? "." : " in turn " + restored.turn() + ".");
            case CONFLICTS ->
                "Nothing was " + (undo ? "undone" : "redone") + ", because " + named
                        + (conflicts.size() == 1 ? " has" : " have") + " changed since "
                        + (undo ? "turn " + restored.turn() : "the undo") + ".";
            case DONE ->
                (undo ? "Reverted " : "Restored ")
                        + Words.count(restored.paths().size(), "file") + " of turn " + restored.turn()
                        + ": " + ChangeText.names(restored.paths(), ChangeText.NAMED_IN_PASSING)
                        + (conflicts.isEmpty() ? "" : overwritten);
        };
    }

    /** Undos walk back through the turns that changed a path, so redos walk forward. */
    private int turnOfPaths(Ledger ledger) {
        boolean undo = direction == Direction.UNDO;
        for (RecordedTurn each : undo ? ledger.turns().reversed() : ledger.turns()) {
            if ((undo ? each.changed() > each.reverted() : each.reverted() > 0)
                    && ledger.changes(each.number()).files().stream()
                            .anyMatch(file -> file.reverted() != undo && SnapshotPaths.isNamed(file, paths))) {
                return each.number();
            }
        }
        String named = String.join(" or ", paths);
        String done = undo ? "undone" : "redone";
        throw new ChangesException("No turn has a change to " + named + " that can be " + done, null);
    }
}
