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
     * @param earliest no member is older, which spares reading the environment of processes that were there before
     * @param starts the start time of each member, by its pid
     */
    record MemberSnapshot(
            String marker, long leader, boolean leaderAlive, long earliest, Map<Long, Long> starts, Set<Long> groups) {
        /** One word that a shell leaves as it is. */
        String encode() {
            StringJoiner word = new StringJoiner(",");
            word.add(marker + "," + leader + "," + leaderAlive + "," + earliest);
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
            long leader = Long.parseLong(parts[1]);
            long earliest = Long.parseLong(parts[3]);
            return new MemberSnapshot(parts[0], leader, Boolean.parseBoolean(parts[2]), earliest, starts, groups);
        }
    }

    final ProcessTable table;

    /** A scan makes new collections, so those of a snapshot never change. */
    private MemberSnapshot last;

    private long lastScan;

    /** Takes a leader that has only just been started. */
    TreeMembers(ProcessTable table, long leader, String marker) {
        this.table = table;
        ProcessRow row = table.row(leader);
        ProcessRow first = row != null ? row : table.row(ProcessHandle.current().pid());
        Map<Long, Long> starts = new LinkedHashMap<>();
        if (row != null) {
            starts.put(leader, row.start());
        }
        last = new MemberSnapshot(marker, leader, true, first == null ? 0 : first.start(), starts, Set.of());
    }

    /** Goes on from a scan of unknown age, whose groups are therefore not trusted. */
    TreeMembers(ProcessTable table, MemberSnapshot snapshot) {
        this.table = table;
        last = snapshot;
        lastScan = System.nanoTime() - TRUSTED_NANOS;
    }

    MemberSnapshot snapshot() {
        return last;
    }

    /** The living members, the longest known first. The first scan after the leader's exit must come promptly. */
    List<ProcessRow> scan(long nanoTime) {
        Map<Long, ProcessRow> living = new LinkedHashMap<>();
        for (ProcessRow row : table.since(last.leader)) {
            if (row.start() >= last.earliest) {
                living.put(row.pid(), row);
            }
        }
        Map<Long, ProcessRow> found = new LinkedHashMap<>();
        for (Map.Entry<Long, Long> old : last.starts.entrySet()) {
            ProcessRow row = living.get(old.getKey());
            if (row != null && row.start() == old.getValue()) {
                found.put(row.pid(), row);
            }
        }
        Set<Long> trusted = trustedGroups(living, found, nanoTime - lastScan < TRUSTED_NANOS);
        boolean leaderAlive = found.containsKey(last.leader);
        addRelatives(living, found, trusted);
        for (ProcessRow row : living.values()) {
            if (!found.containsKey(row.pid()) && table.hasVariable(row, last.marker)) {
                found.put(row.pid(), row);
            }
        }
        addRelatives(living, found, trusted);

        Map<Long, Long> starts = new LinkedHashMap<>();
        Set<Long> groups = new HashSet<>();
        for (ProcessRow row : found.values()) {
            starts.put(row.pid(), row.start());
            if (trusted.contains(row.group()) || found.containsKey(row.group())) {
                groups.add(row.group());
            }
        }
        last = new MemberSnapshot(last.marker, last.leader, leaderAlive, last.earliest, starts, groups);
        lastScan = nanoTime;
        return new ArrayList<>(found.values());
    }

    private Set<Long> trustedGroups(Map<Long, ProcessRow> living, Map<Long, ProcessRow> found, boolean vouched) {
        Set<Long> trusted = new HashSet<>(vouched ? last.groups : Set.of());
        if (last.leaderAlive) {
            trusted.add(last.leader);
        }
        for (ProcessRow row : found.values()) {
            if (last.groups.contains(row.group())) {
                trusted.add(row.group());
            }
        }
        for (Long pid : living.keySet()) {
            if (!found.containsKey(pid)) {
                // A group's number that is now a stranger's pid has been recycled.
                trusted.remove(pid);
            }
        }
        return trusted;
    }

    private static void addRelatives(Map<Long, ProcessRow> living, Map<Long, ProcessRow> found, Set<Long> trusted) {
        for (int before = -1; before != found.size(); ) {
            before = found.size();
            for (ProcessRow row : living.values()) {
                boolean inGroup = found.containsKey(row.group()) || trusted.contains(row.group());
                if (inGroup || found.containsKey(row.parent())) {
                    found.putIfAbsent(row.pid(), row);
                }
            }
        }
    }
}
