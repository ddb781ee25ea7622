package dev.reins.changes;

import dev.reins.changes.HeadMoves.CheckedOut;
import dev.reins.changes.ToolWindows.Step;
import dev.reins.changes.ToolWindows.Window;
import dev.reins.changes.TurnEvidence.Sighting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose each change of a turn is. A path's sightings make a chain of steps, and each step gets an author from the time
 * at which it happened. The agent's move then leads from the path as it would be without the agent's steps to the last of them.
 */
final class Attribution {
    final List<TurnMove> moves = new ArrayList<>();
    /** The files in which the agent's work could not be told from somebody else's. */
    final Set<String> doubted = new HashSet<>();

    private final TurnEvidence evidence;
    private final ToolWindows own;
    private final List<ToolWindows> others;
    private final LooseBlobs loose;
    private final long lastSeenAlive;
    private final Set<String> agentsFolders = new HashSet<>();

    /** All that is known of one path. */
    record PathHistory(
            String name,
            Path file,
            FileVersion start,
            List<Sighting> sightings,
            @Nullable CheckedOut checkedOut,
            boolean withheld) {
        /** Null if it was never seen to differ from the start. */
        @Nullable
        VersionMove firstChange() {
            return sightings.stream()
                    .filter(seen -> !seen.version().equals(start))
                    .min(Comparator.comparingLong(Sighting::time))
                    .map(seen -> new VersionMove(name, start, seen.version()))
                    .orElse(null);
        }

        PathHistory following(CheckedOut written) {
            return new PathHistory(name, file, start, sightings, written, withheld);
        }
    }

    /** @param lastSeenAlive for a turn whose end was not seen, its last sign of life */
    Attribution(TurnEvidence evidence, List<TurnEvidence> overlapping, LooseBlobs loose, long lastSeenAlive) {
        this.evidence = evidence;
        this.own = new ToolWindows(
                evidence,
                lastSeenAlive == Long.MAX_VALUE ? lastSeenAlive : lastSeenAlive + TurnHeartbeat.LONGEST_GAP.toNanos());
        this.others = overlapping.stream()
                .map(other -> new ToolWindows(other, other.ended() == 0 ? Long.MAX_VALUE : other.ended()))
                .toList();
        this.loose = loose;
        this.lastSeenAlive = lastSeenAlive;
    }

    /** Whether a tool that named the file may have written it before it was first looked at. */
    boolean wasNamedLate(Path file, Sighting first) {
        Step written =
                new Step(FileVersion.ABSENT, first.version(), first.changed(), first.changed(), first.lookEnded());
        return first.version().hasContent()
                && own.naming(file).stream().anyMatch(window -> window.nearlyHolds(written));
    }

    boolean isNamed(Path file) {
        return !own.naming(file).isEmpty();
    }

    /** Takes a folder after all that is in it. */
    void add(PathHistory path) throws IOException {
        List<Step> steps = steps(path);
        CheckedOut checkedOut = steps.isEmpty() ? null : path.checkedOut;
        Set<Step> named = namedSteps(path, steps);
        List<Author> authors = new ArrayList<>();
        for (Step step : steps) {
            boolean forAgentsFile = step.from().isFolder() != step.to().isFolder() && agentsFolders.contains(path.name);
            authors.add(named.contains(step) || forAgentsFile ? Author.AGENT : authorByTime(path.file, step));
        }
        if (checkedOut != null && checkedOut.matches(steps.getFirst().to())) {
            authors.set(0, named.contains(steps.getFirst()) ? Author.AGENT : Author.GIT);
        } else if (checkedOut != null && checkedOut.certain() && checkedOut.version() != null) {
            // The file was edited after the checkout, before it was next looked at.
            Step both = steps.getFirst();
            FileVersion between = withModeOf(both.to(), checkedOut.version());
            steps.set(0, new Step(between, both.to(), both.earliest(), both.latest(), both.seen()));
            steps.addFirst(new Step(both.from(), between, both.earliest(), both.latest(), both.seen()));
            authors.addFirst(Author.GIT);
        }
        if (!steps.isEmpty()) {
            split(path, steps, authors);
        }
    }

    private static FileVersion withModeOf(FileVersion other, FileVersion version) {
        boolean alike =
                other.hasContent() && version.hasContent() && other.gitMode().equals(version.gitMode());
        return alike ? new FileVersion(other.mode(), version.blob()) : version;
    }

