package dev.reins.client.process;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.reins.client.process.ProcessTable.ProcessRow;
import java.util.List;

/** Stops the members of one process tree: TERM, up to a second for them to go, and then KILL. One thread uses it. */
final class TreeTermination {
    private static final long GRACE_NANOS = SECONDS.toNanos(1);
    private static final long KILLING_NANOS = SECONDS.toNanos(2);
    private static final long LONGEST_PAUSE_MILLIS = 50;

    private final TreeMembers members;
    private final long graceEnd;
    private List<ProcessRow> left;

    /** Sends TERM to all. */
    TreeTermination(TreeMembers members) {
        this.members = members;
        this.left = members.scan(System.nanoTime());
        this.graceEnd = System.nanoTime() + GRACE_NANOS;
        signal(false);
    }

    /** Returns when all are gone, or two seconds after the grace period if one cannot be killed. */
    void finish() {
        awaitGone(graceEnd, false);
        awaitGone(System.nanoTime() + KILLING_NANOS, true);
    }

    private void awaitGone(long deadline, boolean killing) {
        for (long pause = 1; !left.isEmpty() && deadline - System.nanoTime() > 0; pause *= 2) {
            if (killing) {
                signal(true);
            }
            pause = Math.min(pause, LONGEST_PAUSE_MILLIS);
            Waits.pause(Math.min(pause, (deadline - System.nanoTime()) / 1_000_000));
            left = members.scan(System.nanoTime());
        }
    }

    private void signal(boolean kill) {
        for (ProcessRow row : left) {
            // A handle stays with the process that it was made for, so checking after making it leaves no gap.
            ProcessHandle handle = ProcessHandle.of(row.pid()).orElse(null);
            ProcessRow now = members.table.row(row.pid());
            if (handle == null || now == null || now.start() != row.start()) {
                continue;
            }
            if (kill) {
                handle.destroyForcibly();
            } else {
                handle.destroy();
            }
        }
    }
}
