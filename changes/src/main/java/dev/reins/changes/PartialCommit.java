package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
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
 * @param staged by their raw paths, how the index's entries are to change for the files that the tree changes
 * @param working the entries that {@code git add} would give those files
 */
record PartialCommit(
        Path top,
        Map<String, String> env,
        @Nullable String head,
        String base,
        String tree,
        Map<String, VersionMove> staged,
        Map<String, FileVersion> working) {
    /** The exit status after Ctrl+C. */
    private static final int INTERRUPTED = 130;

    private static final int LOCK_TRIES = 50;
    private static final Duration LOCK_PAUSE = Duration.ofMillis(100);

    Git git() {
        return Git.in(top, env).offline();
    }

    /** What a tree or a commit changes against the base. */
    List<CommitPlan.CommittedFile> filesOf(String treeish) throws IOException {
        List<CommitPlan.CommittedFile> files = new ArrayList<>();
        Iterator<String> fields = git().fields("diff-tree", "-r", "-z", "--numstat", "-M", base, treeish)
                .iterator();
        while (fields.hasNext()) {
            String[] entry = fields.next().split("\t", 3);
            boolean binary = entry[0].equals("-");
            // A rename's two paths follow as fields of their own.
            String oldPath = entry[2].isEmpty() ? RawPaths.text(fields.next()) : null;
            files.add(new CommitPlan.CommittedFile(
                    RawPaths.text(oldPath == null ? entry[2] : fields.next()),
                    oldPath,
                    binary ? 0 : Integer.parseInt(entry[0]),
                    binary ? 0 : Integer.parseInt(entry[1])));
        }
        return List.copyOf(files);
    }

    CommitPlan.CommitResult run(String message, boolean hasTerminal) throws IOException {
        Git git = git();
        CommitMerge.requireNothingUnderWay(git, top);
        Path index = Path.of(git.line("rev-parse", "--absolute-git-dir"), "index");
        if (Files.exists(index.resolveSibling("index.lock"))) {
            throw new IOException("another git is at work, or has left " + index + ".lock behind");
        } else if (!Objects.equals(head, git.commit("HEAD"))) {
            throw new IOException("HEAD has moved meanwhile; try again");
        }
        return ShutdownGuard.run(guard -> {
            try (TextComparer scratch = new TextComparer(env);
                    RepositoryBlobs repository = new RepositoryBlobs(git, scratch)) {
                Path own = scratch.file("index");
                if (Files.exists(index)) {
                    // With the files' times, a hook's git need not read them all.
                    Files.copy(index, own, StandardCopyOption.COPY_ATTRIBUTES);
                }
                Git planned = git.with("GIT_INDEX_FILE", own.toString()).config("core.splitIndex=false");
                planned.run("read-tree", "--reset", "-i", tree);
                UncommittedWork others = UncommittedWork.beside(planned, working);
                Git user = Git.asUser(top, env, hasTerminal).with("GIT_INDEX_FILE", own.toString());
                Path text = Files.writeString(scratch.file("message"), message);
                Subprocess.ProcessResult result;
                try {
                    result = user.attemptPatiently("commit", "--quiet", "--cleanup=whitespace", "--file=" + text);
                } finally {
                    // Also after Ctrl+C, which may have come once the commit was made.
                    Thread.interrupted();
                    String made = git.commit("HEAD");
                    if (made != null && !made.equals(head)) {
                        amend(made, others.corrections(movesBetween(tree, made), repository), planned, user);
                        restage(repository);
                    }
                }
                String output = (result.text() + result.errors()).strip();
                if (result.status() == INTERRUPTED && Objects.equals(head, git.commit("HEAD"))) {
                    throw new IOException("it was interrupted");
                } else if (result.status() != 0) {
                    return new CommitPlan.CommitResult(null, output, List.of(), List.of());
                }
                List<String> altered = git.fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", tree, "HEAD");
                return new CommitPlan.CommitResult(
                        git.commit("HEAD"), output, filesOf("HEAD"), RawPaths.texts(altered));
            }
        });
    }

    private List<VersionMove> movesBetween(String from, String to) throws IOException {
        return WorktreeIndex.moves(git().fields("diff-tree", "-r", "-z", "--raw", "--no-renames", from, to));
    }

    /** Changes entries of the commit that was made, with no hook. If git refuses, as when signing fails, the commit is taken back. */
    private void amend(String made, Map<String, FileVersion> entries, Git index, Git user) throws IOException {
        if (entries.isEmpty()) {
            return;
        }
        index.run("read-tree", "--reset", "-i", made);
        RepositoryBlobs.update(index, entries);
        Subprocess.ProcessResult amended = user.config("core.hooksPath=/dev/null")
                .attemptPatiently("commit", "--quiet", "--amend", "--no-edit", "--allow-empty", "--cleanup=verbatim");
        if (amended.status() != 0) {
            git().run(
                            head == null
                                    ? new String[] {"update-ref", "-d", "HEAD", made}
                                    : new String[] {"update-ref", "HEAD", head, made});
            throw new IOException("a hook added changes of yours, and git would not take them out again: "
                    + amended.errors().strip());
        }
    }

    private void restage(RepositoryBlobs repository) throws IOException {
        Git git = repository.git();

        Set<String> altered =
                Set.copyOf(git.fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", tree, "HEAD"));
        Map<String, FileVersion> inIndex = RepositoryBlobs.entries(git);
        Map<String, FileVersion> entries = new TreeMap<>();
        for (VersionMove move : movesBetween(base, "HEAD")) {
            FileVersion current = inIndex.getOrDefault(move.path(), FileVersion.ABSENT);
            VersionMove planned = staged.get(move.path());
            // The user may have staged more while a hook ran.
            FileVersion entry = planned != null && planned.from().equals(current) && !altered.contains(move.path())
                    ? planned.to()
                    : repository.restaged(move.from(), current, move.to());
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
