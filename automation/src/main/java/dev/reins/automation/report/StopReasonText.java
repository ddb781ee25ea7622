package dev.reins.automation.report;

import dev.reins.client.model.StopReason;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Describes a stop reason with which a turn ended early. */
public final class StopReasonText {
    public static final String EMPTY = "The turn ended with no content. Some agents do that when their model fails.";

    private StopReasonText() {}

    /** A sentence for any reason but the normal one. */
    public static String of(StopReason reason) {
        return "The turn stopped early (" + reason + ")"
                + switch (reason.value()) {
                    case "max_tokens" -> ": the model reached its limit of tokens.";
                    case "max_turn_requests" -> ": the agent reached its limit of model requests for one turn.";
                    case "refusal" -> ": the model refused to go on.";
                    case "cancelled" -> ": the agent cancelled it.";
                    default -> ".";
                };
    }

    public static String overCap(double cost, @Nullable String currency, double cap) {
        return "The agent reported a cost of " + cost(cost, currency) + ", which is over the cap of " + cost(cap, null)
                + ".";
    }

    /** "0.0125 USD", with two to six decimals. */
    public static String cost(double amount, @Nullable String currency) {
        if (!Double.isFinite(amount)) {
            return "∞";
        }
        BigDecimal exact =
                BigDecimal.valueOf(amount).setScale(6, RoundingMode.HALF_UP).stripTrailingZeros();
        return exact.setScale(Math.max(2, exact.scale()), RoundingMode.HALF_UP).toPlainString()
                + (currency == null ? "" : " " + currency);
    }
}
