package dev.reins.client.pattern;

/** Whether a pattern applies. The order is that of rising certainty. */
public enum Match {
    NO,
    /** It depends on something that cannot be read from the request. */
    MAYBE,
    YES;

    public Match and(Match other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public Match or(Match other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
