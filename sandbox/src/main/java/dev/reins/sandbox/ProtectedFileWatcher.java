package dev.reins.sandbox;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Threads;
import dev.reins.sandbox.backend.SandboxBackend;
import dev.reins.sandbox.files.DeniedFiles;
import dev.reins.sandbox.files.DeniedFiles.DeniedMatches;
import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.files.Placeholder;
import dev.reins.sandbox.files.SandboxFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a running sandbox's restrictions in force while the user works beside it: it hides a new file that a deny rule is about, and
 * protects a file again that has been replaced. Its own thread watches the disk, and any may call it. Its lock guards the rules.
 */
final class ProtectedFileWatcher implements Closeable {
    /** Each takes one of the user's inotify watches. */
    private static final int MAX_WATCHED_FOLDERS = 4096;
    /** A placeholder comes back only after this long, since an editor may remove a file to save it. */
    private static final Duration MISSING_FOR = Duration.ofMillis(250);

    /** A watch takes the kernel 10 ms to give back, which a short command is spared. What has changed by then is caught up with. */
    private static final Duration FIRST_LOOK = Duration.ofMillis(200);

    private final FileRules base;
    private final SandboxBackend backend;
    private final SandboxFolder folder;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Set<Path> watched = new HashSet<>();
    private final Consumer<String> warnings;
    /** The read-only paths that have been deleted, or replaced and not yet mounted again. */
    private final Set<Path> deleted = new HashSet<>();

    private final Set<Path> replaced = new HashSet<>();
    private volatile DeniedFiles denied;
    private volatile FileRules files;
    private @Nullable WatchService watcher;

    /** {@code files} is what the back end has started with. */
    ProtectedFileWatcher(
            FileRules base,
            DeniedFiles denied,
            FileRules files,
            SandboxBackend backend,
            SandboxFolder folder,
            Consumer<String> warnings) {
        this.warnings = warnings;
        this.base = base;
        this.denied = denied;
        this.files = files;
        this.backend = backend;
        this.folder = folder;

        Threads.daemon("reins-sandbox-files", this::watch);
    }

    FileRules files() {
        return files;
    }

    FileAccess access(Path path) {
        FileAccess granted = files.access(path);
        FileAccess limit = denied.limit(path);
        return granted.includes(limit) ? limit : granted;
    }

    /** Takes other deny rules. What earlier ones have hidden stays so. */
    synchronized void replace(DeniedFiles next) throws IOException {
        denied = next;
        apply(next.findIn(base));
    }

    private void watch() {
        if (Threads.await(closed, FIRST_LOOK)) {
            return;
        }
        try (WatchService events = FileSystems.getDefault().newWatchService()) {
            long restoreAt = System.nanoTime();
            boolean missing = true;
            boolean begun = false;
            while (closed.getCount() > 0) {
                WatchKey key =
                        missing ? events.poll(restoreAt - System.nanoTime(), TimeUnit.NANOSECONDS) : events.take();
                try {
                    if (!begun) {
                        begun = true;
                        begin(events);
                    } else if (key != null && handle(key) && !missing) {
                        missing = true;
                        restoreAt = System.nanoTime() + MISSING_FOR.toNanos();
                    } else if (missing && System.nanoTime() - restoreAt >= 0) {
                        missing = false;
                        restorePlaceholders();
                    }
                } catch (IOException | AcpException e) {
                    if (backend.isRunning()) {
                        warnings.accept("The sandbox could not protect a file that has changed. " + e.getMessage());
                    }
                }
            }
        } catch (IOException | AcpException e) {
            if (backend.isRunning()) {
                warnings.accept("The sandbox cannot follow changes to the files that it protects: " + e.getMessage());
            }
        } catch (ClosedWatchServiceException | InterruptedException ended) {
            // The sandbox has been closed.
        }
    }

    private synchronized void begin(WatchService events) throws IOException {
        watcher = events;
        apply(denied.findIn(base));
    }

    private synchronized void restorePlaceholders() throws IOException {
        if (closed.getCount() > 0 && SandboxPolicy.LINUX) {
            base.placeholders().stream()
                    .map(Placeholder::path)
                    .filter(Files::notExists)
                    .forEach(deleted::remove);
            folder.place(base.placeholders());
        }
    }

    /** Deals with the changes in one folder, and says whether a protected file has gone. */
    private synchronized boolean handle(WatchKey key) throws IOException {
        Path parent = (Path) key.watchable();
        boolean gone = false;
        // The second round has what happened while the first put the mounts back.
        try {
            for (int round = 0; round < 2; round++) {
                for (WatchEvent<?> event : key.pollEvents()) {
                    if (event.context() instanceof Path name) {
                        noteUnprotected(parent.resolve(name), event.kind());
                        gone |= !event.kind().equals(ENTRY_MODIFY) && follow(parent.resolve(name));
                    } else {
                        apply(denied.findIn(base));
                        gone = true;
                    }
                }
            }
        } finally {
            replaced.clear();
            if (!key.reset()) {
                watched.remove(parent);
            }
        }
        return gone;
    }

    /** Only the user can delete or replace a read-only file, but whoever writes it next may be the agent. */
    private void noteUnprotected(Path path, WatchEvent.Kind<?> change) {
        if (files.rules().get(path) != FileAccess.READ) {
            return;
        }
        boolean created = change.equals(ENTRY_CREATE);
        if (change.equals(ENTRY_DELETE)) {
            deleted.add(path);
        } else if ((created ? deleted : replaced).remove(path)) {
            warnings.accept(path + " was written in a moment in which the sandbox could not protect it."
                    + " If that was not you, check it.");
        } else if (created) {
            replaced.add(path);
        }
    }

    private boolean follow(Path path) throws IOException {
        boolean guarded = files.rules().keySet().stream().anyMatch(rule -> rule.startsWith(path));
        DeniedMatches found = denied.findAt(path, files);
        if (guarded || !found.limits().isEmpty()) {
            apply(found);
        } else {
            register(found.folders());
        }
        return guarded && Files.notExists(path);
    }

    private synchronized void apply(DeniedMatches found) throws IOException {
        if (closed.getCount() == 0) {
            return;
        }
        files = files.limited(found.limits());
        Set<Path> folders = new LinkedHashSet<>();
        for (Path restricted : files.restrictions().keySet()) {
            for (Path above = restricted.getParent();
                    above != null && files.access(above) != FileAccess.NONE;
                    above = above.getParent()) {
                folders.add(above);
            }
        }
        folders.addAll(found.folders());
        register(folders);
        backend.enforce(files);
    }

    private void register(Set<Path> folders) throws IOException {
        for (Path each : folders) {
            try {
                if (watcher != null && watched.size() < MAX_WATCHED_FOLDERS && watched.add(each)) {
                    each.register(watcher, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
                }
            } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException notToBeWatched) {
                watched.remove(each);
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed.countDown();
        if (watcher != null) {
            watcher.close();
        }
    }
}
