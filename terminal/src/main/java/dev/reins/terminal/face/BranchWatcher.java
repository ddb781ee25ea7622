package dev.reins.terminal.face;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.GitLayout;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.Escapes;
import dev.reins.store.home.ProcessEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of what is checked out in the folder that the chat shows. A thread of its own looks at git's files, so that a frame
 * only reads a field, and the chat is woken only by a change.
 */
public final class BranchWatcher implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration GIT_LIMIT = Duration.ofSeconds(5);
    private static final String BRANCH_PREFIX = "ref: refs/heads/";
    private static final int SHORT_ID = 7;
    private static final int MAX_FILE_BYTES = 4096;

    /** {@code source} is what the label was made from. */
    private record Checkout(Path folder, String source, String label) {}

    private final Map<String, String> env;
    private final Runnable onChange;
    private final Thread thread;
    private volatile @Nullable Path wanted;
    private volatile @Nullable Checkout known;

    /** {@code onChange} runs on the watcher's thread. */
    public BranchWatcher(Map<String, String> env, Runnable onChange) {
        this.env = env;
        this.onChange = onChange;
        this.thread = Threads.daemon("reins-branch", this::watch);
    }

    /** The branch, or the commit of a detached HEAD. It is empty outside git, and until the folder has been looked at. */
    String labelOf(Path folder) {
        if (!folder.equals(wanted)) {
            wanted = folder;
            LockSupport.unpark(thread);
        }
        Checkout now = known;
        return now != null && now.folder().equals(folder) ? now.label() : "";
    }

    private void watch() {
        while (!Thread.currentThread().isInterrupted()) {
            Path folder = wanted;
            Checkout before = known;
            Checkout now = folder == null ? null : read(folder, before);
            if (!Objects.equals(now, before)) {
                known = now;
                onChange.run();
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
    }

    private Checkout read(Path folder, @Nullable Checkout before) {
        try {
            Path top = GitLayout.workTree(folder, ProcessEnvironment.userHome(env));
            if (top == null) {
                return new Checkout(folder, "", "");
            }
            Path git = GitLayout.gitFolder(top);
            String head = startOf(git.resolve("HEAD"));
            String tables = startOf(git.resolve("reftable/tables.list"));
            String source = head + tables;
            if (before != null
                    && before.folder().equals(folder)
                    && before.source().equals(source)) {
                return before;
            }
            return new Checkout(folder, source, label(tables.isEmpty() ? head : askGit(top)));
        } catch (IOException | InvalidPathException unreadable) {
            return new Checkout(folder, "", "");
        }
    }

    private static String startOf(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAX_FILE_BYTES), UTF_8).strip();
        }
    }

    /** What the file HEAD would hold, for a repository that keeps its refs in tables, which only git reads. */
    private String askGit(Path top) throws IOException {
        String ref = git(top, "symbolic-ref");
        return ref.isEmpty() ? git(top, "rev-parse") : "ref: " + ref;
    }

    private String git(Path top, String command) throws IOException {
        Path git = Subprocess.findProgram("git", env.getOrDefault("PATH", ""));
        if (git == null) {
            return "";
        }
        List<String> argv = List.of(git.toString(), "-C", top.toString(), command, "HEAD");
        return Subprocess.run(Subprocess.builder(argv, env), "", GIT_LIMIT)
                .text()
                .strip();
    }

    private static String label(String head) {
        if (head.startsWith(BRANCH_PREFIX)) {
            return Escapes.oneLine(head.substring(BRANCH_PREFIX.length()));
        }
        return head.matches("\\p{XDigit}{40,}") ? head.substring(0, SHORT_ID) + " (detached)" : "";
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
