package dev.reins.changes;

import dev.reins.changes.RestoreResult.RestoreStatus;
import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.changes.StepLog.RestorePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses what an undo or a redo restores, and records it so that it survives being cut short. */
record UndoPlanner(Path workspace, SnapshotStore store, StepLog steps) {
    /** The latest turn with a change that is not reverted, or 0. */
    int turnToUndo() {
        for (EndedTurn turn : steps.turns().reversed()) {
            if (VersionMove.files(turn.delta().moves()).size()
                    > steps.reverted(turn.number()).size()) {
                return turn.number();
            }
        }
        return 0;
    }

    /** Null paths are all of them. */
    RestoreResult undo(EndedTurn turn, @Nullable Set<String> paths, boolean force) throws IOException {
        RestorePlan plan = new RestorePlan(true, turn.number(), select(steps.toUndo(turn.number()), paths));
        return restore(plan, force, turn.delta().uncovered(), turn.late());
    }

    RestoreResult redoLatest(boolean force) throws IOException {
        int turn = 0;
        int order = 0;
        for (EndedTurn each : steps.turns()) {
            for (TurnReverts.UndoneMove undone : steps.undone(each.number())) {
                if (undone.move().hasContent() && undone.order() > order) {
                    turn = each.number();
                    order = undone.order();
                }
            }
        }
        return restore(new RestorePlan(false, turn, toRedo(turn, order)), force, List.of(), Set.of());
    }

    RestoreResult redo(int turn, @Nullable Set<String> paths, boolean force) throws IOException {
        return restore(new RestorePlan(false, turn, select(toRedo(turn, 0), paths)), force, List.of(), Set.of());
    }

    /** The moves that take back a turn's undos, from the one with this number on. */
    private List<VersionMove> toRedo(int turn, int order) {
        return steps.undone(turn).stream()
                .filter(undone -> undone.order() >= order)
                .map(undone -> undone.move().reversed())
                .toList();
    }

    /** The moves of some paths, with their folders. Where a file and a folder swapped, both sides go together. */
    private static List<VersionMove> select(List<VersionMove> moves, @Nullable Set<String> paths) {
        if (paths == null) {
            return moves;
        }
        Set<String> above = new HashSet<>();
        paths.forEach(path -> above.addAll(RawPaths.parents(path)));
        Set<String> chosen = new HashSet<>(paths);
        VersionMove.files(moves).stream().filter(above::contains).forEach(chosen::add);
        return moves.stream()
                .filter(move -> above.contains(move.path()) || RawPaths.within(move.path(), chosen))
                .toList();
    }

    /** A doubted path counts as changed since, unless it is already as wanted. */
    private RestoreResult restore(RestorePlan wanted, boolean force, List<UncoveredPath> uncovered, Set<String> doubted)
            throws IOException {
        List<String> paths = RawPaths.texts(VersionMove.files(wanted.moves()));
        if (paths.isEmpty()) {
            return new RestoreResult(RestoreStatus.NOTHING, wanted.turn(), paths, List.of(), uncovered);
        }
        try (FileRestorer restore = new FileRestorer(workspace, store)) {
            Set<String> changed = new HashSet<>(restore.plan(wanted.moves()));
            for (VersionMove move : wanted.moves()) {
                if (doubted.contains(move.path())
                        && !restore.current(move.path()).equals(move.to())) {
                    changed.add(move.path());
                }
            }
            List<String> conflicts = RawPaths.texts(changed);
            if (!conflicts.isEmpty() && !force) {
                return new RestoreResult(RestoreStatus.CONFLICTS, wanted.turn(), paths, conflicts, uncovered);
            }
            Map<String, VersionMove> moves = new TreeMap<>();
            wanted.moves().forEach(move -> moves.put(move.path(), move));
            // A path that is already as wanted keeps its whole move, so that the way back is the turn's, unless that
            // way leads through something of the user's that is being replaced.
            for (VersionMove move : restore.backUp()) {
                String parent = RawPaths.parent(move.path());
                if (!move.from().equals(move.to())
                        || (RawPaths.within(parent, changed)
                                && !restore.current(parent).isFolder())) {
                    moves.put(move.path(), move);
                }
            }
            RestorePlan plan = new RestorePlan(wanted.undo(), wanted.turn(), List.copyOf(moves.values()));
            steps.plan(plan);
            try {
                restore.apply();
            } catch (IOException e) {
                recordInterrupted();
                String cause = FileTasks.failure("finish", e).getMessage();
                throw new IOException(cause + ". Some files were restored; try again to restore the rest", e);
            }
            steps.done(plan);
            return new RestoreResult(RestoreStatus.DONE, wanted.turn(), paths, conflicts, uncovered);
        }
    }

    /** Records how far a restore came that was cut short. It changes none of the user's files. */
    void recordInterrupted() throws IOException {
        RestorePlan plan = steps.pending();
        if (plan != null) {
            try (FileRestorer restore = new FileRestorer(workspace, store)) {
                steps.done(new RestorePlan(plan.undo(), plan.turn(), restore.recoverInterrupted(plan.moves())));
            }
        }
    }
}
