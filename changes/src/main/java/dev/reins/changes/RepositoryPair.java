package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One repository as the worktree and the checkout each have it: the whole project, or a submodule.
 *
 * @param prefix the raw path from the project's top to it; empty for the project
 * @param start the commit that the worktree's copy began at
 */
record RepositoryPair(String prefix, Path worktree, Path checkout, String start, Map<String, String> env) {
    private static final Pattern MOVE_TO_EXISTING_COMMIT =
            Pattern.compile("\\S+ ((checkout|reset|clone):.*|[^:]*\\((start|finish)\\):.*|[^:]*: [Ff]ast-forward)");

    Git inWorktree() {
        return prefix.isEmpty() ? Git.in(worktree, env) : Git.in(worktree, env).offline();
    }

    Git inCheckout() {
        return Git.in(checkout, env);
    }

    RepositoryPair submodule(String path, String commit) {
        return new RepositoryPair(
                fromTop(path), RawPaths.resolve(worktree, path), RawPaths.resolve(checkout, path), commit, env);
    }

    String fromTop(String path) {
        return RawPaths.child(prefix, path);
    }

    /** The reverse of {@link #fromTop}. */
    String within(String pathFromTop) {
        return prefix.isEmpty() ? pathFromTop : pathFromTop.substring(prefix.length() + 1);
    }

    boolean contains(String pathFromTop) {
        return prefix.isEmpty() || pathFromTop.startsWith(prefix + "/");
    }

    /** The newest commit that the worktree shares with the checkout, or else its start. */
    String sharedCommit(String head) throws IOException {
        String ours = inCheckout().commit("HEAD");
        String common = ours == null
                ? ""
                : inWorktree().attempt("merge-base", ours, head).text().strip();
        return !common.isEmpty() && (isAncestor(start, common) || !isAncestor(start, head)) ? common : start;
    }

    /**
     * The commit on which the worktree's own work lies. A worktree that was rebased keeps the user's commits even after the user
     * resets or amends them, so this is the newest that the checkout has ever been at and that holds no commit made in the worktree.
     */
    String base(String shared, String head) throws IOException {
        if (shared.equals(head)) {
            return shared;
        }
        Set<String> visited = reflog(inCheckout()).map(RepositoryPair::commitOf).collect(Collectors.toSet());
        Git git = inWorktree();
        Set<String> made = reflog(git)
                .filter(entry -> !MOVE_TO_EXISTING_COMMIT.matcher(entry).matches())
                .map(RepositoryPair::commitOf)
                .collect(Collectors.toSet());
        for (String commit : git.line("rev-list", "--topo-order", "--ancestry-path", shared + ".." + head)
                .lines()
                .filter(each -> visited.contains(each) && !made.contains(each))
                .toList()) {
            if (git.line("rev-list", shared + ".." + commit).lines().noneMatch(made::contains)) {
                return commit;
            }
        }
        return shared;
    }

    /** Each entry is a commit, a space and the reason. */
    private static Stream<String> reflog(Git git) throws IOException {
        return git.attempt("log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "HEAD", "--")
                .text()
                .lines();
    }

    private static String commitOf(String entry) {
        return entry.split(" ", 2)[0];
    }

    boolean isAncestor(String older, String newer) throws IOException {
        return inWorktree().succeeds("merge-base", "--is-ancestor", older, newer);
    }

    List<String> changedPaths(String from, String to) throws IOException {
        return inWorktree().fields("diff-tree", "-r", "-z", "--name-only", from, to, "--");
    }

    /** Leaves the environment out, since it may hold secrets. */
    @Override
    public String toString() {
        return worktree.toString();
    }
}
