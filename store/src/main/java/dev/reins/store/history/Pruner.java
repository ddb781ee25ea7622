package dev.reins.store.history;

import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import dev.reins.store.history.DiskUse.SessionFiles;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.settings.StorageLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Deletes the sessions that are past their age, and then frees space. Snapshots go first, and a conversation only if the
 * conversations alone are over the limit. A pinned or open session always stays whole.
 */
final class Pruner {
    /** Where the limit cannot be reached, snapshots stay that would close less of the gap than one part in this many. */
    private static final int NEGLIGIBLE = 100;

    private final History history;
    private final ProcessEnvironment environment;
    private final boolean dryRun;
    /** The sessions that are left, the oldest first. */
    private final Map<SavedSession, SessionFiles> kept = new LinkedHashMap<>();

    private final List<SavedSession> deleted = new ArrayList<>();
    private final List<SavedSession> withoutSnapshots = new ArrayList<>();

    Pruner(History history, ProcessEnvironment environment, boolean dryRun) {
        this.history = history;
        this.environment = environment;
        this.dryRun = dryRun;
    }

    PruneResult prune(StorageLimits limits) {
        Long maxBytes = limits.maxBytes();
        Instant oldest = limits.retention() == null
                ? Instant.MIN
                : environment.clock().instant().minus(limits.retention());
        List<SavedSession> all = maxBytes == null && limits.retention() == null ? List.of() : history.list();
        if (maxBytes != null
                || all.stream().anyMatch(session -> session.updatedAt().isBefore(oldest))) {
            all.reversed().forEach(session -> kept.put(session, SessionFiles.of(history.folder(session.id()))));
        }
        long before = DiskUse.of(kept.values());
        List.copyOf(kept.keySet()).stream()
                .filter(session -> session.updatedAt().isBefore(oldest))
                .forEach(this::delete);
        if (maxBytes != null && DiskUse.of(kept.values()) > maxBytes) {
            dropSnapshots(maxBytes - deleteConversations(maxBytes));
        }
        long after = DiskUse.of(kept.values());
        return new PruneResult(
                deleted, withoutSnapshots, before - after, maxBytes == null ? 0 : Math.max(0, after - maxBytes));
    }

    /** Gives the bytes of the conversations that stay. */
    private long deleteConversations(long maxBytes) {
        long bytes =
                kept.values().stream().mapToLong(SessionFiles::conversation).sum();
        for (Map.Entry<SavedSession, SessionFiles> session : new LinkedHashMap<>(kept).entrySet()) {
            if (bytes > maxBytes && delete(session.getKey())) {
                bytes -= session.getValue().conversation();
            }
        }
        return bytes;
    }

    /** Keeps the latest snapshots that fit. So small old ones outlast a large new one, and shared content costs its holders once. */
    private void dropSnapshots(long room) {
        DiskUse use = new DiskUse();
        List<SavedSession> droppable = new ArrayList<>();
        long left = room;
        for (Map.Entry<SavedSession, SessionFiles> session : kept.entrySet()) {
            if (session.getKey().pinned() || history.isOpen(session.getKey().id())) {
                left -= use.addSnapshots(session.getValue());
            } else if (!session.getValue().snapshots().isEmpty()) {
                droppable.add(session.getKey());
            }
        }
        left = left < 0 ? -left / NEGLIGIBLE : left;
        for (SavedSession session : droppable.reversed()) {
            SessionFiles files = requireNonNull(kept.get(session));
            if (use.uncounted(files) <= left || !remove(session, SessionFolder::deleteSnapshots)) {
                left -= use.addSnapshots(files);
            } else {
                kept.put(session, new SessionFiles(files.conversation(), Map.of()));
                withoutSnapshots.add(session);
            }
        }
    }

    private boolean delete(SavedSession session) {
        boolean gone = !session.pinned() && remove(session, SessionFolder::delete);
        if (gone) {
            kept.remove(session);
            deleted.add(session);
        }
        return gone;
    }

    private interface Removal {
        void from(SessionFolder folder) throws IOException;
    }

    /** The session is looked at again under its lock, since it may have been pinned or used since it was listed. */
    private boolean remove(SavedSession listed, Removal removal) {
        SessionFolder folder = history.folder(listed.id());
        try (Closeable lock = folder.tryLock()) {
            SavedSession now = lock == null ? null : folder.describe();
            if (lock == null || (now != null && (now.pinned() || now.bytes() != listed.bytes()))) {
                return false;
            }
            if (!dryRun) {
                removal.from(folder);
            }
            return true;
        } catch (NoSuchFileException deletedByAnother) {
            return true;
        } catch (IOException e) {
            environment.warn("The session " + listed.shortId() + " cannot be deleted: " + PrivateFiles.cause(e) + ".");
            return false;
        }
    }
}
