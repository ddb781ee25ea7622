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
final class Merge {
    private static final int EXECUTE = 0111;

    private final Path worktree;
    private final Path origin;
    private final Git git;
    private final Store scratch;
    private final Blobs blobs;
    private final Restore restore;
    private final Map<String, Move> moves = new TreeMap<>();
    private final List<String> merged = new ArrayList<>();
    private final Set<String> conflicts = new HashSet<>();

    private Merge(Path worktree, Path origin, Store scratch, Blobs blobs, Restore restore) {
        this.worktree = worktree;
        this.origin = origin;
        this.git = Git.in(origin, scratch.env());
        this.scratch = scratch;
        this.blobs = blobs;
        this.restore = restore;
    }

    static Worktree.BroughtBack run(Harvest harvest, Path worktree, Path origin, Map<String, String> env)
            throws IOException {
        Store scratch = new Store(Files.createTempDirectory("reins-merge-"), env);
        try (Blobs blobs = scratch.blobs();
                Restore restore = new Restore(origin, scratch)) {
            scratch.create();
            return new Merge(worktree, origin, scratch, blobs, restore).run(harvest);
        } finally {
            PrivateFiles.deleteTree(scratch.folder());
        }
    }

    private Worktree.BroughtBack run(Harvest harvest) throws IOException {
        Map<String, String> ourIds = ourIds(harvest.paths());
        for (Move change : harvest.moves()) {
            add(change, ourIds.getOrDefault(change.path(), ""));
        }
        for (Move change : harvest.moves()) {
            for (String parent : Names.parents(change.path())) {
                if (restore.current(parent).isFolder()
                        && !Files.exists(Names.resolve(worktree, parent), LinkOption.NOFOLLOW_LINKS)) {
                    moves.putIfAbsent(parent, new Move(parent, restore.current(parent), Version.ABSENT));
                }
            }
        }
        conflicts.addAll(restore.plan(moves.values()));
        List<String> leftBehind = Names.texts(harvest.leftBehind());
        if (!conflicts.isEmpty()) {
            return new Worktree.BroughtBack(List.of(), List.of(), Names.texts(conflicts), leftBehind);
        }
        blobs.commit();
        List<Move> plan = restore.secure();
        try {
            restore.apply();
        } catch (IOException e) {
            try (Restore salvage = new Restore(origin, scratch);
                    Restore back = new Restore(origin, scratch)) {
                back.plan(salvage.salvage(plan).stream().map(Move::reversed).toList());
                back.apply();
            }
            throw e;
        }
        return new Worktree.BroughtBack(
                Names.texts(Move.files(moves.values())), Names.texts(merged), List.of(), leftBehind);
    }

    /** The ids that the user's files would get if added, after line-end conversion and filters. */
    private Map<String, String> ourIds(List<String> paths) throws IOException {
        List<String> present = new ArrayList<>();
        StringBuilder input = new StringBuilder();
        for (String path : paths) {
            if (restore.current(path).type() == Version.FILE) {
                present.add(path);
                input.append(Names.quoted(path)).append('\n');
            }
        }
        Iterator<String> lines = Names.raw(git.feed(Names.bytes(input.toString()), "hash-object", "--stdin-paths"))
                .lines()
                .iterator();
        Map<String, String> ids = new HashMap<>();
        present.forEach(path -> ids.put(path, lines.next()));
        return ids;
    }

    private void add(Move change, String ourId) throws IOException {
        String path = change.path();
        Version base = change.from();
        Version ours = restore.current(path);
        Version theirs = change.to().isAbsent() ? Version.ABSENT : store(Names.resolve(worktree, path));
        Version wanted;
        if (holds(path, ours, ourId, base)) {
            wanted = theirs;
        } else if (holds(path, ours, ourId, change.to())
                || (theirs.hasContent()
                        && ours.type() == theirs.type()
                        && ours.blob().equals(theirs.blob()))) {
            wanted = ours;
        } else if (ours.type() == Version.FILE && base.type() == Version.FILE && theirs.type() == Version.FILE) {
            wanted = base.blob().equals(change.to().blob()) ? ours : mergeText(path, base);
        } else {
            wanted = null;
        }
        if (wanted == null) {
            conflicts.add(path);
            return;
        }
        if (ours.type() == Version.FILE && wanted.type() == Version.FILE) {
            wanted = new Version(mode(ours.mode(), change), wanted.blob());
        } else if (wanted.isAbsent()
                && ours.hasContent()
                && Files.isDirectory(Names.resolve(worktree, path), LinkOption.NOFOLLOW_LINKS)) {
            wanted = new Version(
                    Objects.requireNonNull(Stat.of(Names.resolve(worktree, path)))
                            .mode(),
                    "");
        }
        if (!wanted.equals(ours)) {
            if (ours.hasContent()) {
                // For the way back, should a later write fail.
                store(Names.resolve(origin, path));
            }
            moves.put(path, new Move(path, ours, wanted));
        }
    }

    /** Whether the user's path has the content that the repository knows as this version. */
    private boolean holds(String path, Version ours, String ourId, Version known) throws IOException {
        if (known.isAbsent() || ours.type() != known.type()) {
            return known.isAbsent() && (ours.isAbsent() || ours.isFolder());
        }
        return known.blob().equals(ourId)
                || known.blob().equals(ours.blob())
                || (ours.type() == Version.LINK
                        && Names.raw(git.run("cat-file", "blob", known.blob()))
                                .equals(Names.raw(Files.readSymbolicLink(Names.resolve(origin, path)))));
    }

    /** The user's permission bits, with the worktree's change to the execute bit. */
    private static int mode(int ours, Move change) {
        if (change.from().mode() == change.to().mode()) {
            return ours;
        }
        return (change.to().mode() & EXECUTE) == 0 ? ours & ~EXECUTE : ours | ((ours & 0444) >> 2);
    }

    /** Null if the changes overlap, or if the file is binary. */
    private @Nullable Version mergeText(String path, Version base) throws IOException {
        Path folder = scratch.folder();
        Files.write(
                folder.resolve("base"), git.run("cat-file", "--filters", "--path=" + Names.text(path), base.blob()));
        Files.write(folder.resolve("ours"), Files.readAllBytes(Names.resolve(origin, path)));
        Files.write(folder.resolve("theirs"), Files.readAllBytes(Names.resolve(worktree, path)));
        if (scratch.git()
                        .attempt("merge-file", "--quiet", "ours", "base", "theirs")
                        .status()
                != 0) {
            return null;
        }
        Version result = store(folder.resolve("ours"));
        if (!result.blob().equals(restore.current(path).blob())) {
            merged.add(path);
        }
        return result;
    }

    private Version store(Path file) throws IOException {
        Stat stat = Stat.of(file);
        if (stat == null || (stat.type() != Version.FILE && stat.type() != Version.LINK)) {
            throw new IOException(file + " changed meanwhile; try again");
        }
        return new Version(stat.mode(), blobs.put(file, stat));
    }
}
