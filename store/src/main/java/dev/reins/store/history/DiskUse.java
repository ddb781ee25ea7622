package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Counts the bytes that sessions take on disk. Their snapshots share files through hard links, and such a file counts once. */
final class DiskUse {
    /** The sizes of one session's files. */
    record SessionFiles(long conversation, Map<Object, Long> snapshots) {
        static SessionFiles of(SessionFolder session) {
            Map<Object, Long> snapshots = new HashMap<>();
            long[] rest = {0};
            PrivateFiles.forEachFile(session.path(), (file, stat) -> {
                if (file.startsWith(session.snapshots())) {
                    snapshots.put(requireNonNullElse(stat.fileKey(), file), stat.size());
                } else {
                    rest[0] += stat.size();
                }
            });
            return new SessionFiles(rest[0], snapshots);
        }
    }

    private final Set<Object> counted = new HashSet<>();

    /** The bytes of a session's snapshots that have not been counted. */
    long uncounted(SessionFiles session) {
        return session.snapshots.entrySet().stream()
                .filter(file -> !counted.contains(file.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** Counts a session's snapshots, and gives the bytes that this adds. */
    long addSnapshots(SessionFiles session) {
        long added = uncounted(session);
        counted.addAll(session.snapshots.keySet());
        return added;
    }

    /** The bytes of these sessions together. */
    static long of(Collection<SessionFiles> sessions) {
        DiskUse use = new DiskUse();
        return sessions.stream()
                .mapToLong(each -> each.conversation + use.addSnapshots(each))
                .sum();
    }
}
