package dev.reins.client.conventions;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Writes constants, counts and times, and shortens and joins texts, for messages. */
public final class Words {
    private Words() {}

    /** A constant's name in lower case, as messages and stored files spell it. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** "1 file", "2 files" */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** "2 s", "0.25 s" */
    public static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    /** The text, or if it has more than {@code most} characters, that many with an ellipsis as the last. */
    public static String cut(String text, int most) {
        boolean fits = text.codePointCount(0, Math.min(text.length(), 2 * most + 2)) <= most;
        return fits ? text : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    /** What stands between two messages of one answer: a blank line, unless white space parts them already. */
    public static String paragraphBreak(CharSequence before, CharSequence after) {
        boolean parted = before.isEmpty()
                || after.isEmpty()
                || Character.isWhitespace(before.charAt(before.length() - 1))
                || Character.isWhitespace(after.charAt(0));
        return parted ? "" : "\n\n";
    }
}
