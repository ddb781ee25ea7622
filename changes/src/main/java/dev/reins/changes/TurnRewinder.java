package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.RestoreResult.RestoreStatus;
import dev.reins.changes.UndoPlanner.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Undoes a turn and all later ones, the latest first. It tries them all beforehand, so that a conflict changes nothing. */
record TurnRewinder(
        ChangeReader reader, SnapshotStore store, StepLog steps, TurnRestorer restorer, LineRestorer lines) {
    RestoreResult rewind(int firstTurn, RestoreRequest request) throws IOException {
        UndoPlanner planner = new UndoPlanner(steps, reader);
        RestoreRequest undo = RestoreRequest.of(RestoreRequest.Direction.UNDO).forced(request.force());
        List<Selection> turns = steps.turns().reversed().stream()
                .filter(turn -> turn.number() >= firstTurn)
                .map(turn -> requireNonNull(planner.select(undo.ofTurn(turn.number(), List.of()))))
                .toList();
        if (turns.stream()
                .allMatch(turn -> VersionMove.files(turn.plan().moves()).isEmpty())) {
            return result(RestoreStatus.NOTHING, firstTurn, turns, Set.of(), Set.of());
        }
        Set<String> merged = new HashSet<>();
        Set<String> conflicts = tryOut(turns, merged);
        if (!conflicts.isEmpty() && !request.force()) {
            return result(RestoreStatus.CONFLICTS, firstTurn, turns, conflicts, Set.of());
        } else if (request.asksFirst()) {
            return result(RestoreStatus.UNCONFIRMED, firstTurn, turns, conflicts, merged);
        }
        int done = 0;
        for (Selection turn : turns) {
            for (PartialRevert state : revertsAcross(turn)) {
                lines.putBack(state, state.withNone());
            }
            RestoreResult undone = restorer.restore(turn, undo);
            if (undone.status() == RestoreStatus.CONFLICTS) {
                // A file was saved after the trial.
                for (; done > 0; done--) {
                    RestoreRequest redo = RestoreRequest.of(RestoreRequest.Direction.REDO);
                    restorer.restore(requireNonNull(planner.select(redo)), redo);
                }
                Set<String> saved =
                        undone.conflicts().stream().map(RawPaths::fromText).collect(Collectors.toSet());
                return result(RestoreStatus.CONFLICTS, firstTurn, turns, saved, Set.of());
            }
            done += undone.status() == RestoreStatus.DONE ? 1 : 0;
        }
        return result(RestoreStatus.DONE, firstTurn, turns, conflicts, merged);
    }

    /** The reverted lines of changes that span this turn and earlier ones. They come back first, so that the turn's undo finds what it left. */
    private List<PartialRevert> revertsAcross(Selection turn) {
        return steps.partialReverts().stream()
                .map(PartialReverts.Standing::state)
                .filter(state -> state.turn() == turn.turn().number() && !steps.isOfOneTurn(state))
                .filter(state -> VersionMove.files(turn.plan().moves()).contains(state.path()))
                .toList();
    }

    /** Follows each path through the undos without writing it, and gives those that would conflict. */
    private Set<String> tryOut(List<Selection> turns, Set<String> merged) throws IOException {
        Path workspace = restorer.workspace(turns.getFirst().turn());
        Set<String> conflicts = new HashSet<>();
        Map<String, VersionMove> whole = new TreeMap<>();
        try (FileRestorer files = new FileRestorer(workspace, store);
                TextComparer scratch = new TextComparer(store.env());
                LooseBlobs loose = new LooseBlobs(scratch.file("loose"), store)) {
            files.distinguishCase(turns.stream()
                    .flatMap(turn -> turn.plan().moves().stream())
                    .map(VersionMove::path)
                    .toList());
            for (Selection turn : turns) {
                List<VersionMove> moves = new ArrayList<>();
                revertsAcross(turn).forEach(state -> moves.addAll(state.movesTo(state.withNone())));
                moves.addAll(turn.plan().moves());
                for (VersionMove move : moves) {
                    VersionMove earlier = whole.get(move.path());
                    FileVersion now = earlier != null ? earlier.to() : files.current(move.path());
                    if (turn.turn().outcome().doubted().contains(move.path()) && !now.equals(move.to())) {
                        conflicts.add(move.path());
                    }
                    if (earlier == null) {
                        whole.put(move.path(), TurnRestorer.mergeWithDisk(move, workspace, files, loose, merged));
                        continue;
                    }
                    boolean expected = !move.hasContent() || now.equals(move.from()) || now.equals(move.to());
                    FileVersion result = expected ? move.to() : loose.merge(move.from(), now, move.to(), false);
                    if (!expected) {
                        (result == null ? conflicts : merged).add(move.path());
                    }
                    whole.put(
                            move.path(),
                            new VersionMove(move.path(), earlier.from(), result == null ? move.to() : result));
                }
            }
            conflicts.addAll(files.plan(whole.values()));
        }
        merged.removeAll(conflicts);
        return conflicts;
    }

    private static RestoreResult result(
            RestoreStatus status, int firstTurn, List<Selection> turns, Set<String> conflicts, Set<String> merged) {
        Set<String> paths = new HashSet<>();
        Set<String> inferred = new HashSet<>();
        for (Selection turn : turns) {
            paths.addAll(VersionMove.files(turn.plan().moves()));
            inferred.addAll(turn.inferred());
        }
        return new RestoreResult(
                status,
                firstTurn,
                RawPaths.texts(paths),
                RawPaths.texts(conflicts),
                RawPaths.texts(merged),
                RawPaths.texts(inferred),
                turns.stream().flatMap(turn -> turn.left().stream()).distinct().toList(),
                turns.stream()
                        .flatMap(turn -> turn.turn().outcome().uncovered().stream())
                        .distinct()
                        .toList(),
                turns.stream().anyMatch(turn -> turn.turn().outcome().shared()));
    }
}
