package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Merges a worktree's changes ("theirs") into the checkout ("ours"). It plans every move and stores both its sides first, so that
 * the user's files are written only when all of them merge.
 */
final class WorktreeMerge {
    private final Worktree worktree;
    private final WorktreeComparison comparison;
    private final MergeScratch scratch;
    private final Worktree.MergeOptions options;
    private final List<FileMerge> files = new ArrayList<>();
    private final Set<String> ignoredLeft = new TreeSet<>();
    private final Set<String> leftBehind;

    WorktreeMerge(
            Worktree worktree, WorktreeComparison comparison, MergeScratch scratch, Worktree.MergeOptions options) {
        this.worktree = worktree;
        this.comparison = comparison;
        this.scratch = scratch;
        this.options = options;
        this.leftBehind = new TreeSet<>(comparison.leftBehind);
    }

    Worktree.BroughtBack run(ShutdownGuard guard, @Nullable MergeRecord record) throws IOException {
        for (WorktreeDelta delta : comparison.deltas) {
            CommitMerge.requireNothingUnderWay(
                    delta.repository().inWorktree(), delta.repository().worktree());
        }
        for (FileMerge file : comparison.files.values()) {
            if (options.ignored() || !comparison.ignored.files.contains(file.path)) {
                files.add(file);
            } else if (comparison.isUnmerged(file)) {
                ignoredLeft.add(file.path);
            }
        }
        List<Worktree.Conflict> conflicts = resolveConflicts();
        if (!conflicts.isEmpty()) {
            guard.beginWriting();
            comparison.state.save();
            return outcome(List.of(), List.of(), conflicts);
        }
        List<CommitMerge> commits = CommitMerge.prepare(comparison, scratch, options.commits());
        List<VersionMove> moves = moves();
        for (FileMerge file : files) {
            if (!isWritten(file)) {
                continue;
            }
            FileContent.of(comparison.checkout.current(file.path), RawPaths.resolve(worktree.origin(), file.path))
                    .storeIn(scratch.blobs);
            requireNonNull(file.result).storeIn(scratch.blobs);
        }
        scratch.blobs.commit();
        Worktree.BroughtBack outcome = outcome(moves, commits, List.of());
        guard.beginWriting();
        remember();
        write(moves, commits, record);
        return outcome;
    }

    /** Gives the conflicts that stay. With a resolution there are none. */
    private List<Worktree.Conflict> resolveConflicts() throws IOException {
        Worktree.Resolution resolution = options.resolution();
        boolean refuses = resolution == Worktree.Resolution.NONE;
        if (!refuses
                && files.stream().allMatch(file -> file.result != null)
                && obstacles().isEmpty()) {
            for (FileMerge file : files) {
                if (comparison.isLastCopyOfSuperseded(file)) {
                    file.reopen();
                }
            }
        }
        Map<String, Worktree.Conflict> conflicts = new TreeMap<>();
        for (FileMerge file : files) {
            if (file.result == null) {
                comparison.state.addConflict(file.path, file.ours, file.theirs, file.hunks);
                conflicts.put(file.path, file.conflict());
                if (!refuses) {
                    file.resolve(resolution);
                }
            }
        }
        Set<String> obstacles = obstacles();
        if (refuses) {
            String reason = "it is in the way of a file or a folder of the worktree's";
            obstacles.forEach(
                    path -> conflicts.putIfAbsent(path, new Worktree.Conflict(RawPaths.text(path), reason, List.of())));
            return List.copyOf(conflicts.values());
        }
        for (FileMerge file : files) {
            boolean blocked = RawPaths.within(file.path, obstacles)
                    || obstacles.stream().anyMatch(path -> path.startsWith(file.path + "/"));
            if (blocked && resolution == Worktree.Resolution.OURS) {
                file.keepOurs();
            } else if (file.result == null || (blocked && resolution == Worktree.Resolution.MARKERS)) {
                file.result = null;
                leftBehind.add(file.path);
            }
        }
        return List.of();
    }

    /** The paths in the checkout that would have to go, such as a file where the worktree has a folder. */
    private Set<String> obstacles() throws IOException {
        try (FileRestorer trial = new FileRestorer(worktree.origin(), scratch.store)) {
            return trial.plan(moves());
        }
    }

    private boolean isWritten(FileMerge file) throws IOException {
        FileVersion now = comparison.checkout.current(file.path);
        return file.result != null && !file.result.version().equals(now.hasContent() ? now : FileVersion.ABSENT);
    }

