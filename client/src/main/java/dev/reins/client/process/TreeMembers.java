package dev.reins.client.process;

import dev.reins.client.process.ProcessTable.ProcessRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Decides which processes stem from one leader. Its tree's lock guards it.
 *
 * <p>A process is a member if it was one at the last scan, is a member's child, is in a group that a member founded,
 * or carries the tree's marker. Pids are recycled, so a member is known by its pid and start time together. A group's
 * number is recycled once the group is empty, so it counts only while a known member shows that it never was.
 */
final class TreeMembers {
    /** How long a scan's groups are trusted, for members that hand over to their children while being stopped. */
    private static final long TRUSTED_NANOS = 1_000_000_000L;

    /**
     * What was known at one scan, from which another process can go on.
     *
     * @param starts the start time of each member, by its pid
     */
    record MemberSnapshot(
            String marker, long leader, boolean leaderAlive, long earliest, Map<Long, Long> starts, Set<Long> groups) {
        /** One word that a shell leaves as it is. */
        String encode() {
            StringJoiner word = new StringJoiner(",");
            word.add(marker)
                    .add(Long.toString(leader))
                    .add(Boolean.toString(leaderAlive))
                    .add(Long.toString(earliest));
            for (Map.Entry<Long, Long> member : starts.entrySet()) {
                word.add(member.getKey() + ":" + member.getValue());
            }
            for (Long group : groups) {
                word.add(group.toString());
            }
            return word.toString();
        }

        static MemberSnapshot decode(String word) {
            String[] parts = word.split(",", -1);
            Map<Long, Long> starts = new LinkedHashMap<>();
            Set<Long> groups = new HashSet<>();
            for (int i = 4; i < parts.length; i++) {
                String[] numbers = parts[i].split(":", -1);
                if (numbers.length == 2) {
                    starts.put(Long.valueOf(numbers[0]), Long.valueOf(numbers[1]));
                } else {
                    groups.add(Long.valueOf(numbers[0]));
                }
            }
            return new MemberSnapshot(
                    parts[0],
                    Long.parseLong(parts[1]),
                    Boolean.parseBoolean(parts[2]),
                    Long.parseLong(parts[3]),
                    starts,
                    groups);
        }
    }

    private final ProcessTable table;
    private final long leader;
    private final String marker;

    /** No member is older, which spares reading the environment of processes that were there before. */
    private final long earliest;

    /** The start time of each member at the last scan, by its pid. */
    private Map<Long, Long> known = new LinkedHashMap<>();

    private Set<Long> groups = new HashSet<>();
    private boolean leaderWasAlive = true;
    private long lastScan;

    /** Takes a leader that has only just been started. */
    TreeMembers(ProcessTable table, long leader, String marker) {
        this.table = table;
        this.leader = leader;
        this.marker = marker;
        ProcessRow first = table.row(leader);
        if (first != null) {
            known.put(leader, first.start());
        } else {
            first = table.row(ProcessHandle.current().pid());
        }
        earliest = first == null ? 0 : first.start();
    }

    /** Goes on from a scan of unknown age, whose groups are therefore not trusted. */
    TreeMembers(ProcessTable table, MemberSnapshot snapshot) {
        this.table = table;
        this.leader = snapshot.leader();
        this.marker = snapshot.marker();
        this.earliest = snapshot.earliest();
        this.known = snapshot.starts();
        this.groups = snapshot.groups();
        this.leaderWasAlive = snapshot.leaderAlive();
        this.lastScan = System.nanoTime() - TRUSTED_NANOS;
    }

    /** A scan makes new collections, so these never change. */
    MemberSnapshot snapshot() {
        return new MemberSnapshot(marker, leader, leaderWasAlive, earliest, known, groups);
    }

    /** The living members, the longest known first. The first scan after the leader's exit must come promptly. */
    List<ProcessRow> scan(long nanoTime) {
        Map<Long, ProcessRow> living = new LinkedHashMap<>();
        for (ProcessRow row : table.since(leader)) {
            if (row.start() >= earliest) {
                living.put(row.pid(), row);
            }
        }
        Map<Long, ProcessRow> found = new LinkedHashMap<>();
        for (Map.Entry<Long, Long> old : known.entrySet()) {
            ProcessRow row = living.get(old.getKey());
            if (row != null && row.start() == old.getValue()) {
                found.put(row.pid(), row);
            }
        }
        Set<Long> trusted = trustedGroups(living, found, nanoTime - lastScan < TRUSTED_NANOS);
        leaderWasAlive = found.containsKey(leader);
        addRelatives(living, found, trusted);
        for (ProcessRow row : living.values()) {
            if (!found.containsKey(row.pid()) && table.hasVariable(row, marker)) {
                found.put(row.pid(), row);
            }
        }
        addRelatives(living, found, trusted);

        known = new LinkedHashMap<>();
        groups = new HashSet<>();
        for (ProcessRow row : found.values()) {
            known.put(row.pid(), row.start());
            if (trusted.contains(row.group()) || found.containsKey(row.group())) {
                groups.add(row.group());
            }
        }
        lastScan = nanoTime;
        return new ArrayList<>(found.values());
    }

    private Set<Long> trustedGroups(Map<Long, ProcessRow> living, Map<Long, ProcessRow> found, boolean vouched) {
        List<Long> candidates = new ArrayList<>();
        if (leaderWasAlive) {
            candidates.add(leader);
        }
        if (vouched) {
            candidates.addAll(groups);
        }
        for (ProcessRow row : found.values()) {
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

    private static void addRelatives(Map<Long, ProcessRow> living, Map<Long, ProcessRow> found, Set<Long> trusted) {
        for (int before = -1; before != found.size(); ) {
            before = found.size();
            for (ProcessRow row : living.values()) {
                if (found.containsKey(row.parent())
                        || found.containsKey(row.group())
                        || trusted.contains(row.group())) {
                    found.putIfAbsent(row.pid(), row);
                }
            }
        }
    }
}
