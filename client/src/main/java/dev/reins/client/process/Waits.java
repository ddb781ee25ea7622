package dev.reins.client.process;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.reins.client.system.Threads;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Bounded waits that an interrupt does not cut short, because a half-done shutdown leaves processes behind. */
public final class Waits {
    private Waits() {}

    /** A timed wait, such as {@link Process#waitFor(long, TimeUnit)}. */
    @FunctionalInterface
    public interface Wait {
        /** Whether the awaited thing happened in time. */
        boolean await(long time, TimeUnit unit) throws InterruptedException;
    }

    /** Whether the awaited thing happened within the limit. An interrupt is kept for the caller. */
    public static boolean upTo(Duration limit, Wait wait) {
        boolean interrupted = false;
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (true) {
                try {
                    return wait.await(deadline - System.nanoTime(), NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static void pause(long millis) {
        upTo(Duration.ofMillis(millis), (time, unit) -> {
            unit.sleep(time);
            return true;
        });
    }

    /** Cuts a limit that stands for "never" to {@link Threads#FOREVER}. */
    public static Duration bounded(Duration limit) {
        return limit.compareTo(Threads.FOREVER) > 0 ? Threads.FOREVER : limit;
    }
}
