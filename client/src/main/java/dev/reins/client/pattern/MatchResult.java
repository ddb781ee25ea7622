package dev.reins.client.pattern;

/** The result of matching a pattern. The order is that of rising certainty. */
public enum MatchResult {
    NO,
    /** It depends on something that cannot be read from the request. */
    MAYBE,
    YES;

    public static MatchResult maybeIf(boolean possible) {
        return possible ? MAYBE : NO;
    }

    public MatchResult and(MatchResult other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public MatchResult or(MatchResult other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
