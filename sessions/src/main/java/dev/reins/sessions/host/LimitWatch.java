package dev.reins.sessions.host;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Submission;
import dev.reins.client.model.UsageTotal;
import dev.reins.client.system.Threads;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.store.outcome.WorkFailure;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Cancels one prompt of a {@link LocalSession} when it passes one of its {@link WorkLimits}. It watches on a thread of its own. */
final class LimitWatch {
    private static final Duration INTERVAL = Duration.ofMillis(50);

    private final LocalSession owner;
    private final WorkLimits limits;
    private final CountDownLatch ended = new CountDownLatch(1);
    private long start = System.nanoTime();
    private volatile UsageTotal before;
    /** When the work last waited for something other than the agent. */
    private long lastOwnWait = System.nanoTime();

    LimitWatch(LocalSession owner, WorkLimits limits) {
        this.owner = owner;
        this.limits = limits;
        this.before = owner.work().refreshUsage();
    }

    void start(PendingPrompt prompt) {
        Threads.repeat("reins-limits", INTERVAL, ended, () -> check(prompt));
    }

    private void check(PendingPrompt prompt) {
        SessionStatus status = owner.status();
        Submission.State waits;
        synchronized (owner) {
            waits = owner.prompts().pending.waitsAs(prompt);
        }
        long now = System.nanoTime();
        boolean starting = status.phase() == SessionStatus.Phase.STARTING
                && status.questions().isEmpty()
                && owner.progress().download() == null;
        if (!starting && (waits != null || status.activity() != Activity.RUNNING)) {
            lastOwnWait = now;
        }
        UsageTotal usage = status.usage();
        if (waits != null) {
            // What the turns ahead of it cost is not its own.
            before = usage;
        }
        if (waits != null && waits != Submission.State.QUEUED) {
            // Its time begins anew when the user lets it go.
            start = now;
        }
        WorkFailure passed = passed(now, usage);
        if (prompt.result.isDone() || owner.isClosed()) {
            ended.countDown();
        } else if (passed != null) {
            ended.countDown();
            owner.work()
                    .fail(
                            waits == null
                                    ? passed
                                    : new WorkFailure(
                                            passed.exitCode(),
                                            passed.reason() + " The prompt had not gone out, and is withdrawn."));
            owner.prompts().cancel(prompt);
        }
    }

    private @Nullable WorkFailure passed(long now, UsageTotal usage) {
        Duration timeout = limits.timeout();
        Duration idle = limits.idleTimeout();
        if (timeout != null && now - start >= timeout.toNanos()) {
            return WorkLimits.timedOut(timeout);
        } else if (idle != null && Math.min(owner.silence().toNanos(), now - lastOwnWait) >= idle.toNanos()) {
            return WorkLimits.silentFor(idle);
        }
        return limits.overCost(before, usage);
    }

    /** Most agents report a turn's cost only as it ends. */
    void turnEnded() {
        ended.countDown();
        UsageTotal usage = owner.work().refreshUsage();
        WorkFailure passed = limits.overCost(before, usage);
        if (passed != null) {
            owner.work().fail(passed);
        } else if (limits.maxCost() != null && usage.costs().isEmpty()) {
            owner.session().addNotice(WorkLimits.NO_COST);
        }
    }
}
