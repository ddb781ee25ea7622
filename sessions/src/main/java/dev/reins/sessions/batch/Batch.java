package dev.reins.sessions.batch;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.Workbench;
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
public final class Batch implements AutoCloseable {
    private final Logbook logbook;
    private final Offspring offspring;
    private final List<Errand> errands;

    private Batch(Logbook logbook, String mark, List<Errand> errands) {
        this.offspring = new Offspring(logbook.processes(), mark);
        this.logbook = logbook;
        this.errands = errands;
    }

    /**
     * Checks every line, takes the batch's lock, and clears away what a run that was killed has left.
     *
     * @throws UsageException that names each bad line
     */
    public static Batch open(TaskFile file, Defaults defaults, ProcessEnvironment environment) {
        String mark = UUID.randomUUID().toString();
        Set<String> said = ConcurrentHashMap.newKeySet();
        Workbench workbench =
                new Workbench(environment.withVariable(Offspring.VARIABLE, mark).warningTo(warning -> {
                    if (said.add(warning)) {
                        environment.warnings().accept(warning);
                    }
                }));
        List<Job> jobs = Jobs.of(file, defaults, workbench);
        Logbook logbook = Logbook.open(environment.folders().data().resolve("batches"), file);
        int orphans = Offspring.stop(logbook.processes());
        if (orphans > 0) {
            environment
                    .warnings()
                    .accept("The last run was killed. Reins has stopped "
                            + (orphans == 1 ? "a process" : orphans + " processes") + " that it left.");
        }
        dropStaleWorktrees(logbook, workbench);
        return new Batch(
                logbook,
                mark,
                jobs.stream().map(job -> new Errand(job, workbench, logbook)).toList());
    }

    private static void dropStaleWorktrees(Logbook logbook, Workbench workbench) {
        Worktrees worktrees = new Worktrees(workbench);
        for (String id : logbook.worktrees()) {
            try {
                worktrees.list().stream()
                        .filter(known -> known.id().equals(id))
                        .forEach(known -> worktrees.drop(known, true));
                logbook.forgetWorktree(id);
            } catch (ChangesException | AcpException e) {
                workbench.warn("The worktree " + id + " of an earlier run stays. " + e.getMessage());
            }
        }
    }

    /** Where the patches and the transcripts are. */
    public Path folder() {
        return logbook.folder();
    }

    /** The jobs as they are now, in the order of the file. A result lacks its text, tool events, audit and check's output. */
    public List<Row> rows() {
        return errands.stream().map(Errand::row).toList();
    }

    /**
     * Runs the jobs in order, some at a time, and returns when all are done.
     *
     * @param anew whether to run those too that have finished in an earlier run
     * @param listener hears, on any thread, when a job starts, and once for each when it is done
     * @throws AcpException if progress cannot be saved, which interrupts the other jobs
     */
    public void run(int atOnce, boolean anew, Consumer<Row> listener) {
        List<Errand> due = new ArrayList<>();
        for (Errand errand : errands) {
            Row earlier = anew ? null : errand.recall();
            if (earlier == null) {
                due.add(errand);
            } else {
                listener.accept(earlier);
            }
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(atOnce)) {
            CompletableFuture.allOf(due.stream()
                            .map(errand -> CompletableFuture.runAsync(() -> perform(errand, listener), pool))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void perform(Errand errand, Consumer<Row> listener) {
        try {
            listener.accept(errand.perform(() -> listener.accept(errand.row())));
        } catch (RuntimeException e) {
            interrupt("The batch could not go on.");
            throw e;
        }
    }

    /** Stops the jobs that run, and starts no more. The last goes first, so that a free thread finds none to start. */
    public void interrupt(String reason) {
        errands.reversed().forEach(errand -> errand.interrupt(reason));
    }

    @Override
    public void close() {
        offspring.close();
        logbook.close();
    }
}
