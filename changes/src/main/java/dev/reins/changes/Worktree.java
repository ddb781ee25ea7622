package dev.reins.changes;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A git worktree on a branch of its own, for a session to work in apart from the user's files. No hook runs. The index and
 * HEAD of the original working tree, the checkout, change only in a merge that keeps the commits. Every failure is a {@link ChangesException}.
 *
 * @param origin the top of the working tree that this was made from
 * @param path the top of the worktree
 * @param subfolder the way from the top to the folder that it was made from
 * @param start the commit that it was made of
 * @param leftWorkBehind whether the user had uncommitted work when this was made, which it therefore lacks
 * @param env the environment that git gets
 */
public record Worktree(
        Path origin,
        Path path,
        String subfolder,
        String branch,
        String start,
        boolean leftWorkBehind,
        Map<String, String> env) {
    private static final int VERSION = 1;

    /**
     * Work that is only in the worktree. Paths start at its top.
     *
     * @param commits the short id and subject of each, newest first
     * @param files committed, staged, unstaged or untracked, also in submodules
     * @param ignored the ignored files that were made or changed since the worktree was ready
     * @param generated dependencies, caches and build output, which are no work
     * @param output those of them that a drop can keep, since only their name says that a build wrote them
     */
    public record Unmerged(
            List<String> commits,
            List<String> files,
            List<String> ignored,
            List<String> generated,
            List<String> output) {

        public boolean isEmpty() {
            return commits.isEmpty() && files.isEmpty() && ignored.isEmpty();
        }
    }

    /** What a merge does with conflicts. "Ours" is the checkout's side, and "theirs" the worktree's. */
    public enum Resolution {
        NONE,
        OURS,
        THEIRS,
        MARKERS
    }

    /**
     * How to merge.
     *
     * @param commits whether to put the worktree's commits on the checkout's branch
     * @param ignored whether to bring the ignored files that the session made
     */
    public record MergeOptions(Resolution resolution, boolean commits, boolean ignored) {
        public static final MergeOptions PLAIN = new MergeOptions(Resolution.NONE, false, false);

        public MergeOptions {
            if (commits && resolution == Resolution.MARKERS) {
                throw new ChangesException(
                        "A merge that keeps the commits cannot write markers, which it would commit", null);
            }
        }

        public MergeOptions with(Resolution other) {
            return new MergeOptions(other, commits, ignored);
        }
    }

    /** One place where the lines conflict. {@code line} is where it starts in the merged file. */
    public record ConflictLines(int line, List<String> ours, List<String> base, List<String> theirs) {}

    /** A file that does not merge. It has no hunks unless it is text on both sides and git does not ignore it. */
    public record Conflict(String path, String reason, List<ConflictLines> hunks) {}

    /**
     * The outcome of {@link #bringBack}. Paths are relative to the repository's top.
     *
     * @param files what was written or deleted
     * @param merged those of them that the user had changed too
     * @param conflicts if there are any, nothing was written
     * @param leftBehind what cannot be brought, such as a nested repository or what is only in the index
     * @param commits those that were put on the checkout's branch
     * @param resolved the files whose conflicts the resolution settled or marked
     * @param superseded files in which the user has replaced lines of an earlier merge, and whose lines stay
     * @param ignored the session's ignored files that were not asked for
     */
    public record BroughtBack(
            List<String> files,
            List<String> merged,
            List<String> conflicts,
            List<String> leftBehind,
            List<String> commits,
            List<String> resolved,
            List<String> superseded,
            List<String> ignored,
            List<Conflict> conflictDetails) {}

    /** A patch that {@code git apply} takes, the same without the content of binary files, or a list of the files. */
    public enum DiffFormat {
        PATCH,
        READABLE,
        STAT
    }

    public Worktree {
        env = Map.copyOf(env);
    }

    /**
     * Makes a worktree of a commit, or with null of the current one.
     *
     * @param folder any folder of the repository
     * @param target where it goes, which must not exist or be empty
     * @param branch a new branch's name
     * @param planned can note the worktree before anything of it exists, in case the process dies
     */
    public static Worktree create(
            Path folder,
            @Nullable String commit,
            Path target,
            String branch,
            Map<String, String> env,
            Consumer<Worktree> planned) {
        return FileTasks.attempt("make a worktree of " + folder, () -> {
            if (!Ledger.inRepository(folder)) {
                throw new IOException("it is not in a git repository");
            }
            Path top = PrivateFiles.realPath(Path.of(Git.in(folder, env).line("rev-parse", "--show-toplevel")));
            Git git = Git.in(top, env);
            String head = commit != null ? commit : StartCommit.head(git);
            if (branch.startsWith("-")
                    || branch.matches("HEAD|@")
                    || !git.succeeds("check-ref-format", "refs/heads/" + branch)) {
                throw new IOException("'" + branch + "' is not a valid name for a branch");
            }
            if (git.commit("refs/heads/" + branch) != null) {
                throw new IOException("the branch " + branch + " already exists");
            }
            if (Files.exists(target)
                    && !(Files.isDirectory(target) && PrivateFiles.list(target).isEmpty())) {
                throw new FileAlreadyExistsException(target.toString());
            }
            boolean dirty = head.equals(git.commit("HEAD"))
                    && git.run("status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty").length
                            > 0;
            String subfolder = top.relativize(PrivateFiles.realPath(folder)).toString();
            Worktree worktree = new Worktree(top, PrivateFiles.realPath(target), subfolder, branch, head, dirty, env);
            planned.accept(worktree);
            WorktreeRegistration.add(worktree);
            return worktree;
        });
    }

    /** Checks out the submodules that the checkout has checked out, and gives the paths of those whose commit it lacks. */
    public List<String> fillSubmodules() {
        return FileTasks.attempt("check out the submodules in " + path, () -> Submodules.fill(repository()));
    }

    /** Copies the ignored files that {@code .worktreeinclude} lists, and gives the paths of those that it left out. */
    public List<String> copyIncluded() {
        return IncludedFiles.listOf(repository()) == null
                ? List.of()
                : withScratch(
                        "copy the files of " + IncludedFiles.LIST,
                        "copy",
                        (scratch, guard) -> RawPaths.texts(IncludedFiles.copy(repository(), scratch)));
    }

    /** Notes that what is in the worktree now was copied or set up, and so is no work of a session's. */
    public void markReady() {
        withScratch("finish the worktree " + path, "ready", (scratch, guard) -> {
            PreparedFiles.record(repository(), scratch);
            return true;
        });
    }

    /** Notes that an agent's tool edits a file, which is then work even among build output. One elsewhere is passed over. */
    public void noteEdited(Path file) {
        Path real = PrivateFiles.realPath(file);
        if (real.startsWith(path) && exists()) {
            FileTasks.attempt("note the edit of " + file, () -> {
                WorktreeState.noteEdited(path, RawPaths.raw(path.relativize(real)));
                return true;
            });
        }
    }

    /** Reopens what {@link #toJson} described, without looking at the disk. */
    public static Worktree fromJson(Json stored, Map<String, String> env) {
        Long version = stored.get("version").integer();
        if (version != null && version > VERSION) {
            String newer = "The record has format version " + stored.get("version");
            throw new ChangesException(
                    newer + ", and this Reins reads up to " + VERSION + ". Update Reins to open it", null);
        }
        Path origin = Path.of(field(stored, "origin"));
        Path path = Path.of(field(stored, "path"));
        boolean dirty = stored.get("left_work_behind").isTrue();
        return new Worktree(
                origin, path, field(stored, "subfolder"), field(stored, "branch"), field(stored, "start"), dirty, env);
    }

    private static String field(Json stored, String key) {
        String value = stored.get(key).string();
        if (value == null || stored.get("version").integer() == null) {
            throw new ChangesException("The record of the worktree is damaged", null);
        }
        return value;
    }

    public Json toJson() {
        return Json.object("format", "reins-worktree", "version", VERSION, "origin", origin.toString())
                .with("path", path.toString())
                .with("subfolder", subfolder)
                .with("branch", branch)
                .with("start", start)
                .with("left_work_behind", leftWorkBehind);
    }

    /** The worktree's counterpart of the folder that it was made from. */
    public Path cwd() {
        return path.resolve(subfolder);
    }

    /** Whether the worktree is still on the disk. */
    public boolean exists() {
        return Files.isRegularFile(path.resolve(".git"));
    }

    /** A private folder beside the worktree, which goes when that is dropped. It need not exist. */
    public Path stateFolder() {
        return WorktreeState.folderOf(path);
    }

    /** The work that the checkout, as it is now, lacks. Of a worktree that was deleted, only commits can be left. */
    public Unmerged unmerged() {
        String task = "look for unmerged work in " + path;
        if (exists()) {
            return compared(task, uniqueName(), (comparison, scratch, guard) -> comparison.unmerged());
        }
        return FileTasks.attempt(task, () -> {
            requireOrigin();
            if (Files.isDirectory(path) && !PrivateFiles.list(path).isEmpty()) {
                throw new IOException(
                        "it has lost its .git file; 'git worktree repair' in " + origin + " puts it back");
            }
            String commits = Git.in(origin, env)
                    .line(
                            "rev-list",
                            "--oneline",
                            "--ignore-missing",
                            "refs/heads/" + branch,
                            "--not",
                            start,
                            "HEAD",
                            "--");
            return new Unmerged(commits.lines().toList(), List.of(), List.of(), List.of(), List.of());
        });
    }

    /**
     * Puts the unmerged work into the checkout, all of it or none, also if the thread is interrupted or the JVM exits. Where the
     * user has changed the same file, the two are merged. The caller lets one merge run at a time.
     *
     * @param record where to keep the way back; null for nowhere
     */
    public BroughtBack bringBack(MergeOptions options, @Nullable MergeRecord record) {
        // Under a fixed name, the next merge clears away what a killed one has left.
        return compared(
                "bring back the work in " + path,
                "merge",
                (comparison, scratch, guard) ->
                        new WorktreeMerge(this, comparison, scratch, options).run(guard, record));
    }

    /** The commits that go with the worktree and that its files do not show, such as those of a submodule's stash. */
    public List<String> sideCommits() {
        return withScratch("look for commits in " + path, uniqueName(), (scratch, guard) -> {
            List<String> commits = new ArrayList<>();
            for (WorktreeDelta delta : WorktreeDelta.of(repository(), scratch)) {
                commits.addAll(delta.commits(delta.tips(branch), List.of(delta.head())));
            }
            return commits;
        });
    }

    /** Copies the ignored files that the session made or changed into a private folder, and gives their paths. */
    public List<String> saveIgnored(Path target) {
        return withScratch(
                "save the ignored files of " + path,
                uniqueName(),
                (scratch, guard) -> RawPaths.texts(WorktreeIgnoredFiles.copyChanged(repository(), target, scratch)));
    }

    /** The unmerged work as git prints it. {@code paths} start at the top; with none it is all. */
    public byte[] diff(List<String> paths, DiffFormat format) {
        Set<String> raw = paths.stream().map(RawPaths::fromText).collect(Collectors.toSet());
        return RawPaths.bytes(compared(
                "compare " + path + " with " + origin,
                uniqueName(),
                (comparison, scratch, guard) -> WorktreePatch.of(comparison, scratch, raw, format)));
    }

    /**
     * Removes the worktree, with its ignored files, its branch and its registration.
     *
     * @throws ChangesException if there is {@link #unmerged} work and {@code force} is false
     */
    public void drop(boolean force) {
        drop(force, null);
    }

    /** As {@link #drop(boolean)}, but first moves its {@link Unmerged#output} into a new folder on the same disk. */
    public void drop(boolean force, @Nullable Path keptOutput) {
        FileTasks.attempt("drop the worktree " + path, () -> {
            boolean anythingLeft = Files.exists(path) || Files.exists(origin.resolve(".git"));
            if (!force && anythingLeft && !unmerged().isEmpty()) {
                throw new IOException("it has work that was not brought back");
            }
            return ShutdownGuard.run(guard -> {
                guard.beginWriting();
                if (keptOutput != null && exists()) {
                    keepOutput(keptOutput, force);
                }
                WorktreeRegistration.remove(this);
                return true;
            });
        });
    }

    /** A forced drop must also get rid of a worktree that git cannot read. */
    private void keepOutput(Path target, boolean force) throws IOException {
        try {
            WorktreeIgnoredFiles.moveOutput(repository(), target);
        } catch (IOException e) {
            if (!force) {
                throw e;
            }
        }
    }

    private interface ScratchWork<T> {
        T run(MergeScratch scratch, ShutdownGuard guard) throws IOException;
    }

    private interface ComparisonWork<T> {
        T run(WorktreeComparison comparison, MergeScratch scratch, ShutdownGuard guard) throws IOException;
    }

    private <T> T compared(String task, String scratchName, ComparisonWork<T> work) {
        return withScratch(task, scratchName, (scratch, guard) -> {
            try (WorktreeComparison comparison = new WorktreeComparison(this, scratch)) {
                return work.run(comparison, scratch, guard);
            }
        });
    }

    private <T> T withScratch(String task, String name, ScratchWork<T> work) {
        return FileTasks.attempt(task, () -> {
            requireOrigin();
            if (!exists()) {
                throw new IOException(
                        "the worktree was deleted; whatever was committed there is on the branch " + branch);
            }
            return ShutdownGuard.run(guard -> {
                try (MergeScratch scratch = new MergeScratch(stateFolder().resolve("scratch-" + name), env)) {
                    return work.run(scratch, guard);
                }
            });
        });
    }

    private static String uniqueName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    RepositoryPair repository() {
        return new RepositoryPair("", path, origin, start, env);
    }

    /** Where earlier releases noted their last merge. */
    String mergeRef() {
        return "refs/reins/brought-back/" + branch;
    }

    private void requireOrigin() throws IOException {
        if (!Files.exists(origin.resolve(".git"))) {
            throw new IOException("the repository " + origin + " that it was made from is gone");
        }
    }

    /** Leaves the environment out, since it may hold secrets. */
    @Override
    public String toString() {
        return path.toString();
    }
}
