package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Compares a worktree with its checkout as both are now, file by file. It writes to neither. Paths are raw, and start at the top. */
final class WorktreeComparison implements AutoCloseable {
    final WorktreeState state;
    final List<WorktreeDelta> deltas;
    final WorktreeIgnoredFiles ignored;

    /** The checkout's files. */
    final FileRestorer checkout;

    final Map<String, FileMerge> files = new TreeMap<>();

    /** Work that no merge can bring. */
    final Set<String> leftBehind = new TreeSet<>();

    private final Worktree worktree;
    private final MergeScratch scratch;
    private final Map<String, VersionMove> mergedByRef = new HashMap<>();

    WorktreeComparison(Worktree worktree, MergeScratch scratch) throws IOException {
        this.worktree = worktree;
        this.scratch = scratch;
        this.state = WorktreeState.read(worktree.path());
        this.ignored = new WorktreeIgnoredFiles(state);
        readMergeRef();
        Set<String> merged = new TreeSet<>(state.merges.keySet());
        merged.addAll(mergedByRef.keySet());
        this.deltas = WorktreeDelta.of(worktree.repository(), scratch);
        this.checkout = new FileRestorer(worktree.origin(), scratch.store);
        for (WorktreeDelta delta : deltas) {
            ignored.addFrom(delta.repository());
            leftBehind.addAll(delta.leftBehind());
            ignored.files.removeAll(new HashSet<>(VersionMove.files(delta.moves())));
            checkout.distinguishCase(VersionMove.files(delta.moves()));
        }
        checkout.distinguishCase(merged);
        leftBehind.addAll(ignored.repositories);
        for (WorktreeDelta delta : deltas) {
            compare(delta, merged);
        }
        for (String path : ignored.files) {
            compareIgnored(path);
        }
    }

    /** Earlier releases kept the files of their last merge as a commit on top of the worktree's head. */
    private void readMergeRef() throws IOException {
        RepositoryPair project = worktree.repository();
        Git git = project.inWorktree();
        String commit = git.commit(worktree.mergeRef());
        if (commit != null) {
            String base = project.base(project.sharedCommit(commit + "^"), commit + "^");
            WorktreeIndex.moves(git.fields("diff-tree", "-r", "-z", "--raw", "--ignore-submodules", base, commit, "--"))
                    .forEach(move -> mergedByRef.put(move.path(), move));
        }
    }

    private void compare(WorktreeDelta delta, Set<String> merged) throws IOException {
        RepositoryPair repository = delta.repository();
        Map<String, VersionMove> changes = new TreeMap<>();
        delta.moves().forEach(move -> changes.put(move.path(), move));
        addReverted(delta, merged, changes);
        Map<String, FileContent> ownWork = new HashMap<>();
        for (String path : delta.dropped()) {
            VersionMove change = changes.get(path);
            if (change != null && !state.mergesOf(path).isEmpty()) {
                WorktreeState.PastMerge last = state.mergesOf(path).getLast();
                FileContent own = withoutDroppedCommits(delta, change, last.theirs());
                ownWork.put(path, own);
                changes.put(path, new VersionMove(path, last.base(), own.version()));
            }
        }
        List<String> present = new ArrayList<>();
        for (String path : changes.keySet()) {
            if (checkout.current(path).isFile()) {
                present.add(repository.within(path));
            }
        }
        Map<String, String> ourIds = blobIds(repository.inCheckout(), present);
        Set<String> ignoredByUser = IncludedFiles.ignoredAmong(repository.inCheckout(), present);
        Map<String, String> renamed = renamesInCase(changes);
        Set<String> moving = new HashSet<>();
        for (Map.Entry<String, String> rename : renamed.entrySet()) {
            if (checkout.current(rename.getKey()).isAbsent()) {
                moving.add(rename.getValue());
            }
        }
        for (VersionMove change : changes.values()) {
            FileTasks.checkInterrupt();
            String path = change.path();
            FileContent theirs = ownWork.containsKey(path) ? ownWork.get(path) : theirs(change);
            if (delta.uncommitted().contains(path) && theirs.version().blob().equals(state.prepared.get(path))) {
                continue;
            }
            // A file that was renamed in letter case takes the user's edits along.
            String old = renamed.getOrDefault(path, path);
            String ourPath = checkout.current(path).isAbsent() ? old : path;
            FileVersion base = requireNonNull(changes.get(old)).from();
            FileContent ours = ours(ourPath);
            String ourId = ourIds.getOrDefault(
                    repository.within(ourPath), ours.version().blob());
            boolean unchanged = ours.version().type() == base.type() && ourId.equals(base.blob());
            boolean leaves = moving.contains(path);
            FileMerge.BlobLoader loader =
                    blob -> (unchanged || leaves) && blob.equals(base) ? ours : delta.load(path, blob, scratch);
            boolean secret = ignoredByUser.contains(repository.within(ourPath));
            FileMerge file = new FileMerge(path, base, ours, theirs, secret, loader, history(delta, path), scratch);
            file.compare(ours.version().type() == change.to().type()
                    && ourId.equals(change.to().blob()));
            files.put(path, file);
        }
    }

