package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The times at which one turn's tools could write, by the path that they name. */
final class ToolWriteTimes {
    /** How long after its write the news of a tool may arrive, and a tool that is reported as done may still write. */
    static final long LATE_NANOS = Duration.ofMillis(750).toNanos();

    /**
     * A change from one version of a path to the next, which happened between two moments.
     *
     * @param seen the change had happened by then
     */
    record Step(FileVersion from, FileVersion to, long earliest, long latest, long seen) {}

    /** A {@link ToolSpan} in nanoseconds. */
    record Window(long from, long to, boolean granted, boolean completed) {
        /** Whether the step can have happened in it. */
        boolean holds(Step step) {
            return step.earliest <= to && step.latest >= from - FileStat.lag(step.latest) && step.seen >= from;
        }

        /** The same, allowing for news that came late. */
        boolean nearlyHolds(Step step) {
            return holds(step) || (!granted && step.earliest <= to && step.latest >= from - LATE_NANOS);
        }

        long length() {
            return to - from;
        }
    }

    private final List<Path> folders;
    private final List<Window> anywhere = new ArrayList<>();
    private final Map<Path, List<Window>> named = new HashMap<>();

    /** @param end when a tool that never ended is taken to have */
    ToolWriteTimes(TurnEvidence turn, long end) {
        folders = turn.folders();
        for (ToolSpan span : turn.spans()) {
            long to = span.to() == null ? end : FileStat.nanos(span.to());
            Window window = new Window(FileStat.nanos(span.from()), to, span.granted(), span.completed());
            if (span.path() == null) {
                anywhere.add(window);
            } else {
                for (Path place : places(span.path())) {
                    named.computeIfAbsent(place, key -> new ArrayList<>()).add(window);
                }
            }
        }
    }

    /** A tool that names a link may write its target, or replace the link. */
    static List<Path> places(Path named) {
        Path target = PrivateFiles.realPath(named);
        Path parent = named.getParent();
        Path itself = parent == null
                ? target
                : PrivateFiles.realPath(parent)
                        .resolve(Objects.requireNonNull(named.getFileName()))
                        .normalize();
        return itself.equals(target) ? List.of(target) : List.of(target, itself);
    }

    /** The windows of the tools that name this very file. */
    List<Window> naming(Path file) {
        return named.getOrDefault(file, List.of());
    }

    /** The shortest window of a command, or of a tool that names the file or a folder above it, that the step falls in. */
    @Nullable
    Window around(Path file, Step step) {
        List<Window> candidates = new ArrayList<>(folders.stream().anyMatch(file::startsWith) ? anywhere : List.of());
        for (Path folder = file; folder != null && !named.isEmpty(); folder = folder.getParent()) {
            candidates.addAll(naming(folder));
        }
        Window best = null;
        for (Window window : candidates) {
            if (window.nearlyHolds(step) && (best == null || fitsBetter(window, best, step))) {
                best = window;
            }
        }
        return best;
    }

    /** Of two windows that a step may fall in, whether the first is the likelier. */
    static boolean fitsBetter(Window one, Window other, Step step) {
        return one.holds(step) == other.holds(step) ? one.length() < other.length() : one.holds(step);
    }
}
