package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds and reads the commit that a worktree is to start from. Every failure is a {@link ChangesException}. */
public final class StartCommit {
    private StartCommit() {}

    /** The commit that a name stands for, or with null the current one. */
    public static String resolve(Path folder, @Nullable String base, Map<String, String> env) {
        return FileTasks.attempt("make a worktree of " + folder, () -> {
            if (!Ledger.inRepository(folder)) {
                throw new IOException("it is not in a git repository");
            }
            Git git = Git.in(folder, env);
            if (base == null) {
                return head(git);
            }
            Subprocess.ProcessResult named =
                    git.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", base + "^{commit}");
            if (named.status() != 0 || !named.text().strip().matches("\\p{XDigit}+")) {
                throw new IOException("the repository has no branch, tag or commit '" + base + "'");
            }
            return named.text().strip();
        });
    }

    /** As {@link #resolve}, and fails if git ignores the folder, so that work there would be in no patch. */
    public static String resolveForPatch(Path folder, @Nullable String base, Map<String, String> env) {
        FileTasks.attempt("use a worktree of " + folder, () -> {
            if (!Files.exists(folder.resolve(".git")) && Git.in(folder, env).succeeds("check-ignore", "--quiet", ".")) {
                throw new IOException("the repository around it ignores that folder; make it a repository of its own");
            }
            return true;
        });
        return resolve(folder, base, env);
    }

    /** The text of a file in a commit, by its path from the repository's top; null if there is no such regular file. */
    public static @Nullable String textAt(Path folder, String commit, String file, Map<String, String> env) {
        return FileTasks.attempt("read " + file + " in " + folder, () -> {
                    Git git = Git.in(folder, env);
                    boolean regular = git.line("ls-tree", "--full-tree", commit, "--", file)
                            .startsWith("100");
                    return regular
                            ? Optional.of(new String(git.run("cat-file", "blob", commit + ":" + file), UTF_8))
                            : Optional.<String>empty();
                })
                .orElse(null);
    }

    static String head(Git git) throws IOException {
        String head = git.commit("HEAD");
        if (head == null) {
            throw new IOException("the repository has no commit yet; make one first");
        }
        return head;
    }
}