    /** What is to be written, with the folders that the worktree has added in a file's place, or has removed. */
    private List<VersionMove> moves() throws IOException {
        FileRestorer checkout = comparison.checkout;
        LetterCase inWorktree = new LetterCase(worktree.path());
        Map<String, VersionMove> moves = new TreeMap<>();
        for (FileMerge file : files) {
            if (!isWritten(file)) {
                continue;
            }
            FileVersion wanted = requireNonNull(file.result).version();
            Path theirs = RawPaths.resolve(worktree.path(), file.path);
            if (wanted.isAbsent() && inWorktree.exists(file.path) && Files.isDirectory(theirs, NOFOLLOW_LINKS)) {
                wanted = new FileVersion(requireNonNull(FileStat.of(theirs)).mode(), "");
            }
            moves.put(file.path, new VersionMove(file.path, checkout.current(file.path), wanted));
            for (String parent : RawPaths.parents(file.path)) {
                if (wanted.isAbsent() && checkout.current(parent).isFolder() && !inWorktree.exists(parent)) {
                    moves.putIfAbsent(parent, new VersionMove(parent, checkout.current(parent), FileVersion.ABSENT));
                }
            }
        }
        return List.copyOf(moves.values());
    }

    /** This comes before the writes. Should those not happen, the next comparison sees that the checkout is as it was before. */
    private void remember() throws IOException {
        WorktreeState state = comparison.state;
        for (FileMerge file : files) {
            List<WorktreeState.PastMerge> past = state.mergesOf(file.path);
            boolean known = !past.isEmpty() && past.getLast().theirs().version().equals(file.theirs.version());
            if (file.result != null && (!known || file.resolved || isWritten(file))) {
                FileContent theirs = file.ignored ? file.theirs.withoutBytes() : file.theirs;
                FileContent after = file.ignored ? file.result.withoutBytes() : file.result;
                state.addMerge(file.path, new WorktreeState.PastMerge(file.baseBlob, theirs, file.ours, after));
            }
        }
        comparison.deltas.forEach(delta -> state.heads.add(delta.head()));
        state.save();
    }

    /** Writes all of it, or takes back what it wrote. The scratch store has both sides of each move. */
    private void write(List<VersionMove> moves, List<CommitMerge> commits, @Nullable MergeRecord record)
            throws IOException {
        try (FileRestorer restore = new FileRestorer(worktree.origin(), scratch.store)) {
            Set<String> overwritten = restore.plan(moves);
            for (VersionMove move : moves) {
                if (move.hasContent() && !restore.current(move.path()).equals(move.from())) {
                    throw new IOException(RawPaths.text(move.path()) + " changed meanwhile; try again");
                }
            }
            if (!overwritten.isEmpty() && options.resolution() != Worktree.Resolution.THEIRS) {
                throw new IOException(RawPaths.texts(overwritten).getFirst() + " is in the way");
            }
            List<VersionMove> plan = restore.backUp();
            TurnMarker marker =
                    record == null ? null : record.begin(scratch.store, worktree.origin(), plan, !commits.isEmpty());
            try {
                restore.apply();
                CommitMerge.applyAll(commits);
            } catch (IOException e) {
                rollBack(plan);
                if (record != null) {
                    record.discard();
                }
                throw e;
            } finally {
                if (marker != null) {
                    marker.end();
                }
            }
        }
    }

    private void rollBack(List<VersionMove> plan) throws IOException {
        try (FileRestorer salvage = new FileRestorer(worktree.origin(), scratch.store);
                FileRestorer back = new FileRestorer(worktree.origin(), scratch.store)) {
            back.plan(salvage.recoverInterrupted(plan).stream()
                    .map(VersionMove::reversed)
                    .toList());
            back.apply();
        }
    }

    private Worktree.BroughtBack outcome(
            List<VersionMove> moves, List<CommitMerge> commits, List<Worktree.Conflict> conflicts) throws IOException {
        List<String> merged = new ArrayList<>();
        List<String> resolved = new ArrayList<>();
        List<String> superseded = new ArrayList<>();
        for (FileMerge file : conflicts.isEmpty() ? files : List.<FileMerge>of()) {
            FileContent result = file.result;
            if (result != null && file.resolved) {
                resolved.add(file.path);
            } else if (result != null && !result.sameAs(file.ours) && !result.sameAs(file.theirs)) {
                merged.add(file.path);
            }
            if (comparison.isLastCopyOfSuperseded(file)) {
                superseded.add(file.path);
            }
        }
        return new Worktree.BroughtBack(
                RawPaths.texts(VersionMove.files(moves)),
                RawPaths.texts(merged),
                conflicts.stream().map(Worktree.Conflict::path).toList(),
                RawPaths.texts(leftBehind),
                commits.stream().flatMap(merge -> merge.commits().stream()).toList(),
                RawPaths.texts(resolved),
                RawPaths.texts(superseded),
                RawPaths.texts(ignoredLeft),
                conflicts);
    }
}
