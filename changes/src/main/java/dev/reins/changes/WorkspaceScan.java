package dev.reins.changes;

import dev.reins.changes.UncoveredPath.Reason;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Takes one snapshot. While git lists the files, every entry of the previous snapshot is checked
 * against the disk. Then only the folders that changed are listed, and only the files that changed are read.
 *
 * <p>An ignored file or folder gets a node too, without content. That is how a file that is no longer ignored is told from
 * a new one.
 */
final class WorkspaceScan {
    private static final int READ_ATTEMPTS = 3;

    private final Path workspace;
    private final Ledger.LedgerOptions options;
    private final Snapshots snapshots;
    private final boolean endsTurn;
    private final long began = FileStat.now();
    private final List<FoundEntry> unread = new ArrayList<>();
    private Map<GitListing, List<FoundEntry>> unlisted = new LinkedHashMap<>();
    private UnchangedEntries unchanged = new UnchangedEntries(null);

    private record FoundEntry(SnapshotNode node, @Nullable SnapshotNode old, SnapshotNode parent) {}

    /** With {@code endsTurn}, whatever the previous snapshot covered stays covered, even if it is ignored by now. */
    WorkspaceScan(Snapshots snapshots, boolean endsTurn) {
        this.snapshots = snapshots;
        this.workspace = snapshots.workspace;
        this.options = snapshots.options;
        this.endsTurn = endsTurn;
    }

    /** Finds what is there. New and changed files have no content until {@link #read} is called. */
    SnapshotNode walk(@Nullable SnapshotNode previous) throws IOException {
        FileStat stat = FileStat.of(workspace);
        if (stat == null || stat.type() != FileVersion.FOLDER) {
            throw new NoSuchFileException(workspace.toString());
        }
        GitListing earlier = snapshots.listings.get("");
        unchanged = new UnchangedEntries(previous);
        int expected = unchanged.entries();
        FutureTask<GitListing> asked = new FutureTask<>(() -> list(earlier, expected));
        Threads.daemon("reins-git", asked);
        unchanged.checkDisk();
        GitListing listing = await(asked);
        if (!endsTurn) {
            unchanged.checkCover(node -> listing.has(node.path)
                    && !snapshots.excluded.contains(node.path)
                    && (node.isOpenFolder() || node.stat.size() <= options.maxFileBytes()));
        }
        snapshots.listings.put("", listing);
        SnapshotNode root = node("", workspace, stat);
        enter(root, previous, listing);
        if (root.gap != null) {
            throw new AccessDeniedException(workspace.toString());
        }
        while (!unlisted.isEmpty()) {
            coverUnlisted();
        }
        return root;
    }

    private GitListing list(@Nullable GitListing earlier, int expected) throws IOException {
        Git git = Git.in(workspace, options.env());
        if (Ledger.inRepository(workspace)) {
            GitListing listing = listWithFallback(git, "", earlier, expected);
            // The rules of a repository that ignores the whole workspace would leave nothing to cover.
            boolean ignored = listing.isEmpty() && git.succeeds("check-ignore", "-q", ".");
            if (!ignored || Files.exists(workspace.resolve(".git"))) {
                return listing;
            }
        }
        return new GitListing(withoutRepository(git), "", earlier, 0);
    }

    /** A turn that broke the repository is the one that most needs an undo, so then the ignore files alone decide. */
    private GitListing listWithFallback(Git git, String folder, @Nullable GitListing earlier, int expected)
            throws IOException {
        try {
            return new GitListing(git, folder, earlier, expected);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException broken) {
            return new GitListing(withoutRepository(git), folder, earlier, 0);
        }
    }

    private Git withoutRepository(Git git) {
        return git.with("GIT_DIR", snapshots.store.folder().toString()).with("GIT_WORK_TREE", ".");
    }

    private SnapshotNode node(String path, Path file, FileStat stat) {
        return new SnapshotNode(path, file, stat, stat.isRecent(began));
    }

