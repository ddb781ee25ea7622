package dev.reins.client;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs tasks one after another on shared threads. It has a lock of its own. */
final class Lane implements Executor {
    private final Executor threads;
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private boolean running;

    /** Belongs to the thread that runs the tasks. */
    private @Nullable Runnable sequel;

    Lane(Executor threads) {
        this.threads = threads;
    }

    /** The task must not throw. */
    @Override
    public synchronized void execute(Runnable task) {
        tasks.add(task);
        if (!running) {
            running = true;
            threads.execute(this::drain);
        }
    }

    /**
     * For the running task, once: runs an action on its thread when it is over. The lane goes on without that thread, so
     * the action may block.
     */
    void afterTask(Runnable action) {
        sequel = action;
    }

    private void drain() {
        for (Runnable task = next(); task != null; task = next()) {
            task.run();
            Runnable action = sequel;
            if (action != null) {
                sequel = null;
                handOn();
                action.run();
                return;
            }
        }
    }

    private synchronized void handOn() {
        running = !tasks.isEmpty();
        if (running) {
            threads.execute(this::drain);
        } else {
            notifyAll();
        }
    }

    private synchronized @Nullable Runnable next() {
        running = !tasks.isEmpty();
        if (!running) {
            notifyAll();
        }
        return tasks.poll();
    }

    /** Waits until nothing is left to run, or until the deadline on {@link System#nanoTime}. */
    synchronized void awaitIdle(long deadline) {
        try {
            while (running && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
