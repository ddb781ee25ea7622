package dev.reins.store.home;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the project that a folder belongs to, from git's files and without starting git. Results are real paths.
 *
 * <p>A repository at the user's home folder or above it holds dotfiles and unrelated projects, so it is no project of the
 * folders in it.
 */
public final class ProjectRoot {
    private static final String LINK_PREFIX = "gitdir:";

    private static final String BRANCH_PREFIX = "ref: refs/heads/";

    private ProjectRoot() {}

    /** The repository's main work tree, which is the same for all its linked worktrees. Outside git, the folder itself. */
    public static Path of(Path folder, Path userHome) {
        Path top = workTree(folder, userHome);
        if (top == null) {
            return PrivateFiles.realPath(folder);
        }
        Path common = commonFolder(top);
        if (common == null) {
            return top;
        }
        return common.endsWith(".git") ? common.resolve("..").normalize() : common;
    }

    /** The top of the work tree that the folder lies in; null outside git. */
    public static @Nullable Path workTree(Path folder, Path userHome) {
        Path home = PrivateFiles.realPath(userHome);
        for (Path each = PrivateFiles.realPath(folder);
                each != null && !home.startsWith(each);
                each = each.getParent()) {
            if (Files.isRegularFile(each.resolve(".git")) || Files.exists(each.resolve(".git/HEAD"))) {
                return each;
            }
        }
        return null;
    }

    /** The branch that is checked out in the folder's work tree; null outside git, and where HEAD names none. */
    public static @Nullable String branch(Path folder, Path userHome) {
        Path top = workTree(folder, userHome);
        try {
            String head = top == null
                    ? ""
                    : Files.readString(gitFolder(top).resolve("HEAD")).strip();
            // A repository that keeps its refs in a table has this name as a placeholder.
            boolean named = head.startsWith(BRANCH_PREFIX) && !head.equals(BRANCH_PREFIX + ".invalid");
            return named ? head.substring(BRANCH_PREFIX.length()) : null;
        } catch (IOException | InvalidPathException unreadable) {
            return null;
        }
    }

    private static Path gitFolder(Path top) throws IOException {
        Path link = top.resolve(".git");
        String text = Files.isRegularFile(link) ? Files.readString(link) : "";
        return text.startsWith(LINK_PREFIX)
                ? top.resolve(text.substring(LINK_PREFIX.length()).strip())
                : link;
    }

    /**
     * The git folder that a linked worktree shares with the main one; null for any other work tree. The repository has to
     * name the worktree too, since a {@code .git} file in an unpacked archive could claim any repository.
     */
    private static @Nullable Path commonFolder(Path top) {
        Path link = top.resolve(".git");
        try {
            if (gitFolder(top).equals(link)) {
                return null;
            }
            Path own = gitFolder(top).toRealPath();
            Path common = pathIn(own, "commondir");
            return own.startsWith(common) && pathIn(own, "gitdir").equals(link) ? common : null;
        } catch (IOException | InvalidPathException notLinked) {
            return null;
        }
    }

    private static Path pathIn(Path gitFolder, String file) throws IOException {
        String written = Files.readString(gitFolder.resolve(file)).strip();
        return gitFolder.resolve(written).toRealPath();
    }
}
