package dev.reins.store.history;

import java.util.List;

/**
 * The disk space of all saved sessions, counted as the storage limit counts it.
 *
 * @param journals the part of the {@code bytes} that is conversations. Most of the rest is snapshots
 */
public record StorageUse(int sessions, int pinned, long bytes, long journals) {
    public static StorageUse of(History history) {
        List<SavedSession> all = history.list();
        int pinned = (int) all.stream().filter(SavedSession::pinned).count();
        long bytes = DiskUse.of(all.stream()
                .map(each -> DiskUse.SessionFiles.of(history.folder(each.id())))
                .toList());
        long journals = all.stream().mapToLong(SavedSession::bytes).sum();
        return new StorageUse(all.size(), pinned, bytes, journals);
    }
}
