package dev.reins.terminal.transcript;

import dev.reins.client.model.Entry;
import dev.reins.terminal.text.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The plans of a session's running turn, and the earlier versions of each plan. */
final class PlanVersions {
    private static final int MAX_VERSIONS = 50;

    /** The latest is last, here and in each list of versions. */
    private final SequencedMap<String, Entry.Plan> underWay = new LinkedHashMap<>();

    private final Map<String, List<Entry.Plan>> versions = new HashMap<>();

    /** Takes in a plan, unless it only repeats its latest version. */
    void put(Entry.Plan plan) {
        if (remember(plan)) {
            underWay.putLast(plan.id(), plan);
        }
    }

    /** Whether that version is a new one. */
    boolean remember(Entry.Plan plan) {
        List<Entry.Plan> known = versions.computeIfAbsent(plan.id(), _ -> new ArrayList<>(1));
        if (!known.isEmpty() && known.getLast().equals(plan)) {
            return false;
        } else if (known.size() == MAX_VERSIONS) {
            known.removeFirst();
        }
        return known.add(plan);
    }

    void remove(String entryId) {
        underWay.remove(entryId);
        versions.remove(entryId);
    }

    List<Line> live(int width, int maxRows) {
        Map.Entry<String, Entry.Plan> latest = underWay.lastEntry();
        return latest == null ? List.of() : PlanLines.live(latest.getValue(), width, maxRows);
    }

    /** Those under way, which then no longer are. */
    List<Entry.Plan> finish() {
        List<Entry.Plan> all = List.copyOf(underWay.values());
        underWay.clear();
        return all;
    }

    /** Its versions in order, ending with this one. */
    List<Entry.Plan> history(Entry.Plan plan) {
        List<Entry.Plan> all = new ArrayList<>(versions.getOrDefault(plan.id(), List.of()));
        if (all.isEmpty() || !all.getLast().equals(plan)) {
            all.add(plan);
        }
        return all;
    }
}
