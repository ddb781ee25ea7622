package dev.reins.changes;

import dev.reins.changes.CoveredFolder.Rules;
import dev.reins.changes.SnapshotNode.Tracking;
import dev.reins.changes.UncoveredPath.Reason;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is in a covered folder, for one snapshot. While git lists the tracked files, every entry of the previous
 * snapshot is checked against the disk. Then only the folders that changed are listed. Untracked folders are entered level by
 * level, so that a budget which runs out costs the deepest ones.
 *
 * <p>What is not covered gets a node too, without content. That is how a file that is no longer ignored is told from a new one.
 */
final class FolderScan {
    /** What an untracked repository counts as in the budget, for the git processes that it takes. */
    private static final int REPOSITORY_ENTRIES = 500;

    /** An entry on the disk, with its node in the previous snapshot if it had one. */
    record FoundEntry(SnapshotNode node, @Nullable SnapshotNode old, SnapshotNode parent) {}

    /** A repository in the folder. The files that it tracks count as untracked unless the one around it tracks it. */
    private static final class Repository {
        final GitListing listing;
        final boolean tracked;

        Repository(GitListing listing, boolean tracked) {
            this.listing = listing;
            this.tracked = tracked;
        }
    }

    /** The files whose content is still to be read, unless the budget leaves them out. */
    final List<FoundEntry> unread = new ArrayList<>();
    /** The raw paths of the repositories that were entered. */
    final List<String> repositories = new ArrayList<>();

    final long began = FileStat.now();

    private final CoveredFolder folder;
    private final SnapshotStore store;
    private final LedgerOptions options;
    private final Set<String> excluded;
    private final UntrackedBudget budget;
    private final boolean duringTurn;
    private final UnchangedEntries unchanged;
    private Map<Repository, List<FoundEntry>> unlisted = new LinkedHashMap<>();

    /**
     * @param duringTurn whether the previous snapshot is the start of a running turn. What that covered then stays covered, and
     *     what it did not stays out
     */
    FolderScan(FolderSnapshots snapshots, UntrackedBudget budget, boolean duringTurn) {
        this.folder = snapshots.folder;
        this.store = snapshots.store;
        this.options = snapshots.options;
        this.excluded = snapshots.excluded;
        this.budget = budget;
        this.duringTurn = duringTurn;
        this.unchanged = new UnchangedEntries(folder.top());
    }

    /** The new snapshot, in which the {@link #unread} files have no content yet. A folder that is gone is empty. */
    SnapshotNode walk(@Nullable SnapshotNode previous) throws IOException {
        FileStat stat = FileStat.of(folder.top());
        if (stat == null || stat.type() != FileVersion.FOLDER) {
            long emptied = FileStat.nearestChangeTime(folder.top());
            return new SnapshotNode("", new FileStat(FileVersion.FOLDER, 0, 0, emptied), true);
        }
        Git git = Git.in(folder.top(), options.env());
        FutureTask<GitListing> asked = new FutureTask<>(() -> GitListing.ofRepository(git, "", store));
        if (folder.usesRepository()) {
            repositories.add("");
            Threads.daemon("reins-git", asked);
        }
        unchanged.checkDisk(previous);
        excluded.forEach(path -> unchanged.markForRescan(RawPaths.parent(path)));
        GitListing listing = repositories.isEmpty() ? GitListing.ofPlainFolder(git, "", store) : FileTasks.await(asked);
        SnapshotNode root = new SnapshotNode("", stat, stat.isRecent(began));
        enter(root, previous, adopt(new Repository(listing, true), root, previous));
        if (root.gap != null) {
            throw new AccessDeniedException(folder.top().toString());
        }
        while (!unlisted.isEmpty()) {
            sortUnlisted();
        }
        return root;
    }

    /** Looks at untouched folders again if the repository now tracks other files, or the size limit is another. */
    private Repository adopt(Repository repository, SnapshotNode top, @Nullable SnapshotNode old) {
        top.listing = repository.listing.checksum(options);
        if (old != null && old.listing != top.listing) {
            unchanged.checkCover(
                    old,
                    node -> repository.listing.tracks(node.path)
                            && (node.isOpenFolder() || node.stat.size() <= options.maxFileBytes()));
        }
        return repository;
    }

    private Path file(SnapshotNode node) {
        return RawPaths.resolve(folder.top(), node.path);
    }

    private void enter(SnapshotNode node, @Nullable SnapshotNode old, Repository outer) throws IOException {
        FileTasks.checkInterrupt();
        Path place = file(node);
        boolean wasOpen = old != null && old.isOpenFolder();
        boolean free = node.tracking == Tracking.TRACKED || (duringTurn && wasOpen);
        Map<String, @Nullable SnapshotNode> entries = new TreeMap<>();
        if (old != null && wasOpen && unchanged.isUntouched(old)) {
            old.children().forEach(child -> entries.put(child.path, child));
        } else {
            try (Stream<Path> listed = Files.list(place)) {
                listed.limit(free ? Long.MAX_VALUE : budget.entriesLeft() + 1L).forEach(entry -> {
                    String path = RawPaths.child(node.path, RawPaths.raw(entry.getFileName()));
                    entries.put(path, old == null ? null : old.child(path));
                });
            } catch (NoSuchFileException vanished) {
                return;
            } catch (IOException | UncheckedIOException e) {
                node.gap = Reason.UNREADABLE;
                return;
            }
        }
        boolean nested = !node.path.isEmpty() && entries.containsKey(node.path.concat("/.git"));
        if (!free && !budget.takeEntries(entries.size() + (nested ? REPOSITORY_ENTRIES : 0))) {
            node.gap = Reason.OVER_BUDGET;
            return;
        }
        Repository repository = outer;
        if (nested) {
            repositories.add(node.path);
            GitListing own =
                    GitListing.ofRepository(Git.in(place, options.env()).offline(), node.path, store);
            repository = adopt(new Repository(own, node.tracking == Tracking.TRACKED), node, old);
        }
        node.setChildren(new ArrayList<>(entries.size()), null);
        for (Map.Entry<String, @Nullable SnapshotNode> entry : entries.entrySet()) {
            add(node, entry.getKey(), entry.getValue(), repository);
        }
    }

