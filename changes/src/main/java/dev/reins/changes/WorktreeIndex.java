package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A scratch copy of a working tree's index, brought up to date with its files. The repository gets no new object. Paths are raw. */
final class WorktreeIndex {
    static final String SUBMODULE_MODE = "160000";

    /** The commit of each submodule. */
    final Map<String, String> submodules = new TreeMap<>();

    /** The repositories in the working tree that git knows nothing of. */
    final Set<String> nestedRepositories = new TreeSet<>();

    private final Git git;
    private final Path folder;
    private final LetterCase spelling;
    private final List<String> files = new ArrayList<>();

    /** {@code base} is the commit that it will be compared with. */
    WorktreeIndex(Git repository, Path folder, Path copy, String base) throws IOException {
        Path index = Path.of(repository.line("rev-parse", "--absolute-git-dir"), "index");
        if (Files.exists(index)) {
            // Its time tells git which entries are too new to trust.
            Files.copy(index, copy, StandardCopyOption.COPY_ATTRIBUTES);
        }
        this.git = repository
                .with("GIT_INDEX_FILE", copy.toString())
                .config("core.safecrlf=false", "core.splitIndex=false", "core.sparseCheckout=false");
        this.folder = folder;
        this.spelling = new LetterCase(folder);
        readEntries();
        update(base);
    }

    /** Git overlooks edits to a file that is marked assume-unchanged or skip-worktree, and they are work all the same. */
    private void readEntries() throws IOException {
        List<String> marked = new ArrayList<>();
        for (String entry : git.fields("ls-files", "-z", "-v", "--stage")) {
            String path = entry.substring(entry.indexOf('\t') + 1);
            char tag = entry.charAt(0);
            // A sparse checkout marks the files that it leaves out, which nobody deleted.
            boolean skipped = tag == 's' || tag == 'S';
            if (tag == 'h' || (skipped && Files.exists(RawPaths.resolve(folder, path), NOFOLLOW_LINKS))) {
                marked.add(path);
            }
            if (entry.startsWith(SUBMODULE_MODE, 2)) {
                submodules.put(path, entry.split(" ", 4)[2]);
            } else {
                files.add(path);
            }
        }
        updateIndex(marked, "--no-assume-unchanged");
        updateIndex(marked, "--no-skip-worktree");
    }

    private void update(String base) throws IOException {
        Set<String> gone = new HashSet<>();
        Set<String> changed = new HashSet<>();
        Iterator<String> fields = git.fields("diff-files", "-z", "--name-status", "--ignore-submodules=all")
                .iterator();
        while (fields.hasNext()) {
            (fields.next().equals("D") ? gone : changed).add(fields.next());
        }
        if (Files.exists(folder.resolve(".GIT"))) {
            findRenamesInCase(gone, changed);
        }
        changed.removeAll(gone);
        updateIndex(gone, "--force-remove");
        for (String path : git.fields("ls-files", "-z", "--others", "--exclude-standard")) {
            if (path.endsWith("/")) {
                nestedRepositories.add(path.substring(0, path.length() - 1));
            } else {
                changed.add(path);
            }
        }
        // A file that git was only told to stop tracking has not been deleted.
        for (String path : git.fields("diff-index", "-z", "--cached", "--name-only", "--diff-filter=D", base, "--")) {
            if (spelling.exists(path) && !Files.isDirectory(RawPaths.resolve(folder, path), NOFOLLOW_LINKS)) {
                changed.add(path);
            }
        }
        changed.removeIf(path -> Files.isDirectory(RawPaths.resolve(folder, path), NOFOLLOW_LINKS));
        updateIndex(changed, "--info-only", "--add", "--remove", "--replace");
    }

    /** On a disk that ignores letter case, git does not see that a file or a folder was renamed only in that. */
    private void findRenamesInCase(Set<String> gone, Set<String> changed) throws IOException {
        spelling.add(files);
        for (String path :
                git.config("core.ignorecase=false").fields("ls-files", "-z", "--others", "--exclude-standard")) {
            for (String tracked : spelling.otherSpellings(path)) {
                if (!spelling.exists(tracked)) {
                    gone.add(tracked);
                    changed.add(path);
                }
            }
        }
    }

    private void updateIndex(Collection<String> paths, String... flags) throws IOException {
        if (!paths.isEmpty()) {
            List<String> command = new ArrayList<>(List.of("update-index"));
            command.addAll(List.of(flags));
            command.addAll(List.of("-z", "--stdin"));
            git.config("core.ignorecase=false").feed(String.join("\0", paths) + "\0", command.toArray(String[]::new));
        }
    }

    /** How the files differ from a commit, with git's modes and blob ids. */
    List<VersionMove> changesSince(String commit) throws IOException {
        return moves(git.fields("diff-index", "-z", "--cached", "--raw", "--ignore-submodules=none", commit, "--"));
    }

    /** Reads a diff in git's raw format. */
    static List<VersionMove> moves(List<String> raw) {
        List<VersionMove> moves = new ArrayList<>();
        Iterator<String> fields = raw.iterator();
        while (fields.hasNext()) {
            String[] sides = fields.next().substring(1).split(" ", -1);
            moves.add(new VersionMove(fields.next(), version(sides[0], sides[2]), version(sides[1], sides[3])));
        }
        return moves;
    }

    private static FileVersion version(String mode, String blob) {
        return mode.equals("000000") ? FileVersion.ABSENT : new FileVersion(Integer.parseInt(mode, 8), blob);
    }

    static boolean isSubmodule(FileVersion version) {
        return version.type() == Integer.parseInt(SUBMODULE_MODE, 8);
    }
}
