package dev.reins.sessions.files;

import dev.reins.client.system.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a workspace's files by a few typed letters. Any thread may call it, and no call waits for the disk. */
public final class FileIndex {
    private final Supplier<? extends Collection<String>> listing;
    private final Set<Runnable> waiting = new LinkedHashSet<>();
    private boolean working;
    private boolean searched;
    private volatile @Nullable FuzzyPaths names;

    public FileIndex(Path workspace) {
        this(() -> WorkspaceFiles.of(workspace, Duration.ofSeconds(8)));
    }

    FileIndex(Supplier<? extends Collection<String>> listing) {
        this.listing = listing;
    }

    /**
     * Lists the files again, while the old list serves. Calls that come during a listing share the next one. So do
     * those between the first listing and the first search, since an index that nobody uses is not worth keeping fresh.
     *
     * @param whenDone runs on the index's own thread, after a listing that began later than this call; once, however
     *     many calls have given it meanwhile
     */
    public synchronized void refresh(Runnable whenDone) {
        waiting.add(whenDone);
        startIfWanted();
    }

    /** Whether the first listing has ended. */
    public boolean isReady() {
        return names != null;
    }

    /** Relative paths with forward slashes, best first. Empty until the index is ready. */
    public List<String> find(String typed, int limit) {
        synchronized (this) {
            searched = true;
            startIfWanted();
        }
        FuzzyPaths known = names;
        return known == null ? List.of() : known.find(typed, limit);
    }

    private synchronized void startIfWanted() {
        if (!working && !waiting.isEmpty() && (searched || names == null)) {
            working = true;
            List<Runnable> served = List.copyOf(waiting);
            waiting.clear();
            Threads.daemon("reins-files", () -> list(served));
        }
    }

    private void list(List<Runnable> served) {
        try {
            names = new FuzzyPaths(listing.get());
            served.forEach(Runnable::run);
        } finally {
            synchronized (this) {
                working = false;
                startIfWanted();
            }
        }
    }
}
