package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Commits a tree with git's own command, so that the user's hooks, identity and signing apply, and then brings the index up to date.
 * The files are not touched.
 *
 * @param head null on a branch with no commit
 * @param base {@code head}, or else the empty tree
 * @param staged by their raw paths, the entries that the index is to have for the files that the tree changes
 */
record PartialCommit(
        Path top,
        Map<String, String> env,
        @Nullable String head,
        String base,
        String tree,
        Map<String, FileVersion> staged) {
    private static final int LOCK_TRIES = 50;
    private static final Duration LOCK_PAUSE = Duration.ofMillis(100);

    Git git() {
        return Git.in(top, env).offline();
    }

    CommitPlan.CommitResult run(String message, boolean hasTerminal) throws IOException {
        Git git = git();
        Path index = Path.of(git.line("rev-parse", "--absolute-git-dir"), "index");
        if (Files.exists(index.resolveSibling("index.lock"))) {
            throw new IOException("another git is at work, or has left " + index + ".lock behind");
        } else if (!Objects.equals(head, git.commit("HEAD"))) {
            throw new IOException("HEAD has moved meanwhile; try again");
        }
        return ShutdownGuard.run(guard -> {
            try (TextComparer scratch = new TextComparer(env)) {
                Path own = scratch.file("index");
                if (Files.exists(index)) {
                    // With the files' times, a hook's git need not read them all.
                    Files.copy(index, own, StandardCopyOption.COPY_ATTRIBUTES);
                }
                git.with("GIT_INDEX_FILE", own.toString())
                        .config("core.splitIndex=false")
                        .run("read-tree", "--reset", "-i", tree);
                Path text = Files.writeString(scratch.file("message"), message);
                Subprocess.ProcessResult result;
                try {
                    result = Git.asUser(top, env, hasTerminal)
                            .with("GIT_INDEX_FILE", own.toString())
                            .attemptPatiently("commit", "--quiet", "--cleanup=whitespace", "--file=" + text);
                } finally {
                    // Also after Ctrl+C, which may have come once the commit was made.
                    Thread.interrupted();
                    restage(new RepositoryBlobs(git, scratch));
                }
                String output = (result.text() + result.errors()).strip();
                if (result.status() != 0) {
                    return new CommitPlan.CommitResult(null, output, List.of());
                }
                List<String> altered = git.fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", tree, "HEAD");
                return new CommitPlan.CommitResult(git.commit("HEAD"), output, RawPaths.texts(altered));
            }
        });
    }

    private void restage(RepositoryBlobs repository) throws IOException {
        Git git = repository.git();
        String now = git.commit("HEAD");
        if (now == null || now.equals(head)) {
            return;
        }
        Set<String> altered = Set.copyOf(git.fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", tree, now));
        Map<String, FileVersion> inIndex = RepositoryBlobs.entries(git);
        Map<String, FileVersion> entries = new TreeMap<>();
        for (VersionMove move :
                WorktreeIndex.moves(git.fields("diff-tree", "-r", "-z", "--raw", "--no-renames", base, now))) {
            FileVersion entry = altered.contains(move.path())
                    ? repository.restaged(move.from(), inIndex.getOrDefault(move.path(), FileVersion.ABSENT), move.to())
                    : staged.get(move.path());
            if (entry != null) {
                entries.put(move.path(), entry);
            }
        }
        for (int tries = 1; ; tries++) {
            try {
                RepositoryBlobs.update(git, entries);
                break;
            } catch (IOException locked) {
                // An editor runs `git status` as soon as it sees HEAD move.
                if (tries == LOCK_TRIES) {
                    throw new IOException(
                            "the commit was made, but the index still lacks it: " + locked.getMessage(), locked);
                }
                LockSupport.parkNanos(LOCK_PAUSE.toNanos());
            }
        }
        // It fails for files that have uncommitted changes, which is no fault.
        git.attempt("update-index", "-q", "--refresh");
    }
}
