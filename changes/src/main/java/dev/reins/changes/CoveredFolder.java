package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder that snapshots cover, with all below it.
 *
 * @param top a real path
 */
record CoveredFolder(Path top, Rules rules) {
    /** What decides which of its files are covered. */
    enum Rules {
        /** The repository that it is in, if any, and else the ignore files. */
        REPOSITORY,
        /** The ignore files in it. The repository around it ignores it, or holds the user's whole home folder. */
        IGNORE_FILES,
        /** It is the user's home folder or above that, so only what git tracks is covered. */
        TRACKED_ONLY
    }

    /** The workspace's own comes first. */
    static List<CoveredFolder> of(Path workspace, LedgerOptions options) throws IOException {
        List<CoveredFolder> folders = new ArrayList<>();
        folders.add(of(workspace, options.purpose() == LedgerOptions.Purpose.UNDO, options));
        for (Path directory : options.directories()) {
            CoveredFolder folder = of(PrivateFiles.realPath(directory), false, options);
            if (folders.stream().noneMatch(known -> known.top.equals(folder.top))) {
                folders.add(folder);
            }
        }
        return folders;
    }

    static CoveredFolder of(Path folder, boolean wholeRepository, LedgerOptions options) throws IOException {
        Path home = PrivateFiles.realPath(Path.of(options.env().getOrDefault("HOME", "/")));
        Path repository = repositoryTop(folder);
        if (home.startsWith(folder) && options.purpose() == LedgerOptions.Purpose.UNDO) {
            return new CoveredFolder(folder, Rules.TRACKED_ONLY);
        } else if (repository == null || repository.equals(folder) || !Files.isDirectory(folder)) {
            return new CoveredFolder(folder, Rules.REPOSITORY);
        }
        Git git = Git.in(folder, options.env());
        // The rules of a repository that ignores the whole folder would leave nothing to cover.
        if (git.succeeds("check-ignore", "-q", "--no-index", ".")
                && git.attempt("ls-files", "-z").output().length == 0) {
            return new CoveredFolder(folder, Rules.IGNORE_FILES);
        }
        return new CoveredFolder(
                wholeRepository && !home.startsWith(repository) ? repository : folder, Rules.REPOSITORY);
    }

    /** The top of the git work tree that a real path is in, if any. No process is started. */
    static @Nullable Path repositoryTop(Path folder) {
        for (Path each = folder; each != null && !each.endsWith(".git"); each = each.getParent()) {
            if (Files.isRegularFile(each.resolve(".git")) || Files.exists(each.resolve(".git/HEAD"))) {
                return each;
            }
        }
        return null;
    }

    boolean usesRepository() {
        return rules != Rules.IGNORE_FILES && repositoryTop(top) != null;
    }

    /** What all worktrees of its repository have in common: their git folder. Outside git, the folder itself. */
    Path project() {
        Path repository = repositoryTop(top);
        if (repository == null) {
            return top;
        }
        try {
            Path own = gitFolder(repository);
            Path common = own.resolve("commondir");
            return Files.exists(common)
                    ? own.resolve(Files.readString(common).strip()).toRealPath()
                    : own;
        } catch (IOException | IllegalArgumentException broken) {
            return repository;
        }
    }

    /** The git folder of a work tree, which is elsewhere for a linked one and for a submodule. */
    static Path gitFolder(Path top) throws IOException {
        Path link = top.resolve(".git");
        return Files.isRegularFile(link)
                ? top.resolve(
                        Files.readString(link).replaceFirst("^gitdir:", "").strip())
                : link;
    }
}
