package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a checkout, a pull or the like rewrote during a turn, from the reflog of one repository. Nothing is
 * written to the repository, and none of its filters runs.
 */
final class HeadMoves {
    private static final int MAX_REFLOG_ENTRIES = 1000;
    private static final String NO_SIGNATURES = "log.showSignature=false";
    private static final Pattern MAKES_COMMIT = Pattern.compile("(commit|cherry-pick|revert|am)\\b.*", Pattern.DOTALL);

    /**
     * A file in the commits before and after, as a checkout writes it.
     *
     * @param before null, like {@code after}, if a filter writes it, so that there is no telling
     * @param certain false after a reset, which may have left the file as it was
     */
    record CheckedOut(
            @Nullable FileVersion before, @Nullable FileVersion after, boolean certain) {}

    private record ReflogEntry(String commit, String time, String action) {
        /** Tells it from nearly every other entry. */
        String position() {
            return commit + " " + time + " " + action.hashCode();
        }
    }

    /** HEAD went from one commit to another that the turn did not make. */
    private record Move(String from, String to, boolean certain) {}

    private final Path repository;
    private final PathNames names;
    private final LooseBlobs loose;
    private Git git;

    HeadMoves(Path repository, PathNames names, LooseBlobs loose, Map<String, String> env) {
        this.repository = repository;
        this.names = names;
        this.loose = loose;
        this.git = Git.in(repository, env).offline();
    }

    /** Where HEAD and its reflog stand, starting with the commit's id; null if there is no commit. */
    static @Nullable String position(Git git) throws IOException {
        List<ReflogEntry> latest = reflog(git, 1);
        return latest.isEmpty() ? git.commit("HEAD") : latest.getFirst().position();
    }

    /** What git did, in order, to each of a turn's changed files. Those are given with their first change. */
    Map<String, List<CheckedOut>> followers(String start, long turnBegan, Map<String, VersionMove> changed)
            throws IOException {
        Set<String> committed = new HashSet<>();
        Map<String, List<CheckedOut>> followers = new HashMap<>();
        for (Move move : moves(start, turnBegan, committed)) {
            Map<String, VersionMove> files = differences(move.from, move.to);
            files.values().removeIf(file -> committed.contains(key(file)) || !changed.containsKey(name(file.path())));
            if (!files.isEmpty()) {
                Set<String> filtered = disableFilters(files.keySet());
                Map<String, FileVersion> before = onDisk(move.from, files, filtered, changed, VersionMove::from);
                Map<String, FileVersion> after = onDisk(move.to, files, filtered, changed, VersionMove::to);
                files.keySet()
                        .forEach(path -> followers
                                .computeIfAbsent(name(path), key -> new ArrayList<>())
                                .add(new CheckedOut(before.get(path), after.get(path), move.certain)));
            }
        }
        return followers;
    }

    private static String key(VersionMove move) {
        return move.to().blob() + " " + move.path();
    }

    /** The stretches of the reflog between the turn's own commits. The versions that those made go into {@code committed}. */
    private List<Move> moves(String start, long turnBegan, Set<String> committed) throws IOException {
        String from = start.split(" ", 2)[0];
        List<ReflogEntry> entries = reflog(git, MAX_REFLOG_ENTRIES);
        if (entries.isEmpty()) {
            // With no reflog, only a commit from before the turn is known not to be the turn's.
            String[] head = git.config(NO_SIGNATURES)
                    .line("log", "-1", "--format=%H %ct")
                    .split(" ", 2);
            boolean older = Long.parseLong(head[1]) < TimeUnit.NANOSECONDS.toSeconds(turnBegan);
            return older && !head[0].equals(from) ? List.of(new Move(from, head[0], false)) : List.of();
        }
        List<Move> moves = new ArrayList<>();
        String reached = from;
        boolean certain = true;
        for (ReflogEntry entry : entries.stream()
                .takeWhile(each -> !each.position().equals(start))
                .toList()
                .reversed()) {
            if (MAKES_COMMIT.matcher(entry.action).matches()) {
                moves.add(new Move(from, reached, certain));
                differences(reached, entry.commit).values().forEach(file -> committed.add(key(file)));
                from = entry.commit;
                certain = true;
            } else {
                certain &= entry.commit.equals(reached) || !entry.action.startsWith("reset");
            }
            reached = entry.commit;
        }
        moves.add(new Move(from, reached, certain));
        moves.removeIf(move -> move.from.equals(move.to));
        return moves;
    }

