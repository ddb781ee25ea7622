package dev.reins.client.system;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Starts the threads that may block in native code, as on a pipe, and waits for work within a limit. */
public final class Threads {
    private Threads() {}

    /** Starts a platform thread that does not keep the JVM alive. */
    public static Thread daemon(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name(name).start(work);
    }

    /** Gives each task such a thread. */
    public static Executor named(String name) {
        return task -> daemon(name, task);
    }

    /** Whether the thread has ended within the limit. An interrupt ends the wait, and is kept for the caller. */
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
