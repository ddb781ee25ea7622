package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Fills a worktree's submodules from those of the checkout, whose objects they borrow. Nothing is fetched from a remote. */
final class Submodules {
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
                repository.inWorktree().run("clone", "--quiet", "--shared", "--no-checkout", "--", from, to);
                submodule
                        .inWorktree()
                        .run("checkout", "--quiet", "--no-recurse-submodules", "--detach", submodule.start());
                copyIdentity(submodule);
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

    /** A clone has none of the original's own settings, and commits in it should have the same author. */
    private static void copyIdentity(RepositoryPair submodule) throws IOException {
        for (String key : List.of("user.name", "user.email")) {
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
