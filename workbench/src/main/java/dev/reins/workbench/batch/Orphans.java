package dev.reins.workbench.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Stops what a batch that was killed has left running, which carries that run's mark in its environment. Linux only. */
final class Orphans {
    static final String VARIABLE = "REINS_BATCH";

    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final int GENTLE_LOOKS = 20;
    private static final int LOOKS = 60;

    private Orphans() {}

    /** Sends TERM, and a second later KILL, until none is left. It gives the number that it first found. */
    static int stop(String mark) {
        List<ProcessHandle> left = marked(mark);
        int found = left.size();
        left.forEach(ProcessHandle::destroy);
        for (int look = 1; look <= LOOKS && !left.isEmpty(); look++) {
            LockSupport.parkNanos(PAUSE.toNanos());
            left = Stream.concat(left.stream().filter(Orphans::runs), marked(mark).stream())
                    .distinct()
                    .toList();
            if (look >= GENTLE_LOOKS) {
                left.forEach(ProcessHandle::destroyForcibly);
            }
        }
        return found;
    }

    /** With their descendants, which may have been given another environment. This process and its ancestors are spared. */
    private static List<ProcessHandle> marked(String mark) {
        List<ProcessHandle> spared = Stream.iterate(
                        Optional.of(ProcessHandle.current()),
                        Optional::isPresent,
                        each -> each.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .toList();
        return ProcessHandle.allProcesses()
                .filter(process -> !spared.contains(process))
                .filter(process -> ("\0" + environment(process)).contains("\0" + VARIABLE + "=" + mark + "\0"))
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .distinct()
                .toList();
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
}
