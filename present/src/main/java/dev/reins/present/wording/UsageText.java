package dev.reins.present.wording;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.live.ChangeCounts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says what sessions have cost and changed, in a few characters. */
public final class UsageText {
    private UsageText() {}

    /** "$2.50 + 0.40 EUR", with four decimals for less than a cent; empty if no cost was reported. */
    public static String cost(UsageTotal usage) {
        StringJoiner all = new StringJoiner(" + ");
        usage.costs().forEach((currency, amount) -> {
            int digits = amount > 0 && amount < 0.01 ? 4 : 2;
            String number = BigDecimal.valueOf(amount)
                    .setScale(digits, RoundingMode.HALF_UP)
                    .toPlainString();
            all.add(
                    currency.equals("USD")
                            ? "$" + number
                            : (number + " " + Words.cut(Escapes.oneLine(currency), 8)).strip());
        });
        return all.toString();
    }

    /** "2 files +10 -3"; empty for none. */
    public static String changes(@Nullable ChangeCounts changes) {
        return changes == null || changes.files() == 0
                ? ""
                : Words.count(changes.files(), "file") + " +" + changes.added() + " -" + changes.removed();
    }
}
