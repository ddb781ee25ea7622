package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Puts a worktree's commits on the checkout's branch, by a fast-forward or a merge commit. It changes HEAD and the index of one
 * repository, and leaves the files to {@link WorktreeMerge}.
 *
 * @param from the checkout's head
 * @param to the commit that is to be its head
 * @param commits the short id and subject of each of the worktree's
 */
record CommitMerge(RepositoryPair repository, String from, String to, List<String> commits) {
    private static final List<String> UNFINISHED =
            List.of("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply");

    /** Makes the objects that are needed, and changes no ref. Unless commits are {@code wanted}, it only saves those of submodules. */
    static List<CommitMerge> prepare(WorktreeComparison comparison, MergeScratch scratch, boolean wanted)
            throws IOException {
        List<CommitMerge> merges = new ArrayList<>();
        for (WorktreeDelta delta : comparison.deltas) {
            RepositoryPair repository = delta.repository();
            if (repository.inCheckout().commit(delta.head()) == null) {
                Submodules.fetchCommits(repository);
            }
            String ours = wanted ? repository.inCheckout().commit("HEAD") : null;
            if (ours != null && !delta.head().equals(delta.base()) && !repository.isAncestor(delta.head(), ours)) {
                merges.add(of(delta, ours, comparison, scratch));
            }
        }
        return merges;
    }

    private static CommitMerge of(WorktreeDelta delta, String ours, WorktreeComparison comparison, MergeScratch scratch)
            throws IOException {
        RepositoryPair repository = delta.repository();
        Git git = repository.inCheckout();
        requireNothingUnderWay(git, repository.checkout());
        if (!repository.isAncestor(delta.base(), ours)) {
            throw new IOException("its commits lie on others that the branch in " + repository.checkout()
                    + " lacks; switch to a branch that has them, or merge without keeping the commits");
        }
        String to = delta.head();
        if (!repository.isAncestor(ours, to)) {
            String tree = mergedTree(delta, ours, comparison, scratch);
            String branch = repository
                    .inWorktree()
                    .attempt("symbolic-ref", "--quiet", "--short", "HEAD")
                    .text()
                    .strip();
            String message = branch.isEmpty() ? "Merge commit '" + to + "'" : "Merge branch '" + branch + "'";
            to = git.line("commit-tree", "-p", ours, "-p", to, "-m", message, tree);
        }
        Subprocess.ProcessResult trial = git.attempt("read-tree", "--dry-run", "-i", "-m", ours, to);
        if (trial.status() != 0) {
            throw new IOException(
                    "its commits cannot go into the index; commit or unstage what you have staged. Git said: "
                            + trial.errors().strip().replaceFirst("\\.$", ""));
        }
        return new CommitMerge(repository, ours, to, delta.commits(List.of(), List.of()));
    }

    /** Fails if git has stopped halfway in a working tree, whose files then lack some commits or hold markers. */
    static void requireNothingUnderWay(Git git, Path folder) throws IOException {
        Path gitFolder = Path.of(git.line("rev-parse", "--absolute-git-dir"));
        if (UNFINISHED.stream().anyMatch(name -> Files.exists(gitFolder.resolve(name)))) {
            throw new IOException(
                    "a merge, rebase or cherry-pick is under way in " + folder + "; finish or abort that first");
        }
    }

    /** Where the commits conflict, the tree takes the merged file, as long as that holds nobody's uncommitted work. */
    private static String mergedTree(
            WorktreeDelta delta, String ours, WorktreeComparison comparison, MergeScratch scratch) throws IOException {
        RepositoryPair repository = delta.repository();
        Git git = repository.inCheckout();
        Subprocess.ProcessResult merged =
                git.attempt("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, delta.head());
        if (merged.errors().startsWith("usage:")) {
            throw new IOException(
                    "a merge commit needs git 2.38 or later; rebase the worktree's branch onto yours first");
        }
        List<String> fields = RawPaths.fields(merged.status() == 1 ? merged.output() : merged.checked());
        Set<String> edited = Set.copyOf(git.fields(
                "diff", "-z", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=dirty", ours, "--"));
        StringBuilder entries = new StringBuilder();
        for (String path : fields.subList(1, fields.size())) {
            FileMerge file = comparison.files.get(repository.fromTop(path));
            FileContent result = file == null ? null : file.result;
            if (result == null || edited.contains(path) || delta.uncommitted().contains(repository.fromTop(path))) {
                throw new IOException("its commits conflict with yours in " + RawPaths.text(repository.fromTop(path))
                        + "; commit that file on both sides, or merge without keeping the commits");
            }
            entries.append(entry(git, path, result, ours.length()))
                    .append('\t')
                    .append(path)
                    .append('\0');
        }
        Git index = git.with("GIT_INDEX_FILE", scratch.newFile().toString()).config("core.splitIndex=false");
        index.run("read-tree", fields.getFirst());
        index.feed(entries, "update-index", "-z", "--index-info");
        return index.line("write-tree");
    }

    private static String entry(Git git, String path, FileContent content, int idLength) throws IOException {
        Path file = content.file();
        if (file == null) {
            return "0 " + "0".repeat(idLength);
        }
        String id = content.version().isFile()
                ? git.feed(
                        RawPaths.raw(Files.readAllBytes(file)),
                        "hash-object",
                        "-w",
                        "--stdin",
                        "--path=" + RawPaths.text(path))
                : git.feed(RawPaths.raw(Files.readSymbolicLink(file)), "hash-object", "-w", "--stdin");
        return content.version().gitMode() + " " + id.strip();
    }

    /** Applies all of them, or takes back those that it applied. */
    static void applyAll(List<CommitMerge> merges) throws IOException {
        for (int i = 0; i < merges.size(); i++) {
            try {
                merges.get(i).move(merges.get(i).from, merges.get(i).to);
            } catch (IOException e) {
                for (CommitMerge done : merges.subList(0, i)) {
                    done.move(done.to, done.from);
                }
                throw e;
            }
        }
    }

    private void move(String head, String next) throws IOException {
        Git git = repository.inCheckout();
        git.run("read-tree", "-i", "-m", head, next);
        try {
            git.run("update-ref", "-m", "merge: reins worktree merge --commits", "HEAD", next, head);
        } catch (IOException e) {
            git.run("read-tree", "-i", "-m", next, head);
            throw e;
        }
        // It fails for files that have uncommitted changes, which is no fault.
        git.attempt("update-index", "-q", "--refresh");
    }
}
