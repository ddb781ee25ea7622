package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges a worktree's changes ("theirs") into the original working tree ("ours"). Every result goes into a scratch store
 * first, so that the user's files are written only when all of them merge.
 */
final class WorktreeMerge {
    private static final int EXECUTE = 0111;

    private final Path worktree;
    private final Path origin;
    private final Git git;
    private final SnapshotStore scratch;
    private final Blobs blobs;
    private final FileRestorer restore;
    private final Map<String, VersionMove> moves = new TreeMap<>();
    private final List<String> merged = new ArrayList<>();
    private final Set<String> conflicts = new HashSet<>();

    private WorktreeMerge(Path worktree, Path origin, SnapshotStore scratch, Blobs blobs, FileRestorer restore) {
        this.worktree = worktree;
        this.origin = origin;
        this.git = Git.in(origin, scratch.env());
        this.scratch = scratch;
        this.blobs = blobs;
        this.restore = restore;
    }

    static Worktree.BroughtBack run(WorktreeDelta delta, Path worktree, Path origin, Map<String, String> env)
            throws IOException {
        SnapshotStore scratch = new SnapshotStore(Files.createTempDirectory("reins-merge-"), env);
        try (Blobs blobs = new Blobs(scratch);
                FileRestorer restore = new FileRestorer(origin, scratch)) {
            scratch.create();
            return new WorktreeMerge(worktree, origin, scratch, blobs, restore).run(delta);
        } finally {
            PrivateFiles.deleteTree(scratch.folder());
        }
    }

    private Worktree.BroughtBack run(WorktreeDelta delta) throws IOException {
        Map<String, String> ourIds = ourIds(delta.paths());
        for (VersionMove change : delta.moves()) {
            add(change, ourIds.getOrDefault(change.path(), ""));
        }
        for (VersionMove change : delta.moves()) {
            for (String parent : RawPaths.parents(change.path())) {
                if (restore.current(parent).isFolder()
                        && !Files.exists(RawPaths.resolve(worktree, parent), LinkOption.NOFOLLOW_LINKS)) {
                    moves.putIfAbsent(parent, new VersionMove(parent, restore.current(parent), FileVersion.ABSENT));
                }
            }
        }
        conflicts.addAll(restore.plan(moves.values()));
        List<String> leftBehind = RawPaths.texts(delta.leftBehind());
        if (!conflicts.isEmpty()) {
            return new Worktree.BroughtBack(List.of(), List.of(), RawPaths.texts(conflicts), leftBehind);
        }
        blobs.commit();
        List<VersionMove> plan = restore.backUp();
        try {
            restore.apply();
        } catch (IOException e) {
            try (FileRestorer salvage = new FileRestorer(origin, scratch);
                    FileRestorer back = new FileRestorer(origin, scratch)) {
                List<VersionMove> done = salvage.recoverInterrupted(plan);
                back.plan(done.stream().map(VersionMove::reversed).toList());
                back.apply();
            }
            throw e;
        }
        return new Worktree.BroughtBack(
                RawPaths.texts(VersionMove.files(moves.values())), RawPaths.texts(merged), List.of(), leftBehind);
    }

    /** The ids that the user's files would get if added, after line-end conversion and filters. */
    private Map<String, String> ourIds(List<String> paths) throws IOException {
        List<String> present = new ArrayList<>();
        StringBuilder input = new StringBuilder();
        for (String path : paths) {
            if (restore.current(path).isFile()) {
                present.add(path);
                input.append(RawPaths.quoted(path)).append('\n');
            }
        }
        Iterator<String> lines =
                git.feed(input, "hash-object", "--stdin-paths").lines().iterator();
        Map<String, String> ids = new HashMap<>();
        present.forEach(path -> ids.put(path, lines.next()));
        return ids;
    }

    private void add(VersionMove change, String ourId) throws IOException {
        String path = change.path();
        FileVersion base = change.from();
        FileVersion ours = restore.current(path);
        Path theirFile = RawPaths.resolve(worktree, path);
        FileVersion theirs = change.to().isAbsent() ? FileVersion.ABSENT : store(theirFile);
        boolean alike = ours.type() == theirs.type() && ours.blob().equals(theirs.blob());
        FileVersion wanted;
        if (holds(path, ours, ourId, base)) {
            wanted = theirs;
        } else if (holds(path, ours, ourId, change.to()) || (theirs.hasContent() && alike)) {
            wanted = ours;
        } else if (ours.isFile() && base.isFile() && theirs.isFile()) {
            wanted = base.blob().equals(change.to().blob()) ? ours : mergeText(path, base);
        } else {
            wanted = null;
        }
        if (wanted == null) {
            conflicts.add(path);
            return;
        }
        if (ours.isFile() && wanted.isFile()) {
            wanted = new FileVersion(mode(ours.mode(), change), wanted.blob());
        } else if (wanted.isAbsent() && ours.hasContent() && Files.isDirectory(theirFile, LinkOption.NOFOLLOW_LINKS)) {
            wanted = new FileVersion(
                    Objects.requireNonNull(FileStat.of(theirFile)).mode(), "");
        }
        if (!wanted.equals(ours)) {
            if (ours.hasContent()) {
                // For the way back, should a later write fail.
                store(RawPaths.resolve(origin, path));
            }
            moves.put(path, new VersionMove(path, ours, wanted));
        }
    }

    /** Whether the user's path has the content that the repository knows as this version. */
    private boolean holds(String path, FileVersion ours, String ourId, FileVersion known) throws IOException {
        if (known.isAbsent() || ours.type() != known.type()) {
            return known.isAbsent() && (ours.isAbsent() || ours.isFolder());
        }
        boolean same = known.blob().equals(ourId) || known.blob().equals(ours.blob());
        if (same || ours.type() != FileVersion.LINK) {
            return same;
        }
        String target = RawPaths.raw(git.run("cat-file", "blob", known.blob()));
        return target.equals(RawPaths.raw(Files.readSymbolicLink(RawPaths.resolve(origin, path))));
    }

    /** The user's permission bits, with the worktree's change to the execute bit. */
    private static int mode(int ours, VersionMove change) {
        if (change.from().mode() == change.to().mode()) {
            return ours;
        }
        return (change.to().mode() & EXECUTE) == 0 ? ours & ~EXECUTE : ours | ((ours & 0444) >> 2);
    }

    /** Null if the changes overlap, or if the file is binary. */
    private @Nullable FileVersion mergeText(String path, FileVersion base) throws IOException {
        Path folder = scratch.folder();
        Files.write(
                folder.resolve("base"), git.run("cat-file", "--filters", "--path=" + RawPaths.text(path), base.blob()));
        Files.write(folder.resolve("ours"), Files.readAllBytes(RawPaths.resolve(origin, path)));
        Files.write(folder.resolve("theirs"), Files.readAllBytes(RawPaths.resolve(worktree, path)));
        if (!scratch.git().succeeds("merge-file", "--quiet", "ours", "base", "theirs")) {
            return null;
        }
        FileVersion result = store(folder.resolve("ours"));
        if (!result.blob().equals(restore.current(path).blob())) {
            merged.add(path);
        }
        return result;
    }

    private FileVersion store(Path file) throws IOException {
        FileStat stat = FileStat.of(file);
        if (stat == null || !stat.hasContent()) {
            throw new IOException(file + " changed meanwhile; try again");
        }
        return new FileVersion(stat.mode(), blobs.put(file, stat));
    }
}
