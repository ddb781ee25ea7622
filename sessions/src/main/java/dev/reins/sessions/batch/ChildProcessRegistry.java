package dev.reins.sessions.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Keeps a file by which the next run can find this one's processes, should this one be killed.
 *
 * <p>It has the run's mark, which Linux shows in the environment even of a daemon, and the descendants that were seen, each
 * by its id and start time, since some agents give their commands a fresh environment. One thread of its own writes it.
 */
final class ChildProcessRegistry implements AutoCloseable {
    static final String VARIABLE = "REINS_BATCH";

    private static final long SCAN_MILLIS = 500;
    /** Two JVMs can differ on a start time, since each reckons it from the time of the boot. */
    private static final long DRIFT_MILLIS = 2000;

    private static final long PAUSE_NANOS = 50_000_000;
    private static final int POLLS_BEFORE_KILL = 20;
    private static final int MAX_POLLS = 60;

    private final Path file;
    private final String mark;
    private final ScheduledExecutorService scanner =
            Executors.newSingleThreadScheduledExecutor(Threads.factory("reins-children"));
    private List<ProcessHandle> seen = List.of();

    ChildProcessRegistry(Path file, String mark) {
        this.file = file;
        this.mark = mark;
        write();
        var _ = scanner.scheduleWithFixedDelay(this::scan, SCAN_MILLIS, SCAN_MILLIS, MILLISECONDS);
    }

    private void scan() {
        Stream<ProcessHandle> descendants = ProcessHandle.current().descendants();
        Stream<ProcessHandle> survivors = seen.stream().filter(ChildProcessRegistry::runs);
        List<ProcessHandle> now =
                Stream.concat(survivors, descendants).distinct().toList();
        if (!now.equals(seen)) {
            seen = now;
            write();
        }
    }

    private void write() {
        Map<Long, Long> starts = new TreeMap<>();
        seen.forEach(process -> start(process).ifPresent(millis -> starts.put(process.pid(), millis)));
        try {
            PrivateFiles.replace(
                    file, Json.object("mark", mark, "seen", starts).toString().getBytes(UTF_8), false);
        } catch (IOException ignored) {
            // Only the clearing up after a kill needs it, and a failing disk shows when a result is saved.
        }
    }

    /** Stops what a file tells of with TERM, and a second later with KILL. It gives the number of processes that it found. */
    static int stop(Path file) {
        Json noted;
        try {
            noted = Json.parse(Files.readString(file));
        } catch (IOException | IllegalArgumentException notKilled) {
            return 0;
        }
        List<ProcessHandle> left = find(noted);
        int found = left.size();
        left.forEach(ProcessHandle::destroy);
        for (int look = 1; look <= MAX_POLLS && !left.isEmpty(); look++) {
            LockSupport.parkNanos(PAUSE_NANOS);
            left = Stream.concat(left.stream().filter(ChildProcessRegistry::runs), find(noted).stream())
                    .distinct()
                    .toList();
            if (look >= POLLS_BEFORE_KILL) {
                left.forEach(ProcessHandle::destroyForcibly);
            }
        }
        return found;
    }

    /** With their descendants. This process and its ancestors are spared. */
    private static List<ProcessHandle> find(Json noted) {
        List<ProcessHandle> spared = new ArrayList<>();
        for (ProcessHandle each = ProcessHandle.current();
                each != null;
                each = each.parent().orElse(null)) {
            spared.add(each);
        }
        String entry = "\0" + VARIABLE + "=" + noted.get("mark").string() + "\0";
        return ProcessHandle.allProcesses()
                .filter(process -> !spared.contains(process))
                .filter(process -> wasSeen(process, noted) || ("\0" + environment(process)).contains(entry))
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .filter(ChildProcessRegistry::runs)
                .distinct()
                .toList();
    }

    private static boolean wasSeen(ProcessHandle process, Json noted) {
        Long then = noted.at("seen", Long.toString(process.pid())).integer();
        Long now = then == null ? null : start(process).orElse(null);
        return then != null && now != null && Math.abs(now - then) <= DRIFT_MILLIS;
    }

    private static Optional<Long> start(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli);
    }

    /** A zombie counts as alive, but has no program. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static String environment(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1);
        } catch (IOException goneOrAnothers) {
            return "";
        }
    }

    /** Says that the run has left no process. */
    @Override
    public void close() {
        scanner.close();
        try {
            Files.deleteIfExists(file);
        } catch (IOException ignored) {
            // The next run looks, and finds none.
        }
    }
}
