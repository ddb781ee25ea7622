package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The room that sessions take. Their snapshots share files through hard links, and such a file counts once. */
final class DiskUse {
    private final Map<String, Map<Object, Long>> sessions = new HashMap<>();
    private final Map<Object, Integer> holders = new HashMap<>();

    /** Counts all that is in a session's folder, once, and gives the bytes that this adds. */
    long add(SessionFolder session) {
        if (sessions.containsKey(session.id())) {
            return 0;
        }
        Map<Object, Long> files = files(session.path());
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
        for (Map.Entry<Object, Long> file :
                sessions.getOrDefault(session.id(), Map.of()).entrySet()) {
            freed += holders.merge(file.getKey(), -1, Integer::sum) == 0 ? file.getValue() : 0;
        }
        return freed;
    }

    private static Map<Object, Long> files(Path folder) {
        Map<Object, Long> files = new HashMap<>();
        PrivateFiles.forEachFile(
                folder,
                (file, attributes) -> files.put(requireNonNullElse(attributes.fileKey(), file), attributes.size()));
        return files;
    }
}
