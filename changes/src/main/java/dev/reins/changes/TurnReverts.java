package dev.reins.changes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Tracks the versions at which the undos and redos of one turn have left its paths. Guarded by the {@link StepLog} that owns it. */
final class TurnReverts {
    /** What an undo did to a path, until it is redone. Later undos have higher numbers. */
    record UndoneMove(int order, VersionMove move) {}

    private final List<VersionMove> turn;
    /** What an undo takes back: the turn's moves, except where a forced redo has replaced something else since. */
    private final Map<String, VersionMove> effect = new TreeMap<>();

    private final Map<String, UndoneMove> undone = new TreeMap<>();

    /** The paths that only somebody else changed. Of one that the agent changed too, only the agent's move can be undone. */
    private final Set<String> others = new HashSet<>();

    TurnReverts(List<TurnMove> moves) {
        moves.stream().filter(each -> each.author().isAgent()).forEach(each -> effect.put(each.path(), each.move()));
        for (TurnMove each : moves) {
            if (effect.putIfAbsent(each.path(), each.move()) == null) {
                others.add(each.path());
            }
        }
        turn = List.copyOf(effect.values());
    }

    boolean isOthers(String path) {
        return others.contains(path);
    }

    void undid(int order, VersionMove move) {
        // An undo that finishes an interrupted one must not hide what was there before both.
        UndoneMove earlier = undone.get(move.path());
        VersionMove whole = earlier == null ? move : new VersionMove(move.path(), earlier.move.from(), move.to());
        undone.put(move.path(), new UndoneMove(order, whole));
    }

    void redid(VersionMove move) {
        UndoneMove earlier = undone.remove(move.path());
        if (earlier == null ? move.from().hasContent() : !move.from().equals(earlier.move.to())) {
            effect.put(move.path(), move);
        }
        if (earlier != null && move.to().isAbsent() && !earlier.move.from().isAbsent()) {
            // Cut short in the middle of swapping a file and a folder.
            VersionMove halfway = new VersionMove(move.path(), earlier.move.from(), move.to());
            undone.put(move.path(), new UndoneMove(earlier.order, halfway));
        }
    }

    /** Of some of the turn's moves only these are left, since lines have been taken back or put back. */
    void keepOnly(List<VersionMove> moves, List<VersionMove> left) {
        for (VersionMove move : moves) {
            effect.put(move.path(), new VersionMove(move.path(), move.from(), move.from()));
        }
        left.forEach(move -> effect.put(move.path(), move));
    }

    /** Whether all of a path's change has been taken back line by line. */
    boolean isEmptied(String path) {
        VersionMove move = effect.get(path);
        return move != null && move.from().equals(move.to());
    }

    List<UndoneMove> undone() {
        return List.copyOf(undone.values());
    }

    /** The moves that would take back what is left of the turn. */
    List<VersionMove> toUndo() {
        List<VersionMove> moves = new ArrayList<>();
        for (VersionMove move : effect.values()) {
            UndoneMove halfway = undone.get(move.path());
            if (isEmptied(move.path())) {
                continue;
            }
            if (halfway == null || !move.hasContent()) {
                moves.add(move.reversed());
            } else if (!isReverted(move.path())) {
                moves.add(new VersionMove(move.path(), halfway.move.to(), move.from()));
            }
        }
        return moves;
    }

    /** The turn's files that an undo has taken back. */
    Set<String> reverted() {
        Set<String> reverted = new HashSet<>();
        VersionMove.files(turn).stream()
                .filter(path -> isReverted(path) || isEmptied(path))
                .forEach(reverted::add);
        return reverted;
    }

    private boolean isReverted(String path) {
        UndoneMove undo = undone.get(path);
        VersionMove move = effect.get(path);
        // Other content than the turn began with is that of a merge.
        return move != null
                && undo != null
                && (undo.move.to().hasContent() || !move.from().hasContent());
    }
}
