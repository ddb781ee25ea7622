package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One repository as the worktree and the checkout each have it: the whole project, or a submodule.
 *
 * @param prefix the raw path from the project's top to it; empty for the project
 * @param start the commit that the worktree's copy began at
 */
record RepositoryPair(String prefix, Path worktree, Path checkout, String start, Map<String, String> env) {
    private static final String REFLOG_DEPTH = "--max-count=1000";

    Git inWorktree() {
        return Git.in(worktree, env);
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

    /**
     * The commit on which the worktree's own work lies: the newest that it shares with the checkout, or else its start.
     *
     * @param merged the paths, from the top, that merges have brought so far
     */
    String base(String head, Set<String> merged) throws IOException {
        String ours = inCheckout().commit("HEAD");
        String common = ours == null
                ? ""
                : inWorktree().attempt("merge-base", ours, head).text().strip();
        String base = !common.isEmpty() && (isAncestor(start, common) || !isAncestor(start, head)) ? common : start;
        return base.equals(head) || ours == null ? base : afterDroppedCommits(base, head, merged);
    }

    /** A worktree that was rebased keeps the user's commits even after the user resets or amends them. They are not its work. */
    private String afterDroppedCommits(String base, String head, Set<String> merged) throws IOException {
        Set<String> usersOwn = inCheckout()
                .attempt("log", "--walk-reflogs", "--no-show-signature", REFLOG_DEPTH, "--format=%H %gs", "HEAD", "--")
                .text()
                .lines()
                .filter(line -> line.startsWith(" commit", line.indexOf(' ')))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .collect(Collectors.toSet());
        Git git = inWorktree();
        String newest = git.line("rev-list", "--topo-order", "--ancestry-path", base + ".." + head)
                .lines()
                .filter(usersOwn::contains)
                .findFirst()
                .orElse(null);
        boolean holdsWork = newest != null
                && changedPaths(base, newest).stream().map(this::fromTop).anyMatch(merged::contains);
        return newest == null || holdsWork ? base : newest;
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
