package dev.reins.sessions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs {@code git ls-files} so that the repository's configuration starts no program.
 *
 * <p>An entry is {@code ? PATH} for an untracked file, and otherwise {@code TAG MODE OBJECT STAGE}, a tab and the path. A deleted
 * file comes a second time with the tag R, and one that a sparse checkout may have left out has the tag S. There are no entries if
 * git is missing, fails or takes too long.
 */
final class Git {
    private static final List<String> LIST =
            List.of("ls-files", "-z", "-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard");

    private Git() {}

    static List<String> entries(Path folder, Duration patience) {
        return run(folder, patience, List.of());
    }

    /** Lends the folder an empty repository that is kept elsewhere, so that its {@code .gitignore} files count. */
    static List<String> entriesOfPlainFolder(Path folder, Duration patience) {
        try {
            Path empty = Files.createTempDirectory("reins-files");
            try {
                Files.createDirectory(empty.resolve("objects"));
                Files.createDirectory(empty.resolve("refs"));
                Files.writeString(empty.resolve("HEAD"), "ref: refs/heads/main\n");
                return run(folder, patience, List.of("--git-dir=" + empty, "--work-tree=."));
            } finally {
                for (String name : List.of("objects", "refs", "HEAD", "")) {
                    Files.deleteIfExists(empty.resolve(name));
                }
            }
        } catch (IOException e) {
            return List.of();
        }
    }

    private static List<String> run(Path folder, Duration patience, List<String> options) {
        List<String> argv = new ArrayList<>(List.of("git", "-C", folder.toString(), "-c", "core.fsmonitor="));
        argv.addAll(options);
        argv.addAll(LIST);
        ProcessBuilder builder = new ProcessBuilder(argv).redirectError(ProcessBuilder.Redirect.DISCARD);
        Map<String, String> env = builder.environment();
        env.keySet().removeAll(Set.of("REINS_TOKEN", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        // A partial clone fetches what it lacks, through programs that its configuration names.
        env.put("GIT_NO_LAZY_FETCH", "1");
        env.put("GIT_ALLOW_PROTOCOL", "none");
        try {
            return patience.isPositive() ? read(builder.start(), patience) : List.of();
        } catch (IOException e) {
            return List.of();
        }
    }

    private static List<String> read(Process git, Duration patience) throws IOException {
        Runnable kill = () -> {
            git.descendants().forEach(ProcessHandle::destroyForcibly);
            git.destroyForcibly();
        };
        Thread hook = new Thread(kill);
        CompletableFuture<Process> ended = git.onExit()
                .completeOnTimeout(git, patience.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((_, _) -> {
                    if (git.isAlive()) {
                        kill.run();
                    }
                });
        try (InputStream out = git.getInputStream()) {
            Runtime.getRuntime().addShutdownHook(hook);
            try {
                String text = new String(out.readAllBytes(), UTF_8);
                boolean listed = !ended.join().isAlive() && git.exitValue() == 0 && !text.isEmpty();
                return listed ? List.of(text.split("\0")) : List.of();
            } finally {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException exiting) {
            return List.of();
        } finally {
            kill.run();
        }
    }
}
