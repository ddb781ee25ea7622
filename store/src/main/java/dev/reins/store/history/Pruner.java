package dev.reins.store.history;

import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.settings.StorageLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Deletes sessions past their age, then the oldest until the rest fit. A pinned or open one always stays. */
record Pruner(History history, ProcessEnvironment environment, boolean dryRun) {

    PruneResult prune(StorageLimits limits) {
        Long maxBytes = limits.maxBytes();
        Duration retention = limits.retention();
        boolean unlimited = maxBytes == null && retention == null;
        List<SavedSession> oldestFirst = unlimited ? List.of() : history.list().reversed();
        DiskUse use = new DiskUse();
        long excess = maxBytes == null ? Long.MIN_VALUE / 2 : -maxBytes;
        for (SavedSession session : maxBytes == null ? List.<SavedSession>of() : oldestFirst) {
            excess += use.add(history.folder(session.id()));
        }
        Instant now = environment.clock().instant();
        List<SavedSession> deleted = new ArrayList<>();
        long freed = 0;
        for (SavedSession session : oldestFirst) {
            boolean expired = retention != null
                    && Duration.between(session.updatedAt(), now).compareTo(retention) > 0;
            if (!session.pinned() && (expired || excess > freed)) {
                use.add(history.folder(session.id()));
                if (delete(session)) {
                    deleted.add(session);
                    freed += use.remove(history.folder(session.id()));
                }
            }
        }
        return new PruneResult(deleted, freed, Math.max(0, excess - freed));
    }

    /** The session is looked at again under its lock, since it may have been pinned or used since it was listed. */
    private boolean delete(SavedSession listed) {
        SessionFolder folder = history.folder(listed.id());
        try (Closeable lock = folder.tryLock()) {
            SavedSession now = lock == null ? null : folder.describe();
            if (lock == null || (now != null && (now.pinned() || now.bytes() != listed.bytes()))) {
                return false;
            }
            if (!dryRun) {
                folder.delete();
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
