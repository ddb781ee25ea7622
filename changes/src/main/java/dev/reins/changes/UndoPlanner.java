package dev.reins.changes;

import dev.reins.changes.RestoreResult.LeftFile;
import dev.reins.changes.StepLog.EndedTurn;
import dev.reins.changes.StepLog.RestorePlan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the turn and the moves that an undo or a redo is about. It touches no file. */
record UndoPlanner(StepLog steps, ChangeReader reader) {
    /**
     * What was chosen.
     *
     * @param inferred the files that are the agent's only by inference, and were not given by name
     */
    record Selection(EndedTurn turn, RestorePlan plan, Set<String> inferred, List<LeftFile> left) {}

    /** Null if no turn has anything to restore. */
    @Nullable
    Selection select(RestoreRequest request) {
        Set<String> places = Changes.rawPaths(request.paths());
        Integer number = request.turn();
        if (number == null && places.isEmpty() && !request.isUndo()) {
            return latestUndo();
        }
        EndedTurn turn =
                number != null ? reader.ended(number) : places.isEmpty() ? turnToUndo() : turnOf(request, places);
        if (turn == null) {
            return null;
        }
        Set<String> chosen =
                places.isEmpty() ? null : reader.changes(turn.number()).rawPathsIn(places);
        if (!request.isUndo()) {
            RestorePlan plan = new RestorePlan(false, turn.number(), select(toRedo(turn, 0), chosen));
            return new Selection(turn, plan, Set.of(), List.of());
        }
        Set<String> onlyByName = new HashSet<>();
        Set<String> inferred = new HashSet<>();
        turn.outcome().moves().forEach(each -> onlyByName.add(each.path()));
        for (TurnMove each : turn.outcome().agents()) {
            if (each.isUndoneWithTurn()) {
                onlyByName.remove(each.path());
            }
            if (each.author() == ChangeAuthor.INFERRED) {
                inferred.add(each.path());
            }
        }
        List<VersionMove> moves = select(steps.toUndo(turn.number()), chosen).stream()
                .filter(move -> !onlyByName.contains(move.path()) || (chosen != null && chosen.contains(move.path())))
                .toList();
        inferred.retainAll(new HashSet<>(VersionMove.files(moves)));
        if (chosen != null && VersionMove.files(moves).stream().anyMatch(places::contains)) {
            inferred.clear();
        }
        return new Selection(
                turn,
                new RestorePlan(true, turn.number(), moves),
                inferred,
                chosen != null ? List.of() : number != null ? left(turn) : leftSince(turn));
    }

    /** An undo with no number passes over the later turns in which nothing is the agent's, and names their files too. */
    private List<LeftFile> leftSince(EndedTurn turn) {
        return steps.turns().stream()
                .filter(each -> each.number() == turn.number()
                        || (each.number() > turn.number()
                                && each.outcome().agents().isEmpty()))
                .flatMap(each -> left(each).stream())
                .distinct()
                .toList();
    }

    List<LeftFile> left(EndedTurn turn) {
        Set<String> reverted = new HashSet<>(steps.reverted(turn.number()));
        turn.outcome().agents().stream()
                .filter(TurnMove::isUndoneWithTurn)
                .forEach(each -> reverted.remove(each.path()));
        return turn.outcome().moves().stream()
                .filter(each -> !each.isUndoneWithTurn() && !reverted.contains(each.path()))
                .map(each -> new LeftFile(RawPaths.text(each.path()), each.author()))
                .toList();
    }

    /** The latest turn with a change of the agent's left. */
    private @Nullable EndedTurn turnToUndo() {
        return steps.turns().reversed().stream()
                .filter(turn -> reader.describe(turn).undoable() > 0)
                .findFirst()
                .orElse(null);
    }

    /** Undos walk back through the turns that changed a path, so redos walk forward. The agent's changes go before others'. */
    private EndedTurn turnOf(RestoreRequest request, Set<String> places) {
        boolean undo = request.isUndo();
        for (boolean agents : List.of(true, false)) {
            for (EndedTurn turn : undo ? steps.turns().reversed() : steps.turns()) {
                Set<String> reverted = steps.reverted(turn.number());
                if (turn.outcome().moves().stream()
                        .anyMatch(each -> each.move().hasContent()
                                && reverted.contains(each.path()) != undo
                                && each.author().isAgent() == agents
                                && ((each.isUndoneWithTurn() || !undo)
                                        ? RawPaths.within(each.path(), places)
                                        : places.contains(each.path())))) {
                    return turn;
                }
            }
        }
        String named = String.join(" or ", request.paths());
        throw new ChangesException(
                "No turn has a change to " + named + " that can be " + (undo ? "undone" : "redone"), null);
    }

    private @Nullable Selection latestUndo() {
        EndedTurn turn = null;
        int order = 0;
        for (EndedTurn each : steps.turns()) {
            for (TurnReverts.UndoneMove undone : steps.undone(each.number())) {
                if (undone.move().hasContent() && undone.order() > order) {
                    turn = each;
                    order = undone.order();
                }
            }
        }
        return turn == null
                ? null
                : new Selection(turn, new RestorePlan(false, turn.number(), toRedo(turn, order)), Set.of(), List.of());
    }

    /** The moves that take back a turn's undos, from the one with this number on. */
    private List<VersionMove> toRedo(EndedTurn turn, int order) {
        return steps.undone(turn.number()).stream()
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
}
