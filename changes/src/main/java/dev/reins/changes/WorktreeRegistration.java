package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Adds a worktree and its branch to the repository, and removes them. */
final class WorktreeRegistration {
    private static final int TRIES = 5;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    private WorktreeRegistration() {}

    /** Checks the worktree out. A failure leaves nothing of it. */
    static void add(Worktree tree) throws IOException {
        Git git = Git.in(tree.origin(), tree.env());
        PrivateFiles.createFolders(requireNonNull(tree.path().getParent()));
        // This fails if the name has been taken meanwhile, and then the branch is another's and must stay.
        retry(git, "update-ref", "-m", "branch: Created by Reins", "refs/heads/" + tree.branch(), tree.start(), "");
        try {
            retry(git, "worktree", "add", "--no-checkout", tree.path().toString(), tree.branch());
            Git.in(tree.path(), tree.env()).run("reset", "--quiet", "--hard", "--no-recurse-submodules");
            Files.createDirectories(tree.cwd());
        } catch (IOException e) {
            boolean interrupted = Thread.interrupted();
            try {
                remove(tree);
            } catch (IOException too) {
                e.addSuppressed(too);
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            throw e;
        }
    }

    static void remove(Worktree tree) throws IOException {
        boolean hasRepository = Files.exists(tree.origin().resolve(".git"));
        if (hasRepository || tree.exists()) {
            // Git refuses to remove one that is damaged, but forgets one that is gone.
            PrivateFiles.deleteTree(tree.path());
        }
        PrivateFiles.deleteTree(WorktreeState.folderOf(tree.path()));
        if (!hasRepository) {
            return;
        }
        Git home = Git.in(tree.origin(), tree.env());
        try {
            retry(home, "worktree", "remove", "--force", "--force", tree.path().toString());
        } catch (IOException e) {
            // One that was deleted and then pruned is no longer registered.
            if (e instanceof InterruptedIOException) {
                throw e;
            }
        }
        if (home.commit(tree.mergeRef()) != null) {
            retry(home, "update-ref", "-d", tree.mergeRef());
        }
        String branch = "refs/heads/" + tree.branch();
        // A branch that the user has since checked out elsewhere is the user's.
        if (home.commit(branch) != null
                && !home.attempt("worktree", "list", "--porcelain").text().contains("\nbranch " + branch + "\n")) {
            retry(home, "branch", "--quiet", "-D", "--", tree.branch());
        }
    }

    /**
     * Git can fail when it reads the registration of a worktree that another git is still writing. Threads take turns, and
     * further tries get past other processes.
     */
    private static synchronized void retry(Git git, String... arguments) throws IOException {
        Subprocess.ProcessResult result = git.attempt(arguments);
        for (int tries = 1; result.status() != 0 && tries < TRIES; tries++) {
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
            result = git.attempt(arguments);
        }
        result.checked();
    }
}
