package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.HeadMoves.CheckedOut;
import dev.reins.changes.ToolWriteTimes.Step;
import dev.reins.changes.ToolWriteTimes.Window;
import dev.reins.changes.TurnEvidence.Sighting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
    private final ToolWriteTimes own;
    private final List<ToolWriteTimes> others;
    private final LooseBlobs loose;
    private final long lastSeenAlive;
    private final Set<String> agentsFolders = new HashSet<>();

    /** All that is known of one path. */
    record PathHistory(
            String name,
            Path file,
            FileVersion start,
            List<Sighting> sightings,
            List<CheckedOut> checkouts,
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

        PathHistory following(List<CheckedOut> written) {
            return new PathHistory(name, file, start, sightings, written, withheld);
        }
    }

    /** @param lastSeenAlive for a turn whose end was not seen, its last sign of life */
    Attribution(TurnEvidence evidence, List<TurnEvidence> overlapping, LooseBlobs loose, long lastSeenAlive) {
        this.evidence = evidence;
        this.own = new ToolWriteTimes(
                evidence,
                lastSeenAlive == Long.MAX_VALUE ? lastSeenAlive : lastSeenAlive + TurnHeartbeat.LONGEST_GAP.toNanos());
        this.others = overlapping.stream()
                .map(other -> new ToolWriteTimes(other, other.ended() == 0 ? Long.MAX_VALUE : other.ended()))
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
        Set<Step> named = namedSteps(path, steps);
        List<ChangeAuthor> authors = new ArrayList<>();
        for (Step step : steps) {
            boolean forAgentsFile = step.from().isFolder() != step.to().isFolder() && agentsFolders.contains(path.name);
            authors.add(named.contains(step) || forAgentsFile ? ChangeAuthor.AGENT : authorByTime(path.file, step));
        }
        for (CheckedOut checkout : steps.isEmpty() ? List.<CheckedOut>of() : path.checkouts) {
            placeCheckout(checkout, steps, authors);
        }
        if (!steps.isEmpty()) {
            split(path, steps, authors);
        }
    }

    /** Gives git the step in which the file took on the new commit's changes, or that part of it. */
    private void placeCheckout(CheckedOut checkout, List<Step> steps, List<ChangeAuthor> authors) throws IOException {
        if (checkout.before() == null || checkout.after() == null) {
            authors.set(0, authors.getFirst() == ChangeAuthor.AGENT ? ChangeAuthor.AGENT : ChangeAuthor.GIT);
            return;
        }
        int first = 0;
        while (first < steps.size()
                && (hasTakenOn(checkout, steps.get(first).from())
                        || !hasTakenOn(checkout, steps.get(first).to()))) {
            first++;
        }
        // A later edit to the very lines that git changed leaves no trace of them. Only after a reset may they never
        // have come.
        int at = first < steps.size() ? first : checkout.certain() ? 0 : -1;
        FileVersion written = at < 0 ? null : applied(checkout, steps.get(at).from());
        if (written == null) {
            return;
        }
        Step step = steps.get(at);
        if (written.blob().equals(step.to().blob())) {
            authors.set(at, authors.get(at) == ChangeAuthor.AGENT ? ChangeAuthor.AGENT : ChangeAuthor.GIT);
        } else if (!written.blob().equals(step.from().blob())) {
            FileVersion between = withModeOf(step.to(), written);
            steps.set(at, new Step(between, step.to(), step.earliest(), step.latest(), step.seen()));
            steps.add(at, new Step(step.from(), between, step.earliest(), step.latest(), step.seen()));
            authors.add(at, ChangeAuthor.GIT);
        }
    }

    private boolean hasTakenOn(CheckedOut checkout, FileVersion version) throws IOException {
        FileVersion with = applied(checkout, version);
        return with != null && with.blob().equals(version.blob());
    }

    /** A version with the checkout's changes, and any uncommitted work that it has; null if the two conflict. */
    private @Nullable FileVersion applied(CheckedOut checkout, FileVersion version) throws IOException {
        FileVersion before = requireNonNull(checkout.before());
        FileVersion after = requireNonNull(checkout.after());
        return version.blob().equals(before.blob()) || version.blob().equals(after.blob())
                ? after
                : loose.merge(before, version, after, false);
    }

    /** Deleting the new name of a file while its old one stays deleted would leave no copy, so a rename has one author. */
    void settleRenames() {
        Map<String, ChangeAuthor> deletedByOthers = new HashMap<>();
        moves.stream()
                .filter(each -> !each.author().isAgent() && each.move().to().isAbsent())
                .forEach(each -> deletedByOthers.put(each.move().from().blob(), each.author()));
        moves.replaceAll(each -> {
            ChangeAuthor mover = deletedByOthers.get(each.move().to().blob());
            boolean renamed =
                    each.author() == ChangeAuthor.INFERRED && each.move().from().isAbsent() && mover != null;
            return mover != null && renamed && !each.move().to().blob().equals(Blobs.EMPTY)
                    ? new TurnMove(each.move(), mover, each.withheld(), false)
                    : each;
        });
    }

    private static FileVersion withModeOf(FileVersion other, FileVersion version) {
        boolean alike =
                other.hasContent() && version.hasContent() && other.gitMode().equals(version.gitMode());
        return alike ? new FileVersion(other.mode(), version.blob()) : version;
    }

    private List<Step> steps(PathHistory path) {
        List<Step> steps = new ArrayList<>();
        FileVersion current = path.start;
        for (Sighting seen : path.sightings.stream()
                .sorted(Comparator.comparingLong(Sighting::time))
                .toList()) {
            if (!seen.version().equals(current)) {
                steps.add(step(path.name, current, seen));
                current = seen.version();
            }
        }
        return steps;
    }

    /**
     * A file's change time tells when it was written. One that is gone, or that came with a renamed folder, changed between the
     * scan before and the change time of a folder above it.
     */
    private Step step(String name, FileVersion from, Sighting seen) {
        Sighting folder = RawPaths.parents(name).stream()
                .flatMap(parent -> evidence.sightings(parent).stream())
                .filter(each -> each.version().isFolder() && each.lookBegan() <= seen.lookEnded())
                .max(Comparator.comparingLong(Sighting::lookBegan).thenComparingLong(Sighting::changed))
                .filter(each -> seen.changed() < evidence.scanBefore(each.lookBegan()))
                .orElse(null);
        Sighting dated = folder == null || seen.version().isAbsent() ? seen : folder;
        long since = evidence.scanBefore(dated.lookBegan());
        if (seen.version().isAbsent() || folder != null) {
            return new Step(from, seen.version(), since, Math.max(since, dated.changed()), dated.lookEnded());
        }
        return seen.changed() >= since - FileStat.lag(seen.changed())
                ? new Step(from, seen.version(), seen.changed(), seen.changed(), seen.lookEnded())
                : new Step(from, seen.version(), since, seen.lookEnded(), seen.lookEnded());
    }

    /** For each tool that names the file, the steps during its run or, if it completed and there are none, the nearest. */
    private Set<Step> namedSteps(PathHistory path, List<Step> steps) {
        Set<Step> named = new HashSet<>();
        List<Window> unmatched = new ArrayList<>();
        for (Window window : own.naming(path.file)) {
            List<Step> during = steps.stream().filter(window::holds).toList();
            named.addAll(during);
            if (during.isEmpty() && window.completed()) {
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
            } else if (after != null && after.earliest() <= window.to() + ToolWriteTimes.LATE_NANOS) {
                named.add(after);
            } else if (before != null && !window.granted()) {
                named.add(before);
            } else if (after != null && named.add(after)) {
                doubted.add(path.name);
            }
        }
        return named;
    }

    private ChangeAuthor authorByTime(Path file, Step step) {
        Window mine = own.around(file, step);
        for (ToolWriteTimes other : others) {
            Window theirs = other.around(file, step);
            boolean named = other.naming(file).stream().anyMatch(window -> window.nearlyHolds(step));
            if (named || (theirs != null && (mine == null || ToolWriteTimes.fitsBetter(theirs, mine, step)))) {
                return ChangeAuthor.OTHER_SESSION;
            }
        }
        return mine == null ? ChangeAuthor.UNKNOWN : ChangeAuthor.INFERRED;
    }

    private void split(PathHistory path, List<Step> steps, List<ChangeAuthor> authors) throws IOException {
        int last = Math.max(authors.lastIndexOf(ChangeAuthor.AGENT), authors.lastIndexOf(ChangeAuthor.INFERRED));
        FileVersion withoutAgent = path.start;
        ChangeAuthor other = ChangeAuthor.UNKNOWN;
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
            boolean movedIn = agents.hasContent() && path.sightings.stream().anyMatch(Sighting::movedIn);
            add(
                    path,
                    withoutAgent,
                    agents,
                    authors.contains(ChangeAuthor.INFERRED) ? ChangeAuthor.INFERRED : ChangeAuthor.AGENT,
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

    private void add(PathHistory path, FileVersion from, FileVersion to, ChangeAuthor author, boolean movedIn) {
        VersionMove move = new VersionMove(path.name, from, to);
        if (author.isAgent() || move.hasContent()) {
            moves.add(new TurnMove(move, author, path.withheld, movedIn));
        }
        if (author.isAgent()) {
            agentsFolders.addAll(RawPaths.parents(path.name));
        }
    }
}