    /**
     * The user may have committed merged work, and dropped that commit after the worktree was rebased onto it. The worktree's own
     * work on such a file is what was merged, with the changes since the rebase.
     */
    private FileContent withoutDroppedCommits(WorktreeDelta delta, VersionMove change, FileContent merged)
            throws IOException {
        FileContent theirs = theirs(change);
        FileContent base = delta.load(change.path(), change.from(), scratch);
        return MergeScratch.areText(merged, base, theirs)
                ? scratch.merge(merged, base, theirs, Worktree.Resolution.THEIRS)
                        .withMode(theirs.version().mode())
                : theirs;
    }

    /** Adds the files that were merged earlier and are now as in the base, since the worktree may have taken its change back. */
    private void addReverted(WorktreeDelta delta, Set<String> merged, Map<String, VersionMove> changes)
            throws IOException {
        RepositoryPair repository = delta.repository();
        List<String> paths = merged.stream()
                .filter(path -> !changes.containsKey(path) && !ignored.files.contains(path))
                .filter(path -> deltaOf(path).repository().equals(repository))
                .toList();
        if (paths.isEmpty()) {
            return;
        }
        Map<String, FileVersion> tree = new HashMap<>();
        for (String entry : repository.inWorktree().fields("ls-tree", "-r", "-z", delta.base())) {
            String[] parts = entry.split("[ \t]", 4);
            tree.put(repository.fromTop(parts[3]), new FileVersion(Integer.parseInt(parts[0], 8), parts[2]));
        }
        LetterCase spelling = new LetterCase(worktree.path());
        for (String path : paths) {
            FileVersion version = tree.getOrDefault(path, FileVersion.ABSENT);
            boolean onDisk = spelling.exists(path)
                    && !Files.isDirectory(RawPaths.resolve(worktree.path(), path), NOFOLLOW_LINKS);
            if (onDisk == version.hasContent()) {
                changes.put(path, new VersionMove(path, version, version));
            }
        }
    }

    /** The old path for each new one that differs from it only in letter case. */
    private static Map<String, String> renamesInCase(Map<String, VersionMove> changes) {
        Map<String, String> deleted = new HashMap<>();
        for (VersionMove move : changes.values()) {
            if (move.to().isAbsent() && move.from().hasContent()) {
                deleted.put(LetterCase.folded(move.path()), move.path());
            }
        }
        Map<String, String> renamed = new HashMap<>();
        for (VersionMove move : changes.values()) {
            String old = move.from().isAbsent() && move.to().hasContent()
                    ? deleted.remove(LetterCase.folded(move.path()))
                    : null;
            if (old != null) {
                renamed.put(move.path(), old);
            }
        }
        return renamed;
    }

    /** Its base is what was copied or set up, of which only the id is known. */
    private void compareIgnored(String path) throws IOException {
        FileTasks.checkInterrupt();
        FileContent theirs = FileContent.read(RawPaths.resolve(worktree.path(), path), scratch.blobs);
        String prepared = state.prepared.getOrDefault(path, "");
        if (!theirs.version().blob().equals(prepared)) {
            FileContent ours = ours(path);
            FileVersion base = prepared.isEmpty() || ours.isAbsent()
                    ? FileVersion.ABSENT
                    : new FileVersion(theirs.version().mode(), prepared);
            FileMerge.FileHistory history = new FileMerge.FileHistory(state.mergesOf(path), null);
            FileMerge file =
                    new FileMerge(path, base, ours, theirs, true, id -> FileContent.of(id, null), history, scratch);
            file.compare(false);
            files.put(path, file);
        }
    }

