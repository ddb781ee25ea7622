package dev.reins.changes;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tracks the changes of which lines have been taken back. Guarded by the {@link StepLog} that owns it. */
final class PartialReverts {
    /**
     * A change as it stands.
     *
     * @param order its latest revert's place among all undos
     * @param earlier how it stood before that revert; null if that was a redo, or the first
     */
    record Standing(
            int order, PartialRevert state, @Nullable Standing earlier) {}

    /** By the change with nothing taken back. */
    private final Map<PartialRevert, Standing> standing = new HashMap<>();

    private Set<PartialRevert> reported = Set.of();

    void clear() {
        standing.clear();
        reported = Set.of();
    }

    /** Takes in a change's next state, and gives the one before. */
    PartialRevert add(PartialRevert next, boolean undo, int order) {
        Standing last = standing.remove(next.withNone());
        Standing earlier = last == null ? null : last.earlier;
        if (!undo && earlier != null && earlier.state.equals(next)) {
            standing.put(next.withNone(), earlier);
        } else if (!next.isNone()) {
            standing.put(
                    next.withNone(),
                    undo || last == null ? new Standing(order, next, last) : new Standing(last.order, next, null));
        }
        return last == null ? next.withNone() : last.state;
    }

    /** The latest first. */
    List<Standing> all() {
        return standing.values().stream()
                .sorted(Comparator.comparingInt(Standing::order).reversed())
                .toList();
    }

    PartialRevert stateOf(PartialRevert change) {
        Standing known = standing.get(change.withNone());
        return known == null ? change.withNone() : known.state;
    }

    void markReported() {
        reported = states();
    }

    /** The files of which lines have been taken back since {@link #markReported}, or with false put back. */
    Set<String> unreported(boolean reverted) {
        Set<PartialRevert> now = states();
        Set<String> paths = new TreeSet<>();
        now.stream().filter(each -> !reported.contains(each)).forEach(each -> paths.add(each.path()));
        if (reverted) {
            return paths;
        }
        return reported.stream()
                .filter(each -> !now.contains(each) && !paths.contains(each.path()))
                .map(PartialRevert::path)
                .collect(Collectors.toSet());
    }

    private Set<PartialRevert> states() {
        return standing.values().stream().map(Standing::state).collect(Collectors.toSet());
    }
}
