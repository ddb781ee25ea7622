package dev.reins.sessions.outcome;

import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.report.TimeText;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.outcome.WorkFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most that one prompt may take. Null stands for no limit.
 *
 * @param idleTimeout how long the agent may be silent, while it waits for nobody
 * @param maxCost in whatever currency the agent reports
 */
public record WorkLimits(
        @Nullable Duration timeout,
        @Nullable Duration idleTimeout,
        @Nullable Double maxCost) {
    public static final String NO_COST = "The agent reported no cost, so --max-cost had no effect.";

    public boolean isUnlimited() {
        return timeout == null && idleTimeout == null && maxCost == null;
    }

    public static WorkFailure timedOut(Duration limit) {
        return new WorkFailure(
                ExitCode.TIMEOUT, "Timed out after " + TimeText.spoken(limit) + ". Raise --timeout to allow more.");
    }

    public static WorkFailure silentFor(Duration limit) {
        return new WorkFailure(
                ExitCode.TIMEOUT,
                "Timed out: the agent was silent for " + TimeText.spoken(limit)
                        + ". Raise --idle-timeout to allow more.");
    }

    /** Null unless a session's total has grown by more than the cap. */
    public @Nullable WorkFailure overCost(UsageTotal before, UsageTotal now) {
        Map<String, Double> refund = new HashMap<>(before.costs());
        refund.replaceAll((_, amount) -> -amount);
        for (var spent : now.plus(new UsageTotal(refund, null)).costs().entrySet()) {
            if (maxCost != null && spent.getValue() > maxCost) {
                String currency = spent.getKey().isEmpty() ? null : spent.getKey();
                return new WorkFailure(
                        ExitCode.OTHER_STOP, StopReasonText.overCap(spent.getValue(), currency, maxCost));
            }
        }
        return null;
    }
}
