package dev.reins.changes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up the agent's changes of all turns, with their undos and redos, and leaves out what anyone else did in between. */
final class NetAgentChanges {
    /** For each path, its moves in order. Where one does not start at the end of the last, somebody else has edited the file. */
    private final Map<String, List<VersionMove>> chains = new TreeMap<>();

    private final Set<String> withheld = new HashSet<>();
    private final Set<String> inferred = new HashSet<>();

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
            addMove(each.move());
        }
    }

    /** A path that no turn has changed stays out. */
    void addMove(VersionMove move) {
        List<VersionMove> chain = chains.get(move.path());
        if (chain != null) {
            boolean continues = !chain.isEmpty() && chain.getLast().to().equals(move.from());
            FileVersion from = continues ? chain.removeLast().from() : move.from();
            if (!from.equals(move.to())) {
                chain.add(new VersionMove(move.path(), from, move.to()));
            }
        }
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
            if (chain.isEmpty()) {
                continue;
            }
            VersionMove first = chain.getFirst();
            FileVersion result = first.to();
            for (VersionMove later : chain.subList(1, chain.size())) {
                FileVersion merged = loose.merge(later.from(), result, later.to(), true);
                result = merged != null ? merged : later.to();
            }
            if (!result.equals(first.from())) {
                ChangeAuthor author = inferred.contains(first.path()) ? ChangeAuthor.INFERRED : ChangeAuthor.AGENT;
                VersionMove whole = new VersionMove(first.path(), first.from(), result);
                moves.add(new TurnMove(whole, author, withheld.contains(first.path()), false));
            }
        }
        return moves;
    }
}
