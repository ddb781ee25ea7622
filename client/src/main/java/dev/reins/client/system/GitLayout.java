package dev.reins.client.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a git work tree keeps its repository. It is read from the files, with no git, and trusts nothing that only the work tree
 * says, since an agent may have written that.
 *
 * @param top the work tree's real top
 * @param own the folder with its {@code HEAD} and index
 * @param common the folder with the objects and the settings, which is another only for a linked worktree
 */
public record GitLayout(Path top, Path own, Path common) {
    private static final String LINK_PREFIX = "gitdir:";

    /** The top of the work tree around a folder, or null. One at the home folder or above it holds a user's settings, and does not count. */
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

    /** The folder that a work tree's {@code .git} is or names. */
    public static Path gitFolder(Path top) throws IOException {
        Path link = top.resolve(".git");
        String text = Files.isRegularFile(link) ? Files.readString(link) : "";
        return text.startsWith(LINK_PREFIX)
                ? top.resolve(text.substring(LINK_PREFIX.length()).strip())
                : link;
    }

    /** Null if its {@code .git} leads to a repository that neither links back to it nor is that of a submodule at this place. */
    public static @Nullable GitLayout of(Path top) {
        Path link = top.resolve(".git");
        try {
            Path own = gitFolder(top).toRealPath();
            if (own.equals(link) || isSubmodule(top, own)) {
                return new GitLayout(top, own, own);
            }
            Path common = pathIn(own, "commondir");
            boolean registered =
                    common.resolve("worktrees").equals(own.getParent()) && Files.exists(common.resolve("HEAD"));
            return registered && pathIn(own, "gitdir").equals(link) ? new GitLayout(top, own, common) : null;
        } catch (IOException | InvalidPathException notLinked) {
            return null;
        }
    }

    private static boolean isSubmodule(Path top, Path own) {
        for (Path above = top.getParent(); above != null; above = above.getParent()) {
            if (own.startsWith(above.resolve(".git/modules")) && !Files.exists(own.resolve("gitdir"))) {
                return true;
            }
        }
        return false;
    }

    private static Path pathIn(Path gitFolder, String file) throws IOException {
        return gitFolder
                .resolve(Files.readString(gitFolder.resolve(file)).strip())
                .toRealPath();
    }

    /** Whether it is a linked worktree. */
    public boolean isLinked() {
        return !own.equals(common);
    }
}
