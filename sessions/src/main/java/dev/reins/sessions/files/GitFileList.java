package dev.reins.sessions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs {@code git ls-files} so that the repository's configuration starts no program.
 *
 * <p>An entry is {@code ? PATH} for an untracked file, and otherwise {@code TAG MODE OBJECT STAGE}, a tab and the path. A deleted
 * file comes a second time with the tag R, and one that a sparse checkout may have left out has the tag S. There are no entries if
 * git is missing, fails or takes too long.
 */
final class GitFileList {
    private static final List<String> LIST =
            List.of("ls-files", "-z", "-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard");

    private GitFileList() {}

    static List<String> entries(Path folder, Duration limit) {
        return run(folder, limit, List.of());
    }

    /** Lends the folder an empty repository that is kept elsewhere, so that its {@code .gitignore} files count. */
    static List<String> entriesOfPlainFolder(Path folder, Duration limit) {
        try {
            Path empty = Files.createTempDirectory("reins-files");
            try {
                Files.createDirectory(empty.resolve("objects"));
                Files.createDirectory(empty.resolve("refs"));
                Files.writeString(empty.resolve("HEAD"), "ref: refs/heads/main\n");
                return run(folder, limit, List.of("--git-dir=" + empty, "--work-tree=."));
            } finally {
                PrivateFiles.deleteTree(empty);
            }
        } catch (IOException e) {
            return List.of();
        }
    }

    private static List<String> run(Path folder, Duration limit, List<String> options) {
        List<String> argv = new ArrayList<>(List.of("git", "-C", folder.toString(), "-c", "core.fsmonitor="));
        argv.addAll(options);
        argv.addAll(LIST);
        ProcessBuilder builder = Subprocess.builder(argv);
        Map<String, String> env = builder.environment();
        env.keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        // A partial clone fetches what it lacks, through programs that its configuration names.
        env.put("GIT_NO_LAZY_FETCH", "1");
        env.put("GIT_ALLOW_PROTOCOL", "none");
        if (!limit.isPositive()) {
            return List.of();
        }
        try (Subprocess git = Subprocess.startInOwnSession(builder)) {
            Thread hook = new Thread(git::close);
            Runtime.getRuntime().addShutdownHook(hook);
            try {
                String text = new String(git.finish(new byte[0], limit).checked(), UTF_8);
                return text.isEmpty() ? List.of() : List.of(text.split("\0"));
            } finally {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IOException | IllegalStateException failedOrExiting) {
            return List.of();
        }
    }
}
