package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import java.util.HashMap;
import java.util.Map;

/** Counts the bytes that sessions take on disk. Their snapshots share files through hard links, and such a file counts once. */
final class DiskUse {
    private final Map<String, Map<Object, Long>> sessions = new HashMap<>();
    private final Map<Object, Integer> holders = new HashMap<>();

    /** Counts all that is in a session's folder, once, and gives the bytes that this adds. */
    long add(SessionFolder session) {
        if (sessions.containsKey(session.id())) {
            return 0;
        }
        Map<Object, Long> files = new HashMap<>();
        PrivateFiles.forEachFile(
                session.path(), (file, stat) -> files.put(requireNonNullElse(stat.fileKey(), file), stat.size()));
        sessions.put(session.id(), files);
        long added = 0;
        for (Map.Entry<Object, Long> file : files.entrySet()) {
            added += holders.merge(file.getKey(), 1, Integer::sum) == 1 ? file.getValue() : 0;
        }
        return added;
    }

    /** Gives the bytes that no other counted session holds on to. */
    long remove(SessionFolder session) {
        long freed = 0;
        Map<Object, Long> files = sessions.getOrDefault(session.id(), Map.of());
        for (Map.Entry<Object, Long> file : files.entrySet()) {
            freed += holders.merge(file.getKey(), -1, Integer::sum) == 0 ? file.getValue() : 0;
        }
        return freed;
    }
}
