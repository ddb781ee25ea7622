package dev.reins.sessions.undo;

import dev.reins.changes.ToolSpan;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolKind;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one tool call, and from that the times at which it could write. Agents differ in the statuses that they
 * report: some say "in progress" before they ask, and others stay "pending" while they run. One thread uses it.
 */
final class ToolRun {
    private static final Set<ToolKind> READ_ONLY =
            Set.of(ToolKind.READ, ToolKind.SEARCH, ToolKind.THINK, ToolKind.FETCH, ToolKind.SWITCH_MODE);

    private static final Set<ToolKind> FILE_KINDS = Set.of(ToolKind.EDIT, ToolKind.DELETE, ToolKind.MOVE);

    /** A command that was in progress for longer before it asked has made a first try, as Codex does in its sandbox. */
    private static final Duration FIRST_TRY = Duration.ofMillis(500);

    /** A time in which a question waited for a person. */
    record Wait(Instant from, @Nullable Instant to) {}

    private final Instant announced;
    /** When each was first named. */
    private final Map<Path, Instant> paths = new LinkedHashMap<>();

    private ToolKind kind = ToolKind.OTHER;
    private boolean hasCommand;
    private @Nullable Instant inProgress;
    private @Nullable Instant asked;
    private @Nullable Instant granted;
    private @Nullable Instant ended;
    private boolean refused;
    private boolean completed;

    ToolRun(Instant announced) {
        this.announced = announced;
    }

    /** Returns the paths that are new. */
    List<Path> describe(ToolKind newKind, boolean command, List<Path> named, Instant now) {
        kind = newKind.equals(ToolKind.OTHER) ? kind : newKind;
        hasCommand |= command;
        return named.stream()
                .filter(path -> paths.putIfAbsent(path, now) == null)
                .toList();
    }

    /** Tells whether this ends it. */
    boolean report(Status status, Instant now) {
        if (status.equals(Status.IN_PROGRESS) && inProgress == null) {
            inProgress = now;
        }
        boolean ends = status.isFinal() && ended == null;
        ended = ends ? now : ended;
        completed = status.equals(Status.COMPLETED);
        return ends;
    }

    void ask(Instant now) {
        asked = asked == null ? now : asked;
    }

    /** A tool that asks several times runs from its first grant on. */
    void grant(Instant now) {
        granted = granted == null ? now : granted;
        refused = false;
    }

    void refuse() {
        refused = granted == null;
    }

    boolean writes() {
        return !READ_ONLY.contains(kind);
    }

    /** A command's paths are only where it runs. */
    boolean writesAnywhere() {
        return writes() && (isCommand() || paths.isEmpty());
    }

    private boolean isCommand() {
        return kind.equals(ToolKind.EXECUTE) || (hasCommand && kind.equals(ToolKind.OTHER));
    }

    List<Path> files() {
        return writes() && !isCommand() ? List.copyOf(paths.keySet()) : List.of();
    }

    boolean isOver() {
        return ended != null || refused;
    }

    boolean hasEnded() {
        return ended != null;
    }

    boolean isCommandRunning() {
        return isCommand() && (granted != null || inProgress != null);
    }

    boolean mayStartUnasked() {
        return granted == null && asked == null;
    }

    /** {@code waits} are those of the whole turn, in order. */
    List<ToolSpan> spans(Collection<Wait> waits) {
        List<ToolSpan> spans = new ArrayList<>();
        if (isCommand() && inProgress != null && asked != null && asked.isAfter(inProgress.plus(FIRST_TRY))) {
            spans.add(new ToolSpan(null, inProgress, asked, true, false));
        }
        if (!writes() || refused || (asked != null && granted == null && ended == null)) {
            return spans;
        } else if (writesAnywhere()) {
            addRuns(null, announced, waits, spans);
        } else if (granted != null || inProgress != null || completed || ended == null) {
            paths.forEach((path, named) -> addRuns(path, named, waits, spans));
        }
        return spans;
    }

    /** A tool that is not known to run is held up by a question, be it its own or that of the call before it. */
    private void addRuns(@Nullable Path path, Instant heard, Collection<Wait> waits, List<ToolSpan> spans) {
        boolean wrote = completed && FILE_KINDS.contains(kind);
        Instant from = granted != null ? granted : heard;
        // An edit that failed is not given the benefit of late news.
        boolean exact = granted != null || (path != null && ended != null && !completed);
        for (Wait wait : granted == null && !(isCommand() && inProgress != null) ? waits : List.<Wait>of()) {
            boolean outlastsRun = ended != null && (wait.to == null || wait.to.isAfter(ended));
            if (!outlastsRun && (wait.to == null || wait.to.isAfter(from))) {
                if (path == null && wait.from.isAfter(from.plus(FIRST_TRY))) {
                    spans.add(new ToolSpan(null, from, wait.from, exact, false));
                }
                if (wait.to == null) {
                    return;
                }
                from = wait.to;
                exact = true;
            }
        }
        spans.add(new ToolSpan(path, from, ended, exact, wrote));
    }
}