    private FileMerge.FileHistory history(WorktreeDelta delta, String path) throws IOException {
        List<WorktreeState.PastMerge> merges = new ArrayList<>(state.mergesOf(path));
        VersionMove byRef = mergedByRef.get(path);
        if (byRef != null) {
            FileContent brought = delta.load(path, byRef.to(), scratch);
            merges.addFirst(new WorktreeState.PastMerge(byRef.from(), brought, null, brought));
        }
        return new FileMerge.FileHistory(merges, state.conflicts.get(path));
    }

    private FileContent ours(String path) throws IOException {
        return FileContent.of(checkout.current(path), RawPaths.resolve(worktree.origin(), path));
    }

    /** Its execute bit is git's, since a file system may have none that means anything. */
    private FileContent theirs(VersionMove change) throws IOException {
        if (change.to().isAbsent()) {
            return FileContent.ABSENT;
        }
        FileContent content = FileContent.read(RawPaths.resolve(worktree.path(), change.path()), scratch.blobs);
        boolean executable = FileMerge.isExecutable(change.to());
        return FileMerge.isExecutable(content.version()) == executable
                ? content
                : content.withMode(FileMerge.withExecutable(content.version().mode(), executable));
    }

    /** The ids that files would get if added, after line-end conversion and filters. */
    private static Map<String, String> blobIds(Git git, List<String> paths) throws IOException {
        Map<String, String> ids = new HashMap<>();
        if (!paths.isEmpty()) {
            String input =
                    paths.stream().map(path -> RawPaths.quoted(path) + "\n").collect(Collectors.joining());
            Iterator<String> lines =
                    git.feed(input, "hash-object", "--stdin-paths").lines().iterator();
            paths.forEach(path -> ids.put(path, lines.next()));
        }
        return ids;
    }

    /** That of the innermost repository around a path. */
    WorktreeDelta deltaOf(String path) {
        return deltas.reversed().stream()
                .filter(delta -> delta.repository().contains(path))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the user's own lines have replaced merged ones, of which the checkout's history has no copy either. */
    boolean isLastCopyOfSuperseded(FileMerge file) throws IOException {
        WorktreeState.PastMerge past = file.builtOn;
        if (!file.superseded || past == null || past.after().isAbsent()) {
            return false;
        }
        WorktreeDelta delta = deltaOf(file.path);
        String object = "--find-object=" + past.after().version().blob();
        return delta.repository()
                .inCheckout()
                .attempt("log", "-1", "--no-show-signature", "--format=%H", object, delta.base() + "..HEAD", "--")
                .text()
                .isBlank();
    }

    /** Whether the worktree has something of this file that the checkout lacks. */
    boolean isUnmerged(FileMerge file) throws IOException {
        return file.result == null || file.changesCheckout() || isLastCopyOfSuperseded(file);
    }

    Worktree.Unmerged unmerged() throws IOException {
        Set<String> tracked = new HashSet<>(leftBehind);
        Set<String> untracked = new HashSet<>();
        for (FileMerge file : files.values()) {
            if (isUnmerged(file)) {
                (ignored.files.contains(file.path) ? untracked : tracked).add(file.path);
            }
        }
        List<String> mergedHeads = new ArrayList<>(state.heads);
        mergedHeads.add(worktree.mergeRef());
        List<String> commits = new ArrayList<>();
        for (WorktreeDelta delta : deltas) {
            commits.addAll(delta.unmergedCommits(delta.tips(worktree.branch()), mergedHeads, tracked));
        }
        return new Worktree.Unmerged(
                commits,
                RawPaths.texts(tracked),
                RawPaths.texts(untracked),
                RawPaths.texts(ignored.generated),
                RawPaths.texts(ignored.output));
    }

    @Override
    public void close() {
        checkout.close();
    }
}
