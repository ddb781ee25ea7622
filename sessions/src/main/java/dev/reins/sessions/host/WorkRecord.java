package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.TurnResult;
import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.outcome.WorkFailure;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link LocalSession} has spent, and how its latest work failed or was stopped. A failure is saved with the session, for whoever asks
 * after its owner has ended. Any thread may use it.
 */
public final class WorkRecord {
    private record FailedTurn(int turn, WorkFailure failure) {}

    public static final WorkFailure STOPPED = new WorkFailure(ExitCode.INTERRUPTED, "It was stopped.");

    private final LocalSession owner;
    private final AtomicReference<@Nullable FailedTurn> failed = new AtomicReference<>();
    private volatile @Nullable Runnable interruption;
    private volatile UsageTotal usage;
    private volatile @Nullable TurnResult lastTurn;

    WorkRecord(LocalSession owner, SessionPlan plan) {
        this.owner = owner;
        this.usage = plan.resumes() == null
                ? UsageTotal.NONE
                : requireNonNull(plan.saved()).usage();
    }

    UsageTotal usage() {
        return usage;
    }

    /** The total up to the agent's latest report. It waits for the journal, and without one is the agent's own count. */
    public synchronized UsageTotal refreshUsage() {
        OpenSession open = owner.opened();
        UsageTotal saved = open == null ? usage : open.savedUsage();
        ContextUsage reported = saved == null ? owner.state().usage() : null;
        if (saved != null) {
            usage = saved;
        } else if (reported != null && reported.cost() != null && Double.isFinite(reported.cost())) {
            usage = new UsageTotal(Map.of(requireNonNullElse(reported.currency(), ""), reported.cost()), null);
        }
        return usage;
    }

    void turnEnded(TurnResult result) {
        lastTurn = result;
    }

    /** Sets how {@link #interrupt} stops the work of a headless session. */
    public void onInterrupt(Runnable stop) {
        interruption = stop;
    }

    /** Stops the work as a signal stops {@code run}. */
    public void interrupt() {
        Runnable own = interruption;
        if (owner.isClosed()) {
            return;
        } else if (own != null || owner.status().hasOwnWork()) {
            fail(STOPPED);
        }
        if (own != null) {
            own.run();
        } else if (owner.opened() != null) {
            owner.stop();
        }
    }

    /** The first failure of a turn counts, since the others follow from it. */
    public void fail(WorkFailure failure) {
        FailedTurn first = new FailedTurn(turnNumber(), failure);
        FailedTurn earlier = failed.getAndUpdate(known -> known != null && known.turn == first.turn ? known : first);
        OpenSession open = owner.opened();
        String id = open == null || (earlier != null && earlier.turn == first.turn) ? null : open.savedNow();
        try {
            if (id != null) {
                owner.workbench.history().workNotes(id).setFailure(first.turn, failure);
            }
        } catch (AcpException e) {
            owner.workbench.warn(e.reason());
        }
    }

    void clearFailure() {
        failed.set(null);
    }

    @Nullable
    WorkFailure failure() {
        FailedTurn known = failed.get();
        TurnResult last = lastTurn;
        if (known != null && known.turn == turnNumber()) {
            return known.failure;
        }
        return last == null ? null : ExitCode.failureOf(last);
    }

    private int turnNumber() {
        OpenSession open = owner.opened();
        return open == null ? 0 : open.session().turnNumber();
    }
}
