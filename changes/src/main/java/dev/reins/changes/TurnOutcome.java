package dev.reins.changes;

import java.util.List;
import java.util.Set;

/**
 * What a turn did to the disk.
 *
 * @param doubted the agent's files that may hold somebody else's edit too, which could not be told apart
 * @param interrupted whether its end was not seen
 * @param shared whether another session worked in an overlapping folder meanwhile
 * @param workspaceGone whether the workspace itself was deleted or moved away
 */
record TurnOutcome(
        List<TurnMove> moves,
        List<UncoveredPath> uncovered,
        Set<String> doubted,
        boolean interrupted,
        boolean shared,
        boolean workspaceGone) {

    /** For a turn whose start is lost. */
    static TurnOutcome unknown() {
        List<UncoveredPath> all = List.of(new UncoveredPath(".", UncoveredPath.Reason.UNREADABLE));
        return new TurnOutcome(List.of(), all, Set.of(), true, false, false);
    }

    List<TurnMove> agents() {
        return moves.stream().filter(each -> each.author().isAgent()).toList();
    }

    List<TurnMove> others() {
        return moves.stream().filter(each -> !each.author().isAgent()).toList();
    }
}
