package dev.reins.client.system;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Starts the threads that may block in native code, as on a pipe, and waits for work within a limit. */
public final class Threads {
    /** Stands for no limit: ten years, with which no count of nanoseconds overflows. */
    public static final Duration FOREVER = Duration.ofDays(3650);

    private Threads() {}

    /** Starts a platform thread that does not keep the JVM alive. */
    public static Thread daemon(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name(name).start(work);
    }

    /** Gives each task such a thread. */
    public static Executor named(String name) {
        return task -> daemon(name, task);
    }

    /** Runs a short task on the common pool once the time has passed. */
    public static void after(Duration delay, Runnable task) {
        CompletableFuture.delayedExecutor(TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS)
                .execute(task);
    }

    /** Makes daemon threads for a pool. */
    public static ThreadFactory factory(String name) {
        return Thread.ofPlatform().daemon().name(name + "-", 1).factory();
    }

    /** One daemon thread, which drops a task while {@code maxWaiting} others wait. */
    public static ExecutorService droppingQueue(String name, int maxWaiting) {
        var waiting = new LinkedBlockingQueue<Runnable>(maxWaiting);
        return new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, waiting, factory(name), new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Whether the latch has opened within the limit. An interrupt ends the wait, and is kept for the caller. */
    public static boolean await(CountDownLatch latch, Duration limit) {
        try {
            return latch.await(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Runs a task after each interval, on a daemon thread, until the latch opens. */
    public static void repeat(String name, Duration interval, CountDownLatch stop, Runnable task) {
        daemon(name, () -> {
            while (!await(stop, interval) && !Thread.interrupted()) {
                task.run();
            }
        });
    }

    /** Whether a condition has come to hold, with an interrupt as above. The caller holds the monitor that guards it. */
    public static boolean await(Object monitor, BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (!condition.getAsBoolean()) {
                if (deadline - System.nanoTime() <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(monitor, deadline - System.nanoTime());
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Whether the thread has ended, with an interrupt as above. */
    public static boolean join(Thread thread, Duration limit) {
        try {
            return thread.join(limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Waits until all of the work is done, well or badly, or the limit has passed. */
    public static void awaitAll(Collection<? extends CompletableFuture<?>> work, Duration limit) {
        if (!work.isEmpty()) {
            CompletableFuture.allOf(work.toArray(new CompletableFuture<?>[0]))
                    .exceptionally(failure -> null)
                    .completeOnTimeout(null, limit.toNanos(), TimeUnit.NANOSECONDS)
                    .join();
        }
    }
}
