package dev.reins.changes;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * Runs work on files so that neither an interrupt nor the JVM's exit leaves it half done. Either one cancels the work until it
 * calls {@link #beginWriting}, and from then on lets it finish. Both wait until it has cleared up.
 */
final class ShutdownGuard {
    @FunctionalInterface
    interface GuardedWork<T> {
        T run(ShutdownGuard guard) throws IOException;
    }

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private boolean writing;
    private boolean cancelled;

    private ShutdownGuard() {}

    /** Does the work on a thread of its own. A caller that is interrupted stays so. */
    static <T> T run(GuardedWork<T> work) throws IOException {
        FileTasks.checkInterrupt();
        ShutdownGuard guard = new ShutdownGuard();
        FutureTask<T> task = new FutureTask<>(() -> work.run(guard));
        Thread worker = new Thread(
                () -> {
                    task.run();
                    guard.ended.complete(null);
                },
                "reins-worktree");
        Thread hook = new Thread(() -> guard.cancelAndJoin(worker));
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            throw new InterruptedIOException("Reins is ending");
        }
        worker.start();
        try {
            worker.join();
        } catch (InterruptedException e) {
            guard.cancelAndJoin(worker);
            Thread.currentThread().interrupt();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook runs, and finds the work done.
        }
        if (task.state() == Future.State.SUCCESS) {
            return task.resultNow();
        }
        switch (task.exceptionNow()) {
            case IOException failure -> throw failure;
            case RuntimeException fault -> throw fault;
            case Throwable error -> throw new IllegalStateException(error);
        }
    }

    /** Fails if the work was cancelled. Otherwise it can no longer be. */
    synchronized void beginWriting() throws InterruptedIOException {
        if (cancelled) {
            throw new InterruptedIOException("it was interrupted");
        }
        writing = true;
    }

    private void cancelAndJoin(Thread worker) {
        synchronized (this) {
            cancelled = true;
            if (!writing) {
                worker.interrupt();
            }
        }
        ended.join();
    }
}
