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
 * What a {@link LocalSession} has spent, and how its latest work failed. A failure is saved with the session, for whoever asks
 * after its owner has ended. Any thread may use it.
 */
final class WorkRecord {
    private record FailedTurn(int turn, WorkFailure failure) {}

    private final LocalSession owner;
    private final AtomicReference<@Nullable FailedTurn> failed = new AtomicReference<>();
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

    /** Waits for the journal, which does the counting. A session without one has the agent's own count. */
    synchronized UsageTotal refreshUsage() {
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

    /** The first failure of a turn counts, since the others follow from it. */
    void fail(WorkFailure failure) {
        FailedTurn first = new FailedTurn(turnNumber(), failure);
        FailedTurn earlier = failed.getAndUpdate(known -> known != null && known.turn == first.turn ? known : first);
        OpenSession open = owner.opened();
        String id = open == null || (earlier != null && earlier.turn == first.turn) ? null : open.savedNow();
        try {
            if (id != null) {
                owner.workbench.history().setFailure(id, first.turn, failure);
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
