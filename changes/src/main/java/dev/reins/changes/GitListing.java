package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of one repository, or of a folder in none, that git lists as tracked or not ignored. */
final class GitListing {
    /** Git searches the whole tree for untracked files if more than one entry in this many is expected to be one. */
    private static final int MANY_UNTRACKED = 10;

    private final Git git;
    /** The folder's raw path in the workspace with a slash, or empty for the workspace. */
    private final String prefix;

    private final ListedPaths tracked;
    private final @Nullable ListedPaths untracked;

    /** The files that git printed, with their folders. */
    private static final class ListedPaths {
        private final byte[] output;
        private final Set<String> paths;

        ListedPaths(byte[] output, String prefix) {
            this.output = output;
            List<String> names = RawPaths.fields(output);
            paths = HashSet.newHashSet(names.size() * 5 / 4);
            for (String name : names) {
                String path = prefix.isEmpty() ? name : prefix + name;
                while (paths.add(path) && path.indexOf('/') >= 0) {
                    path = RawPaths.parent(path);
                }
            }
        }
    }

    /**
     * Asks git. Its search for untracked files costs half of a {@code git status}, so where there are few it is left
     * out, and the caller asks {@link #ignored} about each.
     *
     * @param earlier a listing of the same folder, which spares the parsing if nothing has come or gone
     * @param expected how many entries the folder had in the previous snapshot, or 0 if that is not known
     */
    GitListing(Git git, String folder, @Nullable GitListing earlier, int expected) throws IOException {
        this.git = git;
        prefix = folder.isEmpty() ? "" : folder + "/";
        tracked = ask("--cached", earlier == null ? null : earlier.tracked);
        boolean few = expected > 0 && expected - tracked.paths.size() <= expected / MANY_UNTRACKED;
        untracked = few ? null : ask("--others", earlier == null ? null : earlier.untracked);
    }

    private ListedPaths ask(String which, @Nullable ListedPaths earlier) throws IOException {
        byte[] output = git.config("core.precomposeUnicode=false").run("ls-files", "-z", which, "--exclude-standard");
        return earlier != null && Arrays.equals(earlier.output, output) ? earlier : new ListedPaths(output, prefix);
    }

    boolean isEmpty() {
        return tracked.paths.isEmpty() && (untracked == null || untracked.paths.isEmpty());
    }

    /** Whether git named the untracked files too. */
    boolean isComplete() {
        return untracked != null;
    }

    /** Whether git named this file, or something in this folder. */
    boolean has(String path) {
        return tracked.paths.contains(path) || (untracked != null && untracked.paths.contains(path));
    }

    /**
     * Tells what is ignored from what git has left out for another reason, such as a folder with nothing to list, a file
     * in a submodule that is not checked out, or one that came just after the listing.
     */
    Set<String> ignored(List<String> unlisted) throws IOException {
        StringBuilder input = new StringBuilder();
        // The dot keeps a leading colon from being read as pathspec magic.
        unlisted.forEach(path ->
                input.append("./").append(path, prefix.length(), path.length()).append('\0'));
        Subprocess.ProcessResult result =
                Git.finish(git.start("check-ignore", "--no-index", "-z", "--stdin"), RawPaths.bytes(input.toString()));
        Set<String> ignored = new HashSet<>();
        if (result.status() != 1) {
            RawPaths.fields(result.checked()).forEach(name -> ignored.add(prefix + name.substring(2)));
        }
        return ignored;
    }
}
