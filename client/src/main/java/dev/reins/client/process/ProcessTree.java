package dev.reins.client.process;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.reins.client.system.Threads;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A process and everything that it started, directly or not. Any thread may use it; scanning and stopping take turns
 * under its lock, which {@link #noteActivity} never waits for.
 *
 * <p>The owner calls {@link #recordDescendants} or {@link #stop} as soon as the leader has exited, while its pid still names its
 * group, and {@link #stop} in the end. A tree that was never stopped is stopped when the JVM exits, or is
 * killed.
 */
public final class ProcessTree {
    private final Process leader;
    private final Optional<ProcessHandle> leaderHandle;
    private final TreeMembers members;
    private final Semaphore hints = new Semaphore(0);
    private final AtomicBoolean watching = new AtomicBoolean();
    private final CountDownLatch stopped = new CountDownLatch(1);

    ProcessTree(Process leader, String marker, ProcessTable table) {
        this.leader = leader;
        // Not toHandle(), which a process on a pseudo-terminal lacks.
        this.leaderHandle = ProcessHandle.of(leader.pid());
        this.members = new TreeMembers(table, leader.pid(), marker);
    }

    /** The process that was started. */
    public Process leader() {
        return leader;
    }

    /** Notes the descendants now, so that they are still found after they have lost their parents. */
    public synchronized void recordDescendants() {
        if (stopped.getCount() > 0) {
            members.scan(System.nanoTime());
            RunningTrees.update(this, members.snapshot());
        }
    }

    synchronized TreeMembers.MemberSnapshot snapshot() {
        return members.snapshot();
    }

    /** Has the descendants noted soon, at most once a second, and once more a second after the last hint. */
    public void noteActivity() {
        if (hints.availablePermits() == 0) {
            hints.release();
            if (watching.compareAndSet(false, true)) {
                Threads.daemon("reins-descendants", this::watch);
            }
        }
    }

    private void watch() {
        try {
            while (stopped.getCount() > 0) {
                hints.acquire();
                recordDescendants();
                if (!stopped.await(1, SECONDS) && hints.availablePermits() == 0) {
                    recordDescendants();
                    stopped.await(1, SECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Sends TERM to all, waits up to a second for them to go, and kills the rest. Returns when all are gone, or after
     * two more seconds if one cannot be killed. Further calls wait for the first and do nothing.
     */
    public synchronized void stop() {
        if (stopped.getCount() == 0) {
            return;
        }
        new TreeTermination(members).finish();
        // For a system that hides its process table. The JDK checks that this is still the same process.
        leaderHandle.ifPresent(ProcessHandle::destroyForcibly);
        stopped.countDown();
        hints.release();
        RunningTrees.forget(this);
    }
}
