package dev.reins.sessions.worktrees;

import dev.reins.automation.report.TimeText;
import dev.reins.changes.ChangesException;
import dev.reins.changes.StartCommit;
import dev.reins.changes.Worktree;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes one worktree that is ready to work in: with its submodules, the ignored files of {@code .worktreeinclude}, its ports and
 * its set-up. One that does not get ready is removed, also if the JVM exits meanwhile. Any thread may stop it.
 */
public final class WorktreeMaker {
    private static final Duration CLEARING_UP = Duration.ofSeconds(10);

    /** Hears how it goes, on any thread. Secrets are masked. */
    public interface Progress {
        /** What is being done now. */
        void step(String text);

        /** A line that the set-up has printed. */
        void output(String line);

        /** Something that the worktree lacks. */
        void warning(String text);
    }

    /**
     * A worktree that is ready.
     *
     * @param setup the set-up's run, with its {@code log}; JSON's null if there was none
     */
    public record ReadyWorktree(Worktrees.SavedWorktree worktree, Json setup) {}

    private final Workbench workbench;
    private final WorktreeRequest request;
    private final String commit;
    private final CompletableFuture<Void> stop = new CompletableFuture<>();

    /** Finds the commit to start from, and makes nothing yet. */
    public WorktreeMaker(Workbench workbench, WorktreeRequest request) {
        this.workbench = workbench;
        this.request = request;
        this.commit = StartCommit.resolve(
                request.workspace(), request.base(), workbench.environment().env());
    }

    /** How long a set-up in this folder may run, by the settings. */
    public static Duration setupLimit(Path workspace, Workbench workbench) {
        return WorktreeSetup.limitFor(workspace, workbench.settings().worktrees());
    }

    /** The repository's set-up file, if it would run but for the user's acceptance. A face that has a person asks for that. */
    public @Nullable SetupFile unacceptedSetup() {
        return WorktreeSetup.choose(request, commit, workbench).unaccepted(workbench.folders());
    }

    /** Ends the set-up, and has {@link #make} fail. */
    public void stop() {
        stop.complete(null);
    }

    public ReadyWorktree make(Progress progress) {
        return make(progress, _ -> {}, null);
    }

    /**
     * Makes it.
     *
     * @param planned hears the id before anything has that id
     * @param log where the set-up's output goes; null for the cache folder
     * @throws SetupFailedException if the set-up fails
     * @throws CancellationException if it was stopped
     */
    public ReadyWorktree make(Progress progress, Consumer<String> planned, @Nullable Path log) {
        CountDownLatch done = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            stop();
            Threads.await(done, CLEARING_UP);
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            WorktreeSetup setup = WorktreeSetup.choose(request, commit, workbench);
            Worktrees worktrees = new Worktrees(workbench);
            progress.step("Making a worktree");
            Worktrees.SavedWorktree known = worktrees.create(request.workspace(), commit, request.branch(), planned);
            try {
                return new ReadyWorktree(
                        known, prepare(known, setup, log == null ? worktrees.setupLog(known) : log, progress));
            } catch (RuntimeException e) {
                abandon(worktrees, known);
                throw e;
            }
        } finally {
            done.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException exiting) {
                // The hook runs, and finds the work done.
            }
        }
    }

    private Json prepare(Worktrees.SavedWorktree known, WorktreeSetup setup, Path log, Progress progress) {
        Worktree tree = known.tree();
        if (tree.leftWorkBehind()) {
            progress.warning(WorktreeText.LEFT_BEHIND);
        }
        checkStop();
        for (String submodule : tree.fillSubmodules()) {
            progress.warning("The submodule " + submodule + " is empty in the worktree. Run `git submodule update` in "
                    + tree.origin() + " first.");
        }
        checkStop();
        List<String> skipped = tree.copyIncluded();
        if (!skipped.isEmpty()) {
            progress.warning(WorktreeText.notCopied(skipped));
        }
        if (setup.unaccepted(workbench.folders()) != null) {
            progress.warning(
                    "The repository's " + SetupFile.NAME + " was not run, because you have not accepted its text."
                            + " `reins worktree accept` in " + tree.origin() + " shows it and asks.");
        }
        checkStop();
        Json run = setup.run(known, log, request.sandbox(), workbench, stop, progress);
        checkStop();
        if (run.hasValue() && !run.get("passed").isTrue()) {
            String how = run.get("timed_out").isTrue()
                    ? "was stopped after " + TimeText.spoken(setup.limit())
                    : run.get("exit_code").hasValue() ? "exited with status " + run.get("exit_code") : "was killed";
            throw new SetupFailedException(
                    "The worktree's set-up " + how + ", so the agent was not started. Its log is " + log + ".", run);
        }
        tree.markReady();
        return run;
    }

    private void checkStop() {
        if (stop.isDone()) {
            throw new CancellationException("The worktree's set-up was stopped.");
        }
    }

    private void abandon(Worktrees worktrees, Worktrees.SavedWorktree known) {
        try {
            worktrees.remove(known);
        } catch (ChangesException | AcpException e) {
            workbench.warn("The worktree " + known.id() + " is left. " + e.getMessage());
        }
    }
}
