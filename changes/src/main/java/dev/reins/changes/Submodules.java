package dev.reins.changes;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Fills a worktree's submodules from those of the checkout, whose objects they borrow. Nothing is fetched from a remote. */
final class Submodules {
    /** In a clone: the commit at which it was checked out. */
    private static final String START = "refs/reins/start";

    /** In a clone: what it got from the user's repository, as arguments of {@code git rev-list}. */
    static final List<String> USERS_REFS = List.of("--remotes", "--glob=refs/reins");

    private Submodules() {}

    /** The submodules of the worktree's index that the checkout has checked out. */
    static List<RepositoryPair> inCheckout(RepositoryPair repository) throws IOException {
        List<RepositoryPair> found = new ArrayList<>();
        if (!Files.exists(repository.worktree().resolve(".gitmodules"))) {
            return found;
        }
        for (String entry : repository.inWorktree().fields("ls-files", "--stage", "-z")) {
            if (entry.startsWith(WorktreeIndex.SUBMODULE_MODE)) {
                RepositoryPair submodule =
                        repository.submodule(entry.substring(entry.indexOf('\t') + 1), entry.split(" ", 3)[1]);
                if (Files.exists(submodule.checkout().resolve(".git"))) {
                    found.add(submodule);
                }
            }
        }
        return found;
    }

    /** Gives the paths of those that the checkout has, but not with the commit that is needed. They stay empty. */
    static List<String> fill(RepositoryPair repository) throws IOException {
        List<String> lacking = new ArrayList<>();
        for (RepositoryPair submodule : inCheckout(repository)) {
            String from = submodule.checkout().toString();
            String to = submodule.worktree().toString();
            try {
                Git.in(repository.worktree(), repository.env())
                        .run("clone", "--quiet", "--shared", "--no-checkout", "--", from, to);
                Git clone = submodule.inWorktree();
                clone.run("checkout", "--quiet", "--no-recurse-submodules", "--detach", startOf(submodule, repository));
                clone.run("update-ref", START, "HEAD");
                String format = "--format=create refs/reins/%(refname:lstrip=1) %(objectname)";
                clone.feed(
                        RawPaths.raw(clone.run("for-each-ref", format, "refs/heads", "refs/tags")),
                        "update-ref",
                        "--stdin");
                copySettings(submodule);
                lacking.addAll(fill(submodule));
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                PrivateFiles.deleteTree(submodule.worktree());
                Files.createDirectories(submodule.worktree());
                lacking.add(RawPaths.text(submodule.prefix()));
            }
        }
        return lacking;
    }

    /** The commit that the user has checked out, unless the worktree's commit records another than the user's does. */
    private static String startOf(RepositoryPair submodule, RepositoryPair parent) throws IOException {
        String entry = "HEAD:" + RawPaths.text(parent.within(submodule.prefix()));
        String recorded = parent.inCheckout()
                .attempt("rev-parse", "--verify", "--quiet", entry)
                .text()
                .strip();
        String current = submodule.inCheckout().commit("HEAD");
        return current != null && recorded.equals(submodule.start()) ? current : submodule.start();
    }

    /** The submodule with the commit at which it was filled as its start, which need not be the recorded one. */
    static RepositoryPair asFilled(RepositoryPair submodule) throws IOException {
        String start = requireNonNullElse(submodule.inWorktree().commit(START), submodule.start());
        return new RepositoryPair(
                submodule.prefix(), submodule.worktree(), submodule.checkout(), start, submodule.env());
    }

    /** A clone has none of the original's own settings, and should commit as the same author, and fetch from and push to the same place. */
    private static void copySettings(RepositoryPair submodule) throws IOException {
        for (String key : List.of("user.name", "user.email", "remote.origin.url")) {
            String value = submodule
                    .inCheckout()
                    .attempt("config", "--get", key)
                    .text()
                    .strip();
            if (!value.isEmpty()) {
                submodule.inWorktree().run("config", "--", key, value);
            }
        }
    }

    /** Copies the commits of a submodule's clone into the user's repository, so that they outlast the worktree. No ref changes. */
    static void fetchCommits(RepositoryPair submodule) throws IOException {
        submodule
                .inCheckout()
                .config("protocol.file.allow=always")
                .run(
                        "fetch",
                        "--quiet",
                        "--no-tags",
                        "--no-write-fetch-head",
                        "--no-recurse-submodules",
                        "--",
                        submodule.worktree().toString(),
                        "HEAD");
    }
}
