package dev.reins.sandbox.files;

import dev.reins.client.system.GitLayout;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Spares git in a sandbox from reading a tracked file that is hidden. Git reads one that was written in the same second as the index,
 * as happens in a new worktree, and takes it for changed if it cannot.
 */
final class GitIndexRefresh {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    /** The clock of files is behind the system's by up to this. */
    private static final int TICK_MILLIS = 20;

    private GitIndexRefresh() {}

    /** Has git write its index again in a later second, as {@code git status} would, if one of the files needs that. */
    static void refresh(Path git, GitLayout repository, Collection<Path> hidden, Map<String, String> environment)
            throws IOException {
        long written = repository.own().resolve("index").toFile().lastModified() / 1000;
        List<String> racy = hidden.stream()
                .filter(file -> file.startsWith(repository.top()) && Files.isRegularFile(file))
                .filter(file -> file.toFile().lastModified() / 1000 == written)
                .map(Path::toString)
                .toList();
        if (racy.isEmpty()) {
            return;
        }
        List<String> start = List.of(git.toString(), "-C", repository.top().toString(), "--literal-pathspecs");
        if (!run(start, Stream.concat(Stream.of("ls-files", "--"), racy.stream()), environment)
                .isEmpty()) {
            long left = (written + 1) * 1000 + TICK_MILLIS - System.currentTimeMillis();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(left, 1000 + TICK_MILLIS)));
            run(
                    start,
                    Stream.of("update-index", "-q", "--ignore-submodules", "--refresh", "--force-write-index"),
                    environment);
        }
    }

    private static String run(List<String> start, Stream<String> words, Map<String, String> environment)
            throws IOException {
        return Subprocess.run(
                        Subprocess.builder(Stream.concat(start.stream(), words).toList(), environment), "", LIMIT)
                .text();
    }
}
