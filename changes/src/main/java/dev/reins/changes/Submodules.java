package dev.reins.changes;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fills a worktree's submodules from those of the original working tree, whose objects they borrow. Nothing is fetched. */
final class Submodules {
    private static final String MODE = "160000 ";

    private Submodules() {}

    /** Gives the paths of those that the original has, but not at the commit that is needed. */
    static List<String> fill(Path origin, Path copy, Map<String, String> env) throws IOException {
        List<String> lacking = new ArrayList<>();
        if (!Files.exists(copy.resolve(".gitmodules"))) {
            return lacking;
        }
        Git git = Git.in(copy, env);
        for (String entry : git.fields("ls-files", "--stage", "-z")) {
            String path = entry.substring(entry.indexOf('\t') + 1);
            if (!entry.startsWith(MODE) || !Files.exists(RawPaths.resolve(origin, path + "/.git"))) {
                continue;
            }
            Path from = RawPaths.resolve(origin, path);
            Path to = RawPaths.resolve(copy, path);
            String commit = entry.substring(MODE.length(), entry.indexOf(' ', MODE.length()));
            try {
                git.run("clone", "--quiet", "--shared", "--no-checkout", "--", from.toString(), to.toString());
                Git.in(to, env).run("checkout", "--quiet", "--no-recurse-submodules", "--detach", commit);
                fill(from, to, env).forEach(inner -> lacking.add(RawPaths.text(path) + "/" + inner));
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                lacking.add(RawPaths.text(path));
            }
        }
        return lacking;
    }
}
