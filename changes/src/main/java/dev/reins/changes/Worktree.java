package dev.reins.changes;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A git worktree on a branch of its own, for a session to work in apart from the user's files. Its state is in the repository. No
 * hook runs, and the original working tree's index is never written. Every failure is a {@link ChangesException}.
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
    private static final int TRIES = 5;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    /**
     * Work that is only in the worktree.
     *
     * @param commits the short id and subject of each, newest first
     * @param files committed, staged, unstaged or untracked, relative to the worktree's top; ignored files do not count
     */
    public record Unmerged(List<String> commits, List<String> files) {

        public boolean isEmpty() {
            return commits.isEmpty() && files.isEmpty();
        }
    }

    /**
     * The outcome of {@link #bringBack}. Paths are relative to the repository's top.
     *
     * @param files what was written or deleted
     * @param merged those of them that the user had changed too
     * @param conflicts if there are any, nothing was written
     * @param leftBehind what cannot be brought: work in a nested repository, or that is only in the index
     */
    public record BroughtBack(
            List<String> files, List<String> merged, List<String> conflicts, List<String> leftBehind) {}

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
            String head = commit != null ? commit : head(git);
            if (branch.startsWith("-") || !git.succeeds("check-ref-format", "refs/heads/" + branch)) {
                throw new IOException("'" + branch + "' is not a valid name for a branch");
            }
            if (git.commit("refs/heads/" + branch) != null) {
                throw new IOException("the branch " + branch + " already exists");
            }
            if (Files.exists(target)
                    && !(Files.isDirectory(target) && PrivateFiles.list(target).isEmpty())) {
                throw new FileAlreadyExistsException(target.toString());
            }
            boolean dirty = git.run("status", "--porcelain", "--untracked-files=normal").length > 0;
            String subfolder = top.relativize(PrivateFiles.realPath(folder)).toString();
            Worktree worktree = new Worktree(top, PrivateFiles.realPath(target), subfolder, branch, head, dirty, env);
            planned.accept(worktree);
            worktree.checkOut(git);
            return worktree;
        });
    }

    /** The current commit. Fails if there is none, or if git ignores the folder, so that work there would be in no patch. */
    public static String startFor(Path folder, Map<String, String> env) {
        return FileTasks.attempt("use a worktree of " + folder, () -> {
            Git git = Git.in(folder, env);
            if (!Files.exists(folder.resolve(".git")) && git.succeeds("check-ignore", "--quiet", ".")) {
                throw new IOException("the repository around it ignores that folder; make it a repository of its own");
            }
            return head(git);
        });
    }

    private static String head(Git git) throws IOException {
        String head = git.commit("HEAD");
        if (head == null) {
            throw new IOException("the repository has no commit yet; make one first");
        }
        return head;
    }

    private void checkOut(Git git) throws IOException {
        PrivateFiles.createFolders(Objects.requireNonNull(path.getParent()));
        try {
            // A try that fails may have made the branch already.
            register(git, "worktree", "add", "--no-checkout", "--no-track", "-B", branch, path.toString(), start);
            Git.in(path, env).run("reset", "--quiet", "--hard", "--no-recurse-submodules");
            Files.createDirectories(cwd());
        } catch (IOException e) {
            boolean interrupted = Thread.interrupted();
            try {
                remove();
            } catch (IOException too) {
                e.addSuppressed(too);
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            throw e;
        }
    }

    /**
     * Git can fail when it reads the registration of a worktree that another git is still writing. Threads take turns, and
     * further tries get past other processes.
     */
    private static synchronized void register(Git git, String... arguments) throws IOException {
        Subprocess.ProcessResult result = git.attempt(arguments);
        for (int tries = 1; result.status() != 0 && tries < TRIES; tries++) {
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
            result = git.attempt(arguments);
        }
        result.checked();
    }

    /**
     * Checks out the submodules that the original working tree has checked out, and gives the paths of those whose commit it
     * lacks. Work in them cannot be brought back.
     */
    public List<String> fillSubmodules() {
        return FileTasks.attempt("check out the submodules in " + path, () -> Submodules.fill(origin, path, env));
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

    /** What has been neither brought back nor merged. Of a worktree that was deleted, only commits can be left. */
    public Unmerged unmerged() {
        return FileTasks.attempt("look for unmerged work in " + path, () -> {
            Git home = home();
            List<String> log =
                    new ArrayList<>(List.of("rev-list", "--oneline", "--ignore-missing", "refs/heads/" + branch));
            Set<String> files = new HashSet<>();
            if (exists()) {
                WorktreeDelta delta = delta();
                log.add(delta.head());
                files.addAll(delta.paths());
                files.addAll(delta.leftBehind());
            } else if (Files.isDirectory(path) && !PrivateFiles.list(path).isEmpty()) {
                throw new IOException(
                        "it has lost its .git file; 'git worktree repair' in " + origin + " puts it back");
            }
            log.addAll(List.of("--not", start, "HEAD", broughtBack(), "--"));
            return new Unmerged(home.line(log.toArray(String[]::new)).lines().toList(), RawPaths.texts(files));
        });
    }

    /**
     * Puts the unmerged work into the original working tree as uncommitted changes, all of it or none. Where the user has
     * changed the same file, the two are merged. A later call brings only what is new.
     */
    public BroughtBack bringBack() {
        return FileTasks.attempt("bring back the work in " + path, () -> {
            Git home = home();
            if (!exists()) {
                throw new IOException(
                        "the worktree was deleted; whatever was committed there is on the branch " + branch);
            }
            WorktreeDelta delta = delta();
            BroughtBack outcome = WorktreeMerge.run(delta, path, origin, env);
            if (outcome.conflicts().isEmpty()) {
                home.run("update-ref", broughtBack(), delta.commit(Git.in(path, env)));
            }
            return outcome;
        });
    }

    /**
     * Removes the worktree, with its ignored files, its branch and its registration.
     *
     * @throws ChangesException if there is {@link #unmerged} work and {@code force} is false
     */
    public void drop(boolean force) {
        FileTasks.attempt("drop the worktree " + path, () -> {
            boolean anythingLeft = Files.exists(path) || Files.exists(origin.resolve(".git"));
            if (!force && anythingLeft && !unmerged().isEmpty()) {
                throw new IOException("it has work that was not brought back");
            }
            remove();
            return true;
        });
    }

    private void remove() throws IOException {
        if (!Files.exists(origin.resolve(".git"))) {
            if (exists()) {
                PrivateFiles.deleteTree(path);
            }
            return;
        }
        Git home = home();
        // Git refuses to remove one that is damaged, but forgets one that is gone.
        PrivateFiles.deleteTree(path);
        try {
            register(home, "worktree", "remove", "--force", "--force", path.toString());
        } catch (IOException e) {
            // One that was deleted and then pruned is no longer registered.
            if (e instanceof InterruptedIOException) {
                throw e;
            }
        }
        if (home.commit(broughtBack()) != null) {
            register(home, "update-ref", "-d", broughtBack());
        }
        if (home.commit("refs/heads/" + branch) != null) {
            register(home, "branch", "--quiet", "-D", "--", branch);
        }
    }

    /** Compares with what was last brought back, else with the newest commit that the origin has too. */
    private WorktreeDelta delta() throws IOException {
        Git git = Git.in(path, env);
        String head = Objects.requireNonNullElse(git.commit("HEAD"), start);
        String base = git.commit(broughtBack());
        if (base == null) {
            String common = home().attempt("merge-base", "HEAD", head).text().strip();
            base = !common.isEmpty() && git.succeeds("merge-base", "--is-ancestor", start, common) ? common : start;
        }
        return WorktreeDelta.of(git, path, base, head);
    }

    /** A ref, so that the repository's garbage collection keeps what the next merge starts from. */
    private String broughtBack() {
        return "refs/reins/brought-back/" + branch;
    }

    private Git home() throws IOException {
        if (!Files.exists(origin.resolve(".git"))) {
            throw new IOException("the repository " + origin + " that it was made from is gone");
        }
        return Git.in(origin, env);
    }

    /** Leaves the environment out, since it may hold secrets. */
    @Override
    public String toString() {
        return path.toString();
    }
}
