package dev.reins.sessions.batch;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** One run of a task file. Any thread may look at it or interrupt it. */
public final class BatchRun implements AutoCloseable {
    private final BatchStateStore store;
    private final ChildProcessRegistry children;
    private final List<JobRunner> runners;

    private BatchRun(BatchStateStore store, String mark, List<Job> jobs, Workbench workbench) {
        this.children = new ChildProcessRegistry(store.processes(), mark);
        this.store = store;
        this.runners =
                jobs.stream().map(job -> new JobRunner(job, workbench, store)).toList();
    }

    /**
     * Checks every line, takes the batch's lock, and clears away what a run that was killed has left.
     *
     * @throws UsageException that names each bad line
     */
    public static BatchRun open(TaskFile file, TaskDefaults defaults, ProcessEnvironment environment) {
        String mark = UUID.randomUUID().toString();
        Set<String> said = ConcurrentHashMap.newKeySet();
        Workbench workbench = new Workbench(
                environment.withVariable(ChildProcessRegistry.VARIABLE, mark).withWarnings(warning -> {
                    if (said.add(warning)) {
                        environment.warn(warning);
                    }
                }));
        List<Job> jobs = JobPlanner.of(file, defaults, workbench);
        BatchStateStore store =
                BatchStateStore.open(environment.folders().data().resolve("batches"), file);
        int orphans = ChildProcessRegistry.stop(store.processes());
        if (orphans > 0) {
            String processes = orphans == 1 ? "a process" : orphans + " processes";
            environment.warn("The last run was killed. Reins has stopped " + processes + " that it left.");
        }
        dropStaleWorktrees(store, workbench);
        return new BatchRun(store, mark, jobs, workbench);
    }

    private static void dropStaleWorktrees(BatchStateStore store, Workbench workbench) {
        Worktrees worktrees = new Worktrees(workbench);
        for (String id : store.worktrees()) {
            try {
                worktrees.list().stream().filter(known -> known.id().equals(id)).forEach(known -> {
                    new WorktreeGuards(workbench).requireDroppable(known, null);
                    worktrees.discard(known);
                });
                store.forgetWorktree(id);
            } catch (ChangesException | AcpException e) {
                workbench.warn("The worktree " + id + " of an earlier run stays. " + e.getMessage());
            }
        }
    }

    /** Where the patches and the transcripts are. */
    public Path folder() {
        return store.folder();
    }

    /** The jobs as they are now, in the order of the file. A result lacks its text, tool events, audit and check's output. */
    public List<JobStatus> rows() {
        return runners.stream().map(JobRunner::row).toList();
    }

    /**
     * Runs the jobs in order, some at a time, and returns when all are done.
     *
     * @param anew whether to run those too that have finished in an earlier run
     * @param listener hears, on any thread, when a job starts, and once for each when it is done
     * @throws AcpException if progress cannot be saved, which interrupts the other jobs
     */
    public void run(int atOnce, boolean anew, Consumer<JobStatus> listener) {
        List<JobRunner> due = new ArrayList<>();
        for (JobRunner runner : runners) {
            JobStatus earlier = anew ? null : runner.earlierResult();
            if (earlier == null) {
                due.add(runner);
            } else {
                listener.accept(earlier);
            }
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(atOnce)) {
            var runs = due.stream().map(runner -> CompletableFuture.runAsync(() -> perform(runner, listener), pool));
            CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void perform(JobRunner runner, Consumer<JobStatus> listener) {
        try {
            listener.accept(runner.run(() -> listener.accept(runner.row())));
        } catch (RuntimeException e) {
            interrupt("The batch could not go on.");
            throw e;
        }
    }

    /** Stops the jobs that run, and starts no more. The last goes first, so that a free thread finds none to start. */
    public void interrupt(String reason) {
        runners.reversed().forEach(runner -> runner.interrupt(reason));
    }

    @Override
    public void close() {
        children.close();
        store.close();
    }
}
