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
 * Finds the files that a checkout, a pull or the like rewrote during a turn, from the reflog of one repository. A file with
 * uncommitted work is never among them, since an undo has to bring that work back. Nothing is written to the repository, and
 * none of its filters runs.
 */
final class HeadMoves {
    private static final int MAX_REFLOG_ENTRIES = 1000;
    private static final Pattern MAKES_COMMIT = Pattern.compile("(commit|cherry-pick|revert|am)\\b.*", Pattern.DOTALL);

    /**
     * What git made of a file.
     *
     * @param version null if a filter writes it, so that there is no telling
     * @param certain false after a reset, which may have left the file as it was
     */
    record CheckedOut(@Nullable FileVersion version, boolean certain) {
        boolean matches(FileVersion found) {
            return version == null || version.blob().equals(found.blob());
        }
    }

    private record ReflogEntry(String commit, long second, String action) {}

    private final Path repository;
    private final PathNames names;
    private final LooseBlobs loose;
    private Git git;

    HeadMoves(Path repository, PathNames names, LooseBlobs loose, Map<String, String> env) {
        this.repository = repository;
        this.names = names;
        this.loose = loose;
        this.git = Git.in(repository, env);
    }

    /** Those of a turn's changed files, given with the first change of each, that followed HEAD. */
    Map<String, CheckedOut> followers(String startCommit, long turnBegan, Map<String, VersionMove> changed)
            throws IOException {
        String reached = startCommit;
        boolean certain = true;
        Set<String> committed = new HashSet<>();
        List<ReflogEntry> entries = reflog(startCommit, TimeUnit.NANOSECONDS.toSeconds(turnBegan));
        while (!entries.isEmpty()
                && MAKES_COMMIT.matcher(entries.getLast().action).matches()) {
            entries.removeLast();
        }
        for (ReflogEntry entry : entries) {
            if (MAKES_COMMIT.matcher(entry.action).matches()) {
                committed.addAll(differences(reached, entry.commit).keySet());
            }
            certain &= entry.commit.equals(reached) || !entry.action.startsWith("reset");
            reached = entry.commit;
        }
        Map<String, CheckedOut> followers = new HashMap<>();
        Map<String, VersionMove> moves =
                reached.equals(startCommit) ? new HashMap<>() : differences(startCommit, reached);
        moves.keySet().removeIf(path -> committed.contains(path) || !changed.containsKey(name(path)));
        if (moves.isEmpty()) {
            return followers;
        }
        Set<String> filtered = disableFilters(moves.keySet());
        Map<String, FileVersion> before = onDisk(startCommit, moves, filtered, changed, VersionMove::from);
        before.forEach((path, clean) -> {
            if (!clean.blob()
                    .equals(requireNonNull(changed.get(name(path))).from().blob())) {
                moves.remove(path);
            }
        });
        Map<String, FileVersion> after = onDisk(reached, moves, filtered, changed, VersionMove::to);
        for (String path : moves.keySet()) {
            followers.put(name(path), new CheckedOut(after.get(path), certain));
        }
        return followers;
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

    /** The turn's entries, oldest first. The reflog counts seconds, so in the first one the start commit marks the place. */
    private List<ReflogEntry> reflog(String startCommit, long firstSecond) throws IOException {
        List<ReflogEntry> entries = new ArrayList<>();
        Iterator<String> fields = git.config("log.showSignature=false")
                .fields(
                        "log",
                        "-g",
                        "-z",
                        "-n" + MAX_REFLOG_ENTRIES,
                        "--date=unix",
                        "--format=%H%x00%gd%x00%gs",
                        "HEAD")
                .iterator();
        while (fields.hasNext()) {
            String commit = fields.next();
            ReflogEntry entry =
                    new ReflogEntry(commit, Long.parseLong("0" + fields.next().replaceAll("\\D", "")), fields.next());
            if (entry.second < firstSecond || (entry.second == firstSecond && commit.equals(startCommit))) {
                break;
            }
            entries.add(entry);
        }
        return new ArrayList<>(entries.reversed());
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
        Git apart = git.config("core.splitIndex=false", "core.sparseCheckout=false")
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
