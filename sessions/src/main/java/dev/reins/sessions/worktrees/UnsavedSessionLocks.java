package dev.reins.sessions.worktrees;

import dev.reins.changes.Worktree;
import dev.reins.client.Tap;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Shows other processes that a session with no journal is open in a worktree, and whether it has a turn. It holds a lock in the
 * worktree's state folder for each, which ends with its process at the latest.
 */
public final class UnsavedSessionLocks implements Tap, AutoCloseable {
    static final String OPEN = "open-";
    static final String IN_TURN = "turn-";

    private final Path folder;
    private final String name = UUID.randomUUID().toString();
    private @Nullable LockFile open;
    private @Nullable LockFile inTurn;

    public UnsavedSessionLocks(Worktree worktree) {
        folder = worktree.stateFolder();
        open = lock(OPEN);
    }

    /** Whether another process holds a lock of this kind. */
    static boolean isHeldElsewhere(Worktree worktree, String kind) {
        try {
            Path folder = worktree.stateFolder();
            for (Path file : Files.isDirectory(folder) ? PrivateFiles.list(folder) : List.<Path>of()) {
                if (String.valueOf(file.getFileName()).startsWith(kind) && !LockFile.isHeldHere(file)) {
                    try (LockFile free = LockFile.tryAcquire(file)) {
                        if (free == null) {
                            return true;
                        }
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void turnBegan(int turn) {
        if (open != null && inTurn == null) {
            inTurn = lock(IN_TURN);
        }
    }

    @Override
    public void record(Traffic traffic) {}

    @Override
    public synchronized void turnEnded(StopReason reason) {
        release(inTurn, IN_TURN);
        inTurn = null;
    }

    @Override
    public synchronized void close() {
        turnEnded(StopReason.CANCELLED);
        release(open, OPEN);
        open = null;
    }

    /** Another process holds it only for the moment of its check. */
    private LockFile lock(String kind) {
        try {
            return LockFile.acquire(PrivateFiles.createFolders(folder).resolve(kind + name));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void release(@Nullable LockFile lock, String kind) {
        try (lock) {
            Files.deleteIfExists(folder.resolve(kind + name));
        } catch (IOException e) {
            // A file that nobody has locked means nothing, and goes with the worktree.
        }
    }

    private static AcpException failure(IOException e) {
        return new AcpException("The worktree's locks cannot be used: " + PrivateFiles.cause(e) + ".", e);
    }
}
