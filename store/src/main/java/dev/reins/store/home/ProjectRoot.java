package dev.reins.store.home;

import dev.reins.client.system.GitLayout;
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

    private static final String BRANCH_PREFIX = "ref: refs/heads/";

    private ProjectRoot() {}

    /** The repository's main work tree, which is the same for all its linked worktrees. Outside git, the folder itself. */
    public static Path of(Path folder, Path userHome) {
        Path top = GitLayout.workTree(folder, userHome);
        if (top == null) {
            return PrivateFiles.realPath(folder);
        }
        GitLayout git = GitLayout.of(top);
        if (git == null || !git.isLinked()) {
            return top;
        }
        Path common = git.common();
        return common.endsWith(".git") ? common.resolve("..").normalize() : common;
    }

    /** The branch that is checked out in the folder's work tree; null outside git, and where HEAD names none. */
    public static @Nullable String branch(Path folder, Path userHome) {
        Path top = GitLayout.workTree(folder, userHome);
        try {
            String head = top == null
                    ? ""
                    : Files.readString(GitLayout.gitFolder(top).resolve("HEAD")).strip();
            // A repository that keeps its refs in a table has this name as a placeholder.
            boolean named = head.startsWith(BRANCH_PREFIX) && !head.equals(BRANCH_PREFIX + ".invalid");
            return named ? head.substring(BRANCH_PREFIX.length()) : null;
        } catch (IOException | InvalidPathException unreadable) {
            return null;
        }
    }
}
