package dev.reins.sessions.undo;

import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.client.system.SerialExecutor;
import dev.reins.client.system.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Has a ledger look at all that it covers during a turn. Requests that come while one waits become one. Any thread may use it. */
final class InterimScans {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(400);

    /** Scans that nothing calls for take at most one part in this many of the time. */
    private static final int SHARE_OF_TIME = 20;

    private final Ledger ledger;
    private final SerialExecutor background = new SerialExecutor(Threads.named("reins-scan"));
    private final AtomicBoolean wanted = new AtomicBoolean();
    private volatile long lastNanos;

    InterimScans(Ledger ledger) {
        this.ledger = ledger;
    }

    void soon() {
        if (wanted.compareAndSet(false, true)) {
            background.execute(() -> {
                if (wanted.get()) {
                    now();
                }
            });
        }
    }

    void now() {
        wanted.set(false);
        try {
            long start = System.nanoTime();
            ledger.lookAtAll();
            lastNanos = System.nanoTime() - start;
        } catch (ChangesException ignored) {
            // The turn's last snapshot sees the same changes, and warns if it fails too.
        }
    }

    /** Drops the scan that has yet to begin. */
    void cancel() {
        wanted.set(false);
    }

    /** How long to wait between scans that nothing calls for. */
    Duration pause() {
        return Duration.ofNanos(Math.max(SHORTEST_PAUSE.toNanos(), SHARE_OF_TIME * lastNanos));
    }

    void awaitIdle(long deadline) {
        background.awaitIdle(deadline);
    }
}
