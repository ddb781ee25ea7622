package dev.reins.client.process;

import dev.reins.client.process.ProcessTable.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which processes stem from one leader. Its tree's lock guards it.
 *
 * <p>A process is a member if it was one at the last look, is a member's child, is in a group that a member founded,
 * or carries the tree's marker. Pids are recycled, so a member is known by its pid and start time together. A group's
 * number is recycled once the group is empty, so it counts only while a known member shows that it never was.
 */
final class Members {
    /** How long a look vouches for a group, for members that hand over to their children while being stopped. */
    private static final long VOUCHED_NANOS = 1_000_000_000L;

    private final ProcessTable table;
    private final long leader;
    private final String marker;

    /** No member is older, which spares reading the environment of processes that were there before. */
    private final long earliest;

    private Map<Long, Row> known = new LinkedHashMap<>();
    private Set<Long> groups = new HashSet<>();
    private boolean leaderWasAlive = true;
    private long lastLook;

    /** Takes a leader that has only just been started. */
    Members(ProcessTable table, long leader, String marker) {
        this.table = table;
        this.leader = leader;
        this.marker = marker;
        Row first = table.row(leader);
        if (first != null) {
            known.put(leader, first);
        } else {
            first = table.row(ProcessHandle.current().pid());
        }
        earliest = first == null ? 0 : first.start();
    }

    /** The living members, the longest known first. The first look after the leader's exit must come promptly. */
    List<Row> look(long nanoTime) {
        Map<Long, Row> living = new LinkedHashMap<>();
        for (Row row : table.since(leader)) {
            if (row.start() >= earliest) {
                living.put(row.pid(), row);
            }
        }
        Map<Long, Row> found = new LinkedHashMap<>();
        for (Row old : known.values()) {
            Row row = living.get(old.pid());
            if (row != null && row.start() == old.start()) {
                found.put(row.pid(), row);
            }
        }
        Set<Long> trusted = trustedGroups(living, found, nanoTime - lastLook < VOUCHED_NANOS);
        leaderWasAlive = found.containsKey(leader);
        addRelatives(living, found, trusted);
        for (Row row : living.values()) {
            if (!found.containsKey(row.pid()) && table.carries(row, marker)) {
                found.put(row.pid(), row);
            }
        }
        addRelatives(living, found, trusted);

        groups = new HashSet<>();
        for (Row row : found.values()) {
            if (trusted.contains(row.group()) || found.containsKey(row.group())) {
                groups.add(row.group());
            }
        }
        known = found;
        lastLook = nanoTime;
        return new ArrayList<>(found.values());
    }

    private Set<Long> trustedGroups(Map<Long, Row> living, Map<Long, Row> found, boolean vouched) {
        List<Long> candidates = new ArrayList<>();
        if (leaderWasAlive) {
            candidates.add(leader);
        }
        if (vouched) {
            candidates.addAll(groups);
        }
        for (Row row : found.values()) {
            if (groups.contains(row.group())) {
                candidates.add(row.group());
            }
        }
        Set<Long> trusted = new HashSet<>();
        for (Long group : candidates) {
            boolean recycled = living.containsKey(group) && !found.containsKey(group);
            if (!recycled) {
                trusted.add(group);
            }
        }
        return trusted;
    }

    private static void addRelatives(Map<Long, Row> living, Map<Long, Row> found, Set<Long> trusted) {
        for (int before = -1; before != found.size(); ) {
            before = found.size();
            for (Row row : living.values()) {
                if (found.containsKey(row.parent())
                        || found.containsKey(row.group())
                        || trusted.contains(row.group())) {
                    found.putIfAbsent(row.pid(), row);
                }
            }
        }
    }
}