    /**
     * A file's change time tells when it was written. For one that is gone, or that came with a renamed folder, all that is known
     * is that it happened since the last scan.
     */
    private List<Step> steps(PathHistory path) {
        List<Step> steps = new ArrayList<>();
        FileVersion current = path.start;
        for (Sighting seen : path.sightings.stream()
                .sorted(Comparator.comparingLong(Sighting::time))
                .toList()) {
            if (!seen.version().equals(current)) {
                long since = evidence.scanBefore(seen.lookBegan());
                boolean gone = seen.version().isAbsent();
                long lag = cameWithFolder(path, seen) ? 0 : FileStat.lag(seen.changed());
                boolean stamped = !gone && seen.changed() >= since - lag;
                long earliest = stamped ? seen.changed() : since;
                long latest = stamped ? seen.changed() : gone ? Math.max(since, seen.changed()) : seen.lookEnded();
                steps.add(new Step(current, seen.version(), earliest, latest, seen.lookEnded()));
                current = seen.version();
            }
        }
        return steps;
    }

    private boolean cameWithFolder(PathHistory path, Sighting seen) {
        return evidence.sightings(RawPaths.parent(path.name)).stream()
                .anyMatch(folder -> folder.lookBegan() == seen.lookBegan());
    }

    /** For each tool that names the file, the steps during its run or, if it completed and there are none, the nearest. */
    private Set<Step> namedSteps(PathHistory path, List<Step> steps) {
        Set<Step> named = new HashSet<>();
        List<Window> unmatched = new ArrayList<>();
        for (Window window : own.naming(path.file)) {
            List<Step> during = steps.stream().filter(window::holds).toList();
            named.addAll(during);
            if (during.isEmpty()) {
                unmatched.add(window);
            }
        }
        for (Window window : unmatched) {
            Step before = null;
            Step after = null;
            for (Step step : steps) {
                before = step.earliest() <= window.to() ? step : before;
                after = after == null && step.earliest() > window.to() ? step : after;
            }
            if (before != null && (window.nearlyHolds(before) || named.contains(before))) {
                named.add(before);
            } else if (window.completed()
                    && after != null
                    && after.earliest() <= window.to() + ToolWindows.LATE_NANOS) {
                named.add(after);
            } else if (window.completed() && before != null && !window.granted()) {
                named.add(before);
            } else if (window.completed() && after != null && named.add(after)) {
                doubted.add(path.name);
            }
        }
        return named;
    }

    private Author authorByTime(Path file, Step step) {
        Window mine = own.around(file, step);
        for (ToolWindows other : others) {
            Window theirs = other.around(file, step);
            boolean named = other.naming(file).stream().anyMatch(window -> window.nearlyHolds(step));
            if (named || (theirs != null && (mine == null || ToolWindows.fitsBetter(theirs, mine, step)))) {
                return Author.OTHER_SESSION;
            }
        }
        return mine == null ? Author.UNKNOWN : Author.INFERRED;
    }

    private void split(PathHistory path, List<Step> steps, List<Author> authors) throws IOException {
        int last = Math.max(authors.lastIndexOf(Author.AGENT), authors.lastIndexOf(Author.INFERRED));
        FileVersion withoutAgent = path.start;
        Author other = Author.UNKNOWN;
        for (int i = 0; i < last; i++) {
            Step step = steps.get(i);
            if (!authors.get(i).isAgent()) {
                other = authors.get(i);
                FileVersion merged = withoutAgent.equals(step.from())
                        ? step.to()
                        : loose.merge(step.from(), withoutAgent, step.to(), false);
                if (merged == null) {
                    doubted.add(path.name);
                } else {
                    withoutAgent = merged;
                }
            }
        }
        FileVersion agents = last < 0 ? path.start : steps.get(last).to();
        if (!withoutAgent.equals(agents)) {
            boolean movedIn = !withoutAgent.hasContent()
                    && agents.hasContent()
                    && path.sightings.stream().anyMatch(Sighting::movedIn);
            add(
                    path,
                    withoutAgent,
                    agents,
                    authors.contains(Author.INFERRED) ? Author.INFERRED : Author.AGENT,
                    movedIn);
            if (steps.get(last).latest() >= lastSeenAlive && (withoutAgent.hasContent() || agents.hasContent())) {
                doubted.add(path.name);
            }
        }
        if (!agents.equals(steps.getLast().to())) {
            add(path, agents, steps.getLast().to(), authors.getLast(), false);
        } else if (!withoutAgent.equals(path.start)) {
            add(path, path.start, withoutAgent, other, false);
        }
    }

    private void add(PathHistory path, FileVersion from, FileVersion to, Author author, boolean movedIn) {
        VersionMove move = new VersionMove(path.name, from, to);
        if (author.isAgent() || move.hasContent()) {
            moves.add(new TurnMove(move, author, path.withheld, movedIn));
        }
        if (author.isAgent()) {
            agentsFolders.addAll(RawPaths.parents(path.name));
        }
    }
}