    private void add(SnapshotNode parent, String path, @Nullable SnapshotNode old, Repository repository)
            throws IOException {
        boolean listed = !excluded.contains(path) && repository.listing.tracks(path);
        boolean tracked = listed && repository.tracked;
        if (tracked
                && old != null
                && old.tracking == Tracking.TRACKED
                && (unchanged.isReusable(old) || holdsContent(old))) {
            parent.children().add(old);
            return;
        }
        FileStat stat;
        try {
            stat = old != null && unchanged.isUntouched(old)
                    ? old.stat
                    : FileStat.of(RawPaths.resolve(folder.top(), path));
        } catch (IOException e) {
            SnapshotNode node = new SnapshotNode(path, new FileStat(0, 0, 0, 0), true);
            node.gap = Reason.UNREADABLE;
            parent.children().add(node);
            return;
        }
        if (stat == null) {
            return;
        }
        SnapshotNode node = new SnapshotNode(path, stat, stat.isRecent(began));
        parent.children().add(node);
        FoundEntry found = new FoundEntry(node, old, parent);
        node.tracking = tracked ? Tracking.TRACKED : Tracking.UNTRACKED;
        if (excluded.contains(path)) {
            node.tracking = Tracking.EXCLUDED;
            node.gap = Reason.IGNORED;
        } else if (path.equals(".git") || path.endsWith("/.git")) {
            node.gap = path.equals(".git") ? Reason.IGNORED : Reason.REPOSITORY;
        } else if (listed) {
            cover(found, repository);
        } else if (folder.rules() == Rules.TRACKED_ONLY && !staysCovered(found)) {
            node.gap = Reason.HOME_FOLDER;
        } else if (parent.tracking == Tracking.IGNORED) {
            coverIgnored(found, repository);
        } else {
            unlisted.computeIfAbsent(repository, key -> new ArrayList<>()).add(found);
        }
    }

    private boolean holdsContent(SnapshotNode old) {
        return !old.blob.isEmpty() && unchanged.isUntouched(old) && old.stat.size() <= options.maxFileBytes();
    }

    private boolean staysCovered(FoundEntry found) {
        return duringTurn && found.old != null && found.old.gap == null;
    }

    private void sortUnlisted() throws IOException {
        Map<Repository, List<FoundEntry>> level = unlisted;
        unlisted = new LinkedHashMap<>();
        for (Map.Entry<Repository, List<FoundEntry>> entries : level.entrySet()) {
            Repository repository = entries.getKey();
            Set<String> ignored = repository.listing.ignored(
                    entries.getValue().stream().map(each -> each.node.path).toList());
            for (FoundEntry found : entries.getValue()) {
                if (ignored.contains(found.node.path)) {
                    coverIgnored(found, repository);
                } else {
                    cover(found, repository);
                }
            }
        }
    }

    private void coverIgnored(FoundEntry found, Repository repository) throws IOException {
        SnapshotNode node = found.node;
        node.tracking = Tracking.IGNORED;
        boolean covered = (duringTurn && found.old != null)
                ? staysCovered(found)
                : options.purpose() == LedgerOptions.Purpose.UNDO
                        && IgnoredCoverage.covers(node, file(node), found.parent.tracking == Tracking.IGNORED);
        if (covered) {
            cover(found, repository);
        } else {
            node.gap = Reason.IGNORED;
        }
    }

    private void cover(FoundEntry found, Repository repository) throws IOException {
        SnapshotNode node = found.node;
        SnapshotNode old = found.old;
        if (duringTurn && old != null && old.gap == Reason.IGNORED && node.tracking != Tracking.TRACKED) {
            // An ignore rule has gone, and what it hid may be huge.
            node.gap = Reason.IGNORED;
        } else if (duringTurn && old != null && old.gap == Reason.OVER_BUDGET) {
            node.gap = Reason.OVER_BUDGET;
        } else if (node.stat.type() == FileVersion.FOLDER) {
            enter(node, old, repository);
        } else if (!node.stat.hasContent()) {
            node.gap = Reason.SPECIAL;
        } else if (node.stat.size() > options.maxFileBytes()) {
            node.gap = Reason.TOO_LARGE;
        } else {
            if (old != null && holdsContent(old)) {
                node.blob = old.blob;
                node.pack = old.pack;
            } else {
                unread.add(found);
            }
            if (node.tracking != Tracking.TRACKED && staysCovered(found)) {
                budget.keep(node);
            } else if (node.tracking != Tracking.TRACKED) {
                budget.offer(node);
            }
        }
    }
}
