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
        DiskUse use = new DiskUse();
        int pinned = (int) all.stream().filter(SavedSession::pinned).count();
        long bytes = all.stream()
                .mapToLong(each -> use.add(history.folder(each.id())))
                .sum();
        long journals = all.stream().mapToLong(SavedSession::bytes).sum();
        return new StorageUse(all.size(), pinned, bytes, journals);
    }
}
