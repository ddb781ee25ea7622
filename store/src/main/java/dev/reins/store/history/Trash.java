package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.PackPool;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import java.io.File;
import java.io.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Holds deleted sessions for a few minutes, in which they can be put back. No list or search sees them. Any thread may use
 * it.
 */
public final class Trash {
    public static final Duration RETENTION = Duration.ofMinutes(10);

    private final File sessions;

    /** Inside the sessions' folder, so that a move is one rename. It has no journal, and so is no session. */
    private final File folder;

    private final Path sharedSnapshots;
    private final Clock clock;
    private final Set<String> own = new HashSet<>();

    Trash(File sessions, Path sharedSnapshots, Clock clock) {
        this.sharedSnapshots = sharedSnapshots;
        this.sessions = sessions;
        this.folder = new File(sessions, ".deleted");
        this.clock = clock;
    }

    /**
     * Takes a session out of the history.
     *
     * @throws AcpException if it is open
     */
    public synchronized void add(SavedSession session) {
        SessionFolder from = new SessionFolder(sessions, session.id());
        History.attempt("deleted", session.id(), () -> {
            try (var _ = from.lock()) {
                PrivateFiles.createFolders(folder.toPath());
                Files.setLastModifiedTime(from.path(), FileTime.from(clock.instant()));
                move(from, new SessionFolder(folder, session.id()));
                return own.add(session.id());
            }
        });
    }

    /**
     * Puts a session back in the history.
     *
     * @throws UsageException unless this process has deleted it, and it has not been erased since
     */
    public synchronized void restore(String id) {
        SessionFolder from = new SessionFolder(folder, id);
        SessionFolder to = new SessionFolder(sessions, id);
        if (!own.contains(id) || !from.exists() || to.exists()) {
            throw new UsageException("That session can no longer be brought back.");
        }
        History.attempt("brought back", id, () -> {
            move(from, to);
            return own.remove(id);
        });
    }

    /** A Reins that was describing the session as it moved may have made its folder again. */
    private static void move(SessionFolder from, SessionFolder to) throws IOException {
        if (Files.exists(to.path())) {
            to.delete();
        }
        PrivateFiles.rename(from.path(), to.path());
    }

    /** Erases the sessions whose time is up, also those that a killed Reins has left. */
    public synchronized void eraseExpired() {
        eraseIf(each -> clock.millis() - each.lastModified() >= RETENTION.toMillis());
    }

    /** Erases every session in it, whichever process deleted it and however recently. */
    public synchronized void eraseAll() {
        eraseIf(_ -> true);
    }

    /** Erases the sessions that this process has deleted, which no other can put back. */
    public synchronized void eraseOwn() {
        Set.copyOf(own).forEach(this::erase);
    }

    private void eraseIf(FileFilter due) {
        for (File each : requireNonNullElse(folder.listFiles(due), new File[0])) {
            erase(each.getName());
        }
    }

    private void erase(String id) {
        own.remove(id);
        try {
            new SessionFolder(folder, id).delete();
            PackPool.removeUnused(sharedSnapshots);
        } catch (IOException ignored) {
            // Another Reins has erased it, or the next try will.
        }
    }
}
