package dev.reins.store.history;

import java.util.List;

/**
 * What the saved sessions take, counted as the storage limit counts it.
 *
 * @param journals the part of the {@code bytes} that is conversations. Most of the rest is snapshots
 */
public record StorageUse(int sessions, int pinned, long bytes, long journals) {
    public static StorageUse of(History history) {
        List<SavedSession> all = history.list();
        DiskUse use = new DiskUse();
        return new StorageUse(
                all.size(),
                (int) all.stream().filter(SavedSession::pinned).count(),
                all.stream()
                        .mapToLong(session -> use.add(history.folder(session.id())))
                        .sum(),
                all.stream().mapToLong(SavedSession::bytes).sum());
    }
}
