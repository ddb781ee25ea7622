package dev.reins.client.model;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an agent has reported as spent. What it has not reported is missing, and not zero.
 *
 * @param costs by ISO 4217 code, or under the empty string where the agent names no currency
 */
public record UsageTotal(
        Map<String, Double> costs, @Nullable TokenUsage tokens) {
    /** Nothing has been reported. */
    public static final UsageTotal NONE = new UsageTotal(Map.of(), null);

    /** Amounts are kept to nine decimals, so that 0.1 and 0.2 make 0.3. */
    private static final double PRECISION = 1e9;

    /** Keeps the currencies in the order of their codes. */
    public UsageTotal {
        costs = costs.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(costs));
    }

    /** The sum of both, in which each currency stays apart. */
    public UsageTotal plus(UsageTotal more) {
        Map<String, Double> sum = new HashMap<>(costs);
        for (Map.Entry<String, Double> cost : more.costs.entrySet()) {
            double amount = sum.getOrDefault(cost.getKey(), 0.0) + cost.getValue();
            sum.put(cost.getKey(), Math.rint(amount * PRECISION) / PRECISION);
        }
        return new UsageTotal(sum, sum(tokens, more.tokens));
    }

    private static @Nullable TokenUsage sum(@Nullable TokenUsage some, @Nullable TokenUsage more) {
        if (some == null || more == null) {
            return some == null ? more : some;
        }
        return new TokenUsage(
                some.total() + more.total(),
                some.input() + more.input(),
                some.output() + more.output(),
                some.thought() + more.thought(),
                some.cachedRead() + more.cachedRead(),
                some.cachedWrite() + more.cachedWrite());
    }
}