    private void enter(SnapshotNode folder, @Nullable SnapshotNode old, GitListing outer) throws IOException {
        FileTasks.checkInterrupt();
        List<SnapshotNode> known = old == null ? List.of() : old.children;
        GitListing listing = listingIn(folder, outer);
        folder.children = new ArrayList<>(known.size());
        if (old != null && old.isOpenFolder() && unchanged.isUntouched(old)) {
            for (SnapshotNode child : known) {
                add(folder, child.path, child.file, child, listing);
            }
            return;
        }
        Map<String, Path> entries = new TreeMap<>();
        try {
            for (Path entry : PrivateFiles.list(folder.file)) {
                entries.put(RawPaths.child(folder.path, RawPaths.raw(entry.getFileName())), entry);
            }
        } catch (NoSuchFileException vanished) {
            return;
        } catch (IOException e) {
            folder.gap = Reason.UNREADABLE;
            return;
        }
        Map<String, SnapshotNode> before = new HashMap<>();
        known.forEach(child -> before.put(child.path, child));
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            add(folder, entry.getKey(), entry.getValue(), before.get(entry.getKey()), listing);
        }
    }

    /** A submodule or a nested repository has rules of its own. */
    private GitListing listingIn(SnapshotNode folder, GitListing outer) throws IOException {
        if (folder.path.isEmpty() || !folder.file.resolve(".git").toFile().exists()) {
            return outer;
        }
        GitListing listing = listWithFallback(
                Git.in(folder.file, options.env()), folder.path, snapshots.listings.get(folder.path), 0);
        snapshots.listings.put(folder.path, listing);
        return listing;
    }

    private void add(SnapshotNode parent, String path, Path file, @Nullable SnapshotNode old, GitListing listing)
            throws IOException {
        if (snapshots.excluded.contains(path)) {
            return;
        }
        boolean wanted = listing.has(path) || (endsTurn && old != null && old.gap == null);
        if (old != null && wanted && (unchanged.isReusable(old) || holdsContent(old))) {
            parent.children.add(old);
            return;
        }
        FileStat stat;
        try {
            stat = old != null && unchanged.isUntouched(old) ? old.stat : FileStat.of(file);
        } catch (IOException e) {
            SnapshotNode node = new SnapshotNode(path, file, new FileStat(0, 0, 0, 0), true);
            node.gap = Reason.UNREADABLE;
            parent.children.add(node);
            return;
        }
        if (stat == null) {
            return;
        }
        SnapshotNode node = node(path, file, stat);
        parent.children.add(node);
        boolean wasIgnored = old != null && old.gap == Reason.IGNORED;
        if (path.equals(".git")) {
            node.gap = Reason.IGNORED;
        } else if (path.endsWith("/.git")) {
            node.gap = Reason.REPOSITORY;
        } else if (wanted) {
            cover(new FoundEntry(node, old, parent), listing);
        } else if (wasIgnored && listing.isComplete() && stat.type() != FileVersion.FOLDER) {
            node.gap = Reason.IGNORED;
        } else {
            unlisted.computeIfAbsent(listing, key -> new ArrayList<>()).add(new FoundEntry(node, old, parent));
        }
    }

    private boolean holdsContent(SnapshotNode old) {
        return !old.blob.isEmpty() && unchanged.isUntouched(old) && old.stat.size() <= options.maxFileBytes();
    }

    private void cover(FoundEntry found, GitListing listing) throws IOException {
        FileStat stat = found.node.stat;
        SnapshotNode old = found.old;
        if (stat.type() == FileVersion.FOLDER) {
            enter(found.node, old, listing);
        } else if (!stat.hasContent()) {
            found.node.gap = Reason.SPECIAL;
        } else if (stat.size() > options.maxFileBytes()) {
            found.node.gap = Reason.TOO_LARGE;
        } else if (old != null && holdsContent(old)) {
            found.node.blob = old.blob;
        } else {
            unread.add(found);
        }
    }

    private void coverUnlisted() throws IOException {
        Map<GitListing, List<FoundEntry>> round = unlisted;
        unlisted = new LinkedHashMap<>();
        for (Map.Entry<GitListing, List<FoundEntry>> entries : round.entrySet()) {
            List<String> paths =
                    entries.getValue().stream().map(each -> each.node.path).toList();
            Set<String> ignored = entries.getKey().ignored(paths);
            for (FoundEntry found : entries.getValue()) {
                if (ignored.contains(found.node.path)) {
                    found.node.gap = Reason.IGNORED;
                } else {
                    cover(found, entries.getKey());
                }
            }
        }
    }

    /** How many of the files to read are new, or have been written since the previous snapshot. */
    long changed() {
        return unread.stream()
                .filter(file -> file.old == null || !file.old.stat.matches(file.node.stat))
                .count();
    }

    /** Puts the content of every new or changed file into the snapshots.store. */
    void read(SnapshotProgress progress) throws IOException {
        try (Blobs blobs = new Blobs(snapshots.store)) {
            int done = 0;
            for (FoundEntry file : unread) {
                FileTasks.checkInterrupt();
                read(file, blobs);
                progress.files(++done, unread.size());
            }
            blobs.commit();
        }
    }

    private void read(FoundEntry file, Blobs blobs) throws IOException {
        SnapshotNode node = file.node;
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            try {
                FileStat stat = FileStat.of(node.file);
                if (stat == null) {
                    file.parent.children.remove(node);
                    return;
                }
                node.stat = stat;
                node.recent = stat.isRecent(began);
                if (!stat.hasContent() || stat.size() > options.maxFileBytes()) {
                    break;
                }
                SnapshotNode old = file.old;
                boolean same =
                        old != null && old.stat.size() == stat.size() && old.blob.equals(blobs.hash(node.file, stat));
                node.blob = old != null && same ? old.blob : blobs.put(node.file, stat);
                return;
            } catch (FileSystemException changedOrUnreadable) {
                // Tried again, in case it was being replaced.
            }
        }
        node.gap = node.stat.size() > options.maxFileBytes() ? Reason.TOO_LARGE : Reason.UNREADABLE;
    }

    /** Waits for work, and interrupts it if the wait is interrupted. */
    private static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            work.cancel(true);
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }
}
