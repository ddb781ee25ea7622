package dev.reins.changes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up the agent's changes of all turns, with their undos and redos, and leaves out what anyone else did in between. */
final class NetAgentChanges {
    /** For each path, all its moves in order. Where one does not start at the end of the last, somebody else has edited the file. */
    private final Map<String, List<VersionMove>> chains = new TreeMap<>();

    private final Set<String> withheld = new HashSet<>();
    private final Set<String> inferred = new HashSet<>();
    private final Map<String, Integer> movesUntilLastTurn = new HashMap<>();

    void addTurn(TurnOutcome outcome) {
        for (TurnMove each : outcome.agents()) {
            if (each.move().hasContent()) {
                chains.putIfAbsent(each.path(), new ArrayList<>());
            }
            if (each.withheld()) {
                withheld.add(each.path());
            }
            if (each.author() == ChangeAuthor.INFERRED) {
                inferred.add(each.path());
            }
            List<VersionMove> chain = chains.get(each.path());
            if (chain != null) {
                chain.add(each.move());
                movesUntilLastTurn.put(each.path(), chain.size());
            }
        }
    }

    /** Adds an undo or a redo, or drops the one that it cancels. A path that no turn has changed stays out. */
    void addMove(VersionMove move) {
        List<VersionMove> chain = chains.get(move.path());
        if (chain == null) {
            return;
        } else if (chain.size() > movesUntilLastTurn.getOrDefault(move.path(), 0)
                && chain.getLast().equals(move.reversed())) {
            chain.removeLast();
        } else {
            chain.add(move);
        }
    }

    /** Each path's moves, of turns, undos and redos alike. */
    Map<String, List<VersionMove>> history() {
        return chains;
    }

    boolean isWithheld(String path) {
        return withheld.contains(path);
    }

    ChangeAuthor authorOf(String path) {
        return inferred.contains(path) ? ChangeAuthor.INFERRED : ChangeAuthor.AGENT;
    }

    NetAgentChanges copy() {
        NetAgentChanges copy = new NetAgentChanges();
        chains.forEach((path, chain) -> copy.chains.put(path, List.copyOf(chain)));
        copy.withheld.addAll(withheld);
        copy.inferred.addAll(inferred);
        return copy;
    }

    /** Each file from before the agent's first change to what the agent's changes alone would have made of it. */
    List<TurnMove> compose(LooseBlobs loose) throws IOException {
        List<TurnMove> moves = new ArrayList<>();
        for (List<VersionMove> chain : chains.values()) {
            VersionMove whole = compose(chain, loose, move -> {});
            if (whole != null) {
                moves.add(new TurnMove(whole, authorOf(whole.path()), isWithheld(whole.path()), false));
            }
        }
        return moves;
    }

    /**
     * The same for some moves of one path; null if they cancel out.
     *
     * @param builtOnOthers hears of each move that changed lines of somebody else's, which the result therefore holds too
     */
    static @Nullable VersionMove compose(
            List<VersionMove> history, LooseBlobs loose, Consumer<VersionMove> builtOnOthers) throws IOException {
        List<VersionMove> runs = new ArrayList<>();
        for (VersionMove move : history) {
            boolean continues = !runs.isEmpty() && runs.getLast().to().equals(move.from());
            FileVersion from = continues ? runs.removeLast().from() : move.from();
            if (!from.equals(move.to())) {
                runs.add(new VersionMove(move.path(), from, move.to()));
            }
        }
        if (runs.isEmpty()) {
            return null;
        }
        VersionMove first = runs.getFirst();
        FileVersion result = first.to();
        for (VersionMove later : runs.subList(1, runs.size())) {
            FileVersion merged = result.equals(later.from()) || !later.to().hasContent()
                    ? later.to()
                    : loose.merge(later.from(), result, later.to(), false);
            if (merged == null) {
                builtOnOthers.accept(later);
                merged = loose.merge(later.from(), result, later.to(), true);
            }
            result = merged != null ? merged : later.to();
        }
        return result.equals(first.from()) ? null : new VersionMove(first.path(), first.from(), result);
    }
}
