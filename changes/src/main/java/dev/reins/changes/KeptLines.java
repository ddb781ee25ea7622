package dev.reins.changes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what is left of the agent's change to a text once the user has edited the result. Texts are raw. */
final class KeptLines {
    private KeptLines() {}

    /**
     * The agent's text without what the user has taken back of it by hand. The user's other edits stay out. Null if they have
     * rewritten lines of the agent's, so that neither's work stands alone.
     */
    static @Nullable String of(String before, String agents, String now, TextComparer comparer) throws IOException {
        List<String> old = Hunk.linesOf(before);
        List<String> written = Hunk.linesOf(agents);
        List<Hunk> ofAgent = comparer.hunks(before, agents);
        BitSet added = new BitSet();
        ofAgent.forEach(hunk -> added.set(hunk.newStart(), hunk.newEnd()));
        List<Hunk> takenBack = new ArrayList<>();
        int first = 0;
        for (Hunk edit : comparer.hunks(agents, now)) {
            while (first < ofAgent.size() && ofAgent.get(first).newEnd() < edit.start()) {
                first++;
            }
            List<String> removedThere = ofAgent.subList(first, ofAgent.size()).stream()
                    .takeWhile(hunk -> hunk.newStart() <= edit.end())
                    .flatMap(hunk -> old.subList(hunk.start(), hunk.end()).stream())
                    .toList();
            boolean restores = !edit.lines().isEmpty() && isSubsequence(edit.lines(), removedThere);
            int removedOfAgent = added.get(edit.start(), edit.end()).cardinality();
            if (removedOfAgent == edit.end() - edit.start()
                    && (restores || edit.lines().isEmpty())) {
                takenBack.add(edit);
            } else if (restores || (removedOfAgent > 0 && !onlyAppends(edit, written))) {
                return null;
            }
        }
        return String.join("", Hunk.apply(written, takenBack));
    }

    /** Whoever writes behind a last line that had no line break gives it one. */
    private static boolean onlyAppends(Hunk edit, List<String> base) {
        String last = base.getLast();
        return edit.start() == base.size() - 1
                && !edit.lines().isEmpty()
                && List.of(last + "\n", last + "\r\n").contains(edit.lines().getFirst());
    }

    private static boolean isSubsequence(List<String> some, List<String> all) {
        int found = 0;
        for (String line : all) {
            found += found < some.size() && some.get(found).equals(line) ? 1 : 0;
        }
        return found == some.size();
    }

    /** The lines of which the second text has more than the first. */
    static Set<String> gained(String first, String second) {
        Map<String, Integer> counts = new HashMap<>();
        Hunk.linesOf(second).forEach(line -> counts.merge(line.stripTrailing(), 1, Integer::sum));
        Hunk.linesOf(first).forEach(line -> counts.merge(line.stripTrailing(), -1, Integer::sum));
        counts.values().removeIf(count -> count <= 0);
        return counts.keySet();
    }
}
