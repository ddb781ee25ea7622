package dev.reins.changes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes the patch of a worktree's unmerged work with git. Ignored files are in none. */
final class WorktreePatch {
    private final MergeScratch scratch;
    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();

    private WorktreePatch(MergeScratch scratch) {
        this.scratch = scratch;
    }

    /**
     * A file that merges goes from the checkout's version to the merged one. Any other goes from the base to the worktree's.
     *
     * @param paths raw files and folders to keep to; none for all
     */
    static String of(WorktreeComparison comparison, MergeScratch scratch, Set<String> paths, Worktree.DiffFormat format)
            throws IOException {
        WorktreePatch patch = new WorktreePatch(scratch);
        for (FileMerge file : comparison.files.values()) {
            if (file.ignored || !(paths.isEmpty() || RawPaths.within(file.path, paths))) {
                continue;
            }
            boolean renamed = !file.ours.isAbsent()
                    && comparison.checkout.current(file.path).isAbsent();
            if (file.result != null && (renamed || file.changesCheckout())) {
                patch.add(file.path, renamed ? FileContent.ABSENT : file.ours, file.result);
            } else if (comparison.isUnmerged(file)) {
                patch.add(file.path, file.base(), file.theirs);
            }
        }
        scratch.blobs.commit();
        List<String> command = new ArrayList<>(List.of("diff-tree", "-r", "--find-renames"));
        command.addAll(
                switch (format) {
                    case PATCH -> List.of("--patch", "--binary");
                    case READABLE -> List.of("--patch");
                    case STAT -> List.of("--stat=100");
                });
        command.addAll(List.of(patch.tree(patch.before), patch.tree(patch.after)));
        return RawPaths.raw(scratch.store.git().config("core.quotePath=false").run(command.toArray(String[]::new)));
    }

    private void add(String path, FileContent from, FileContent to) throws IOException {
        add(before, path, from);
        add(after, path, to);
    }

    private void add(StringBuilder entries, String path, FileContent content) throws IOException {
        if (!content.isAbsent()) {
            content.storeIn(scratch.blobs);
            FileVersion version = content.version();
            entries.append(version.gitMode() + " " + version.blob() + "\t" + path + "\0");
        }
    }

    private String tree(StringBuilder entries) throws IOException {
        Git index = scratch.store.git().with("GIT_INDEX_FILE", scratch.newFile().toString());
        index.feed(entries, "update-index", "-z", "--index-info");
        return index.line("write-tree");
    }
}