    /** One side of the moves as a checkout writes it, but for the filtered paths. Mostly the turn has seen that very blob. */
    private Map<String, FileVersion> onDisk(
            String commit,
            Map<String, VersionMove> moves,
            Set<String> filtered,
            Map<String, VersionMove> changed,
            Function<VersionMove, FileVersion> side)
            throws IOException {
        Map<String, FileVersion> versions = new HashMap<>();
        List<String> unseen = new ArrayList<>();
        moves.forEach((path, move) -> {
            FileVersion committed = side.apply(move);
            FileVersion seen = side.apply(requireNonNull(changed.get(name(path))));
            if (committed.isAbsent() || committed.blob().equals(seen.blob())) {
                versions.put(path, committed);
            } else if (!filtered.contains(path)) {
                unseen.add(path);
            }
        });
        if (!unseen.isEmpty()) {
            versions.putAll(checkOut(commit, unseen));
        }
        return versions;
    }

    private String name(String path) {
        return names.of(RawPaths.resolve(repository, path));
    }

    /** The latest first; none where no reflog is kept. */
    private static List<ReflogEntry> reflog(Git git, int most) throws IOException {
        List<ReflogEntry> entries = new ArrayList<>();
        byte[] output = git.config(NO_SIGNATURES)
                .attempt("log", "-g", "-z", "-n" + most, "--date=unix", "--format=%H%x00%gd%x00%gs", "HEAD", "--")
                .output();
        Iterator<String> fields = RawPaths.fields(output).iterator();
        while (fields.hasNext()) {
            entries.add(new ReflogEntry(fields.next(), fields.next(), fields.next()));
        }
        return entries;
    }

    /** By path from the folder, with the ids of the repository's blobs. A submodule has a reflog of its own. */
    private Map<String, VersionMove> differences(String from, String to) throws IOException {
        Map<String, VersionMove> moves = new HashMap<>();
        Iterator<String> fields = git.fields(
                        "diff-tree", "-r", "-z", "--raw", "--relative", "--ignore-submodules", from, to, "--")
                .iterator();
        while (fields.hasNext()) {
            String[] sides = fields.next().substring(1).split(" ", -1);
            String path = fields.next();
            moves.put(path, new VersionMove(path, version(sides[0], sides[2]), version(sides[1], sides[3])));
        }
        return moves;
    }

    private static FileVersion version(String mode, String blob) {
        return mode.equals("000000") ? FileVersion.ABSENT : new FileVersion(Integer.parseInt(mode, 8), blob);
    }

    /** Returns the paths that a filter would have been run for. */
    private Set<String> disableFilters(Set<String> paths) throws IOException {
        Set<String> drivers = new HashSet<>();
        byte[] keys = git.attempt("config", "-z", "--name-only", "--get-regexp", "^filter\\.")
                .output();
        for (String key : RawPaths.fields(keys)) {
            String section = RawPaths.text(key.substring(0, key.lastIndexOf('.')));
            drivers.add(section);
            git = git.config(section + ".smudge=", section + ".process=", section + ".required=false");
        }
        Set<String> filtered = new HashSet<>();
        if (!drivers.isEmpty()) {
            String answers = git.feed(String.join("\0", paths) + "\0", "check-attr", "-z", "--stdin", "filter");
            List<String> fields = RawPaths.fields(RawPaths.bytes(answers));
            for (int i = 0; i < fields.size(); i += 3) {
                if (drivers.contains("filter." + RawPaths.text(fields.get(i + 2)))) {
                    filtered.add(fields.get(i));
                }
            }
        }
        return filtered;
    }

    /** Has git write files of a commit into a scratch folder, with their line ends converted. */
    private Map<String, FileVersion> checkOut(String commit, List<String> paths) throws IOException {
        Map<String, FileVersion> versions = new HashMap<>();
        Path scratch = loose.folder().resolve("checkout");
        PrivateFiles.deleteTree(scratch);
        Git apart = git.withoutFilters()
                .config("core.splitIndex=false", "core.sparseCheckout=false")
                .with("GIT_INDEX_FILE", PrivateFiles.createFolders(scratch) + "/index");
        apart.run("read-tree", commit);
        apart.feed(
                String.join("\0", paths) + "\0", "checkout-index", "-z", "--stdin", "--prefix=" + scratch + "/files/");
        Path files = scratch.resolve("files").resolve(git.line("rev-parse", "--show-prefix"));
        for (String path : paths) {
            Path file = RawPaths.resolve(files, path);
            versions.put(path, loose.add(file, FileStat.require(file)));
        }
        return versions;
    }
}
