package dev.reins.changes;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A commit of the agent's changes and nothing else, ready to be made. What the user has staged stays staged, and what they have not
 * stays unstaged, also within a file. Paths start at the repository's top. Every failure is a {@link ChangesException}.
 */
public final class CommitPlan {
    /** What to do with a file in which the agent's lines cannot be told apart from the user's uncommitted ones. */
    public enum MixedFiles {
        LEAVE_OUT,
        /** Commit it as it is on the disk. */
        INCLUDE
    }

    /** A file that the commit changes. {@code oldPath} is null unless it is renamed, and both counts are 0 if it is binary. */
    public record CommittedFile(String path, @Nullable String oldPath, int linesAdded, int linesRemoved) {
        public List<String> paths() {
            return oldPath == null ? List.of(path) : List.of(oldPath, path);
        }
    }

    /** A file that the agent changed, and that no commit can hold. */
    public record OmittedFile(String path, String reason) {}

    /**
     * How a commit went.
     *
     * @param commit null if git or a hook refused it, and nothing was committed
     * @param output what they printed
     * @param files those that it holds
     * @param alteredByHook the files that it holds otherwise than was planned
     */
    public record CommitResult(
            @Nullable String commit, String output, List<CommittedFile> files, List<String> alteredByHook) {}

    private final PartialCommit commit;
    private final @Nullable String branch;
    private final List<Integer> turns;
    private final List<CommittedFile> files;
    private final List<String> mixed;
    private final List<String> partial;
    private final List<String> inferred;
    private final List<OmittedFile> omitted;

    CommitPlan(
            PartialCommit commit,
            @Nullable String branch,
            List<Integer> turns,
            List<String> mixed,
            List<String> partial,
            List<String> inferred,
            List<OmittedFile> omitted)
            throws IOException {
        this.commit = commit;
        this.branch = branch;
        this.turns = turns;
        this.mixed = mixed;
        this.partial = partial;
        this.omitted = List.copyOf(omitted);
        this.inferred = inferred;
        this.files = commit.filesOf(commit.tree());
    }

    /** Two plans have the same id if they make the same change to the same commit. */
    public String id() {
        return commit.base() + ":" + commit.tree();
    }

    /** Null if HEAD is detached. */
    public @Nullable String branch() {
        return branch;
    }

    /** The turns whose work it holds. */
    public List<Integer> turns() {
        return turns;
    }

    /** None if there is nothing to commit. */
    public List<CommittedFile> files() {
        return files;
    }

    /** The files that are {@link MixedFiles mixed}, whether or not it holds them. */
    public List<String> mixed() {
        return mixed;
    }

    /** Those of its files in which changes of the user's stay uncommitted. */
    public List<String> partial() {
        return partial;
    }

    /** Those of its files that count as the agent's only because they changed while a command of its ran. */
    public List<String> inferred() {
        return inferred;
    }

    public List<OmittedFile> omitted() {
        return omitted;
    }

    /** Makes the commit. With {@code hasTerminal}, a hook or the signing program may prompt on the caller's terminal. */
    public CommitResult commit(String message, boolean hasTerminal) {
        return FileTasks.attempt("commit", () -> commit.run(message, hasTerminal));
    }
}
