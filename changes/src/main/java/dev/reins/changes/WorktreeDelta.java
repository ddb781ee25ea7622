package dev.reins.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The difference between a base commit and the files of one repository in a worktree, committed or not. Paths are raw, and start
 * at the project's top.
 *
 * @param moves with git's modes, and the ids of the repository's blobs
 * @param uncommitted the paths that differ from {@code head}
 * @param dropped the paths changed by commits of the base that the checkout has since dropped
 * @param leftBehind work that no move can carry
 */
record WorktreeDelta(
        RepositoryPair repository,
        String base,
        String head,
        List<VersionMove> moves,
        Set<String> uncommitted,
        Set<String> dropped,
        Set<String> leftBehind) {

    /** That of the repository, then those of its submodules. */
    static List<WorktreeDelta> of(RepositoryPair repository, MergeScratch scratch) throws IOException {
        Git git = repository.inWorktree();
        String head = requireNonNullElse(git.commit("HEAD"), repository.start());
        String shared = repository.sharedCommit(head);
        String base = repository.base(shared, head);
        WorktreeIndex index = new WorktreeIndex(git, repository.worktree(), scratch.newFile(), base);
        WorktreeDelta delta = new WorktreeDelta(
                repository, base, head, new ArrayList<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());
        if (!base.equals(shared)) {
            repository.changedPaths(shared, base).forEach(path -> delta.dropped.add(repository.fromTop(path)));
        }
        index.changesSince(head).forEach(move -> delta.uncommitted.add(repository.fromTop(move.path())));
        index.nestedRepositories.forEach(path -> delta.leftBehind.add(repository.fromTop(path)));
        for (String staged : git.fields("diff-index", "-z", "--name-only", "--cached", "--diff-filter=d", head, "--")) {
            if (!delta.uncommitted.contains(repository.fromTop(staged))) {
                delta.leftBehind.add(repository.fromTop(staged));
            }
        }
        Map<String, String> recorded = new TreeMap<>(index.submodules);
        for (VersionMove move : index.changesSince(base)) {
            if (WorktreeIndex.isSubmodule(move.from()) && WorktreeIndex.isSubmodule(move.to())) {
                recorded.put(move.path(), move.from().blob());
            } else if (WorktreeIndex.isSubmodule(move.from()) || WorktreeIndex.isSubmodule(move.to())) {
                recorded.remove(move.path());
                delta.leftBehind.add(repository.fromTop(move.path()));
            } else {
                delta.moves.add(new VersionMove(repository.fromTop(move.path()), move.from(), move.to()));
            }
        }
        List<WorktreeDelta> all = new ArrayList<>(List.of(delta));
        for (Map.Entry<String, String> entry : recorded.entrySet()) {
            RepositoryPair submodule = repository.submodule(entry.getKey(), entry.getValue());
            String wanted = requireNonNull(index.submodules.get(entry.getKey()));
            all.addAll(delta.ofSubmodule(submodule, wanted, scratch));
        }
        return all;
    }

    /** {@code wanted} is the commit that the worktree's index names. Work in a submodule that one side lacks is left behind. */
    private List<WorktreeDelta> ofSubmodule(RepositoryPair submodule, String wanted, MergeScratch scratch)
            throws IOException {
        Path folder = submodule.worktree();
        boolean moved = !wanted.equals(submodule.start());
        boolean cloned = Files.exists(folder.resolve(".git"));
        List<WorktreeDelta> deltas = List.of();
        boolean stranded;
        if (!cloned) {
            stranded = moved
                    || (Files.isDirectory(folder) && !PrivateFiles.list(folder).isEmpty());
        } else if (hasOwnFilters(submodule)) {
            stranded = true;
        } else if (!Files.exists(submodule.checkout().resolve(".git"))
                || submodule.inWorktree().commit(submodule.start()) == null) {
            Git git = submodule.inWorktree();
            stranded = moved
                    || git.run(
                                            "status",
                                            "--porcelain",
                                            "--ignored",
                                            "--untracked-files=normal",
                                            "--ignore-submodules=dirty")
                                    .length
                            > 0
                    || git.run("rev-list", "--all", "--not", "--remotes", "--tags").length > 0;
        } else {
            RepositoryPair filled = Submodules.asFilled(submodule);
            deltas = of(filled, scratch);
            stranded = moved
                    && deltas.stream().allMatch(delta -> delta.moves.isEmpty())
                    && !wanted.equals(filled.start())
                    && !wanted.equals(submodule.inCheckout().commit("HEAD"));
        }
        if (stranded) {
            leftBehind.add(submodule.prefix());
        }
        return deltas;
    }

    /** Git would run a filter that an agent has put into a clone, as soon as it compares a file there. */
    private boolean hasOwnFilters(RepositoryPair submodule) throws IOException {
        Git users =
                Files.exists(submodule.checkout().resolve(".git")) ? submodule.inCheckout() : repository.inCheckout();
        return !users.filters().containsAll(submodule.inWorktree().filters());
    }

    /** A blob of the repository as git would check it out at a path. */
    FileContent load(String path, FileVersion blob, MergeScratch scratch) throws IOException {
        if (blob.isAbsent()) {
            return FileContent.ABSENT;
        }
        Git git = repository.inWorktree();
        byte[] content = blob.isFile()
                ? git.run("cat-file", "--filters", "--path=" + RawPaths.text(repository.within(path)), blob.blob())
                : git.run("cat-file", "blob", blob.blob());
        return scratch.write(content).withMode(blob.mode());
    }

    /**
     * The short id and subject of each commit that is only in the worktree, newest first. Commits whose changes the checkout
     * holds do not count, whether a merge of ours brought those or the user squashed or picked them.
     *
     * @param tips further commits of the worktree's, beside its head
     * @param mergedHeads the heads at earlier merges
     * @param unmerged the files that the checkout lacks changes of
     */
    List<String> unmergedCommits(List<String> tips, Collection<String> mergedHeads, Set<String> unmerged)
            throws IOException {
        List<String> committed = repository.changedPaths(base, head).stream()
                .map(repository::fromTop)
                .toList();
        // A commit that moves a submodule is one of the files in it.
        Set<String> places = Set.copyOf(committed);
        boolean lacking =
                unmerged.stream().anyMatch(path -> RawPaths.within(path, places) && !uncommitted.contains(path));
        List<String> known = new ArrayList<>(mergedHeads);
        if (!lacking && !committed.isEmpty() && Collections.disjoint(committed, uncommitted)) {
            known.add(head);
        }
        List<String> commits = commits(tips, known);
        return commits.isEmpty() && lacking ? commits(tips, List.of()) : commits;
    }

    /** The refs that go with the worktree: its branch, or all those of a submodule's clone. */
    List<String> tips(String branch) {
        return repository.prefix().isEmpty()
                ? List.of("refs/heads/" + branch)
                : List.of("--branches", "--tags", "refs/stash");
    }

    /** The commits of the head and the tips that neither the base, the checkout nor the known ones have. */
    List<String> commits(List<String> tips, List<String> known) throws IOException {
        List<String> command = new ArrayList<>(List.of("rev-list", "--oneline", "--ignore-missing", head));
        command.addAll(tips);
        command.addAll(List.of("--not", repository.start(), base));
        command.add(requireNonNullElse(repository.inCheckout().commit("HEAD"), base));
        command.addAll(known);
        if (!repository.prefix().isEmpty()) {
            command.addAll(Submodules.USERS_REFS);
        }
        command.add("--");
        String label = repository.prefix().isEmpty() ? "" : " (in " + RawPaths.text(repository.prefix()) + ")";
        return repository
                .inWorktree()
                .line(command.toArray(String[]::new))
                .lines()
                .map(line -> line + label)
                .toList();
    }
}
