package dev.reins.client.system;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs tasks one after another on shared threads. It has a lock of its own. */
public final class SerialExecutor implements Executor {
    private final Executor threads;
    private final Deque<Runnable> tasks = new ArrayDeque<>();

    /** Open while nothing runs. */
    private volatile CountDownLatch idle = new CountDownLatch(0);

    /** Belongs to the thread that runs the tasks. */
    private @Nullable Runnable afterTask;

    public SerialExecutor(Executor threads) {
        this.threads = threads;
    }

    /** The task must not throw. */
    @Override
    public synchronized void execute(Runnable task) {
        tasks.add(task);
        if (idle.getCount() == 0) {
            idle = new CountDownLatch(1);
            threads.execute(this::drain);
        }
    }

    /**
     * For the running task, once: runs an action on its thread when it is over. The next tasks take another thread, so
     * the action may block.
     */
    public void afterTask(Runnable action) {
        afterTask = action;
    }

    private void drain() {
        for (Runnable task = next(); task != null; task = next()) {
            task.run();
            Runnable action = afterTask;
            if (action != null) {
                afterTask = null;
                continueOnAnotherThread();
                action.run();
                return;
            }
        }
    }

    private synchronized void continueOnAnotherThread() {
        if (tasks.isEmpty()) {
            idle.countDown();
        } else {
            threads.execute(this::drain);
        }
    }

    private synchronized @Nullable Runnable next() {
        if (tasks.isEmpty()) {
            idle.countDown();
        }
        return tasks.poll();
    }

    /** Waits until nothing is left to run, or until the deadline on {@link System#nanoTime}. */
    public void awaitIdle(long deadline) {
        try {
            boolean inTime = true;
            while (inTime && idle.getCount() > 0) {
                inTime = idle.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
