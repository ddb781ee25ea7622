package dev.reins.sandbox;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Threads;
import dev.reins.sandbox.backend.Backend;
import dev.reins.sandbox.files.DeniedFiles;
import dev.reins.sandbox.files.DeniedFiles.DeniedMatches;
import dev.reins.sandbox.files.FileRules;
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
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a running sandbox's restrictions in force while the user works beside it: it hides a new file that a deny rule is about, and
 * protects a file again that has been replaced. Its own thread watches the disk, and any may call it. Its lock guards the rules.
 */
final class FileGuard implements Closeable {
    /** Each takes one of the user's inotify watches. */
    private static final int MAX_WATCHED_FOLDERS = 4096;
    /** A placeholder comes back only after this long, since an editor may remove a file to save it. */
    private static final Duration MISSING_FOR = Duration.ofSeconds(1);

    /** A watch takes the kernel 10 ms to give back, which a short command is spared. What has changed by then is caught up with. */
    private static final Duration FIRST_LOOK = Duration.ofMillis(200);

    private final FileRules base;
    private final Backend backend;
    private final SandboxFolder folder;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Set<Path> watched = new HashSet<>();
    private volatile DeniedFiles denied;
    private volatile FileRules files;
    private @Nullable WatchService watcher;

    /** {@code files} is what the back end has started with. */
    FileGuard(
            FileRules base,
            DeniedFiles denied,
            FileRules files,
            Backend backend,
            SandboxFolder folder,
            Consumer<String> warnings)
            throws IOException {
        this.base = base;
        this.denied = denied;
        this.files = files;
        this.backend = backend;
        this.folder = folder;

        Threads.daemon("reins-sandbox-files", () -> watch(warnings));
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

    private void watch(Consumer<String> warnings) {
        if (Threads.await(closed, FIRST_LOOK)) {
            return;
        }
        try (WatchService events = FileSystems.getDefault().newWatchService()) {
            begin(events);
            boolean missing = true;
            while (closed.getCount() > 0) {
                WatchKey key = missing ? events.poll(MISSING_FOR.toMillis(), TimeUnit.MILLISECONDS) : events.take();
                try {
                    missing = key == null ? restorePlaceholders() : handle(key) || missing;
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

    private synchronized boolean restorePlaceholders() throws IOException {
        if (closed.getCount() > 0 && SandboxPolicy.LINUX) {
            folder.place(base.placeholders());
        }
        return false;
    }

    /** Deals with the changes in one folder, and says whether a protected file has gone. */
    private synchronized boolean handle(WatchKey key) throws IOException {
        Path parent = (Path) key.watchable();
        List<WatchEvent<?>> events = key.pollEvents();
        if (!key.reset()) {
            watched.remove(parent);
        }
        boolean gone = false;
        for (WatchEvent<?> event : events) {
            if (!(event.context() instanceof Path name)) {
                apply(denied.findIn(base));
                return true;
            }
            Path path = parent.resolve(name);
            boolean guarded = files.rules().keySet().stream().anyMatch(rule -> rule.startsWith(path));
            DeniedMatches found = denied.findAt(path, files);
            if (guarded || !found.limits().isEmpty()) {
                apply(found);
            } else {
                register(found.folders());
            }
            gone |= guarded && Files.notExists(path);
        }
        return gone;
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
                    each.register(watcher, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_DELETE);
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
