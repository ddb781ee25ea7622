package dev.reins.diagnostics.frames;

/** Text to look for, in any case. */
public final class SearchText {
    private final String text;
    private final char lower;
    private final char upper;

    /** The text is not empty. */
    public SearchText(String text) {
        this.text = text;
        this.lower = Character.toLowerCase(text.charAt(0));
        this.upper = Character.toUpperCase(text.charAt(0));
    }

    public String text() {
        return text;
    }

    /** Where it next starts, from an index on; -1 if nowhere. */
    public int indexIn(String haystack, int from) {
        for (int at = from, last = haystack.length() - text.length(); at <= last; at++) {
            char first = haystack.charAt(at);
            if ((first == lower || first == upper) && haystack.regionMatches(true, at, text, 0, text.length())) {
                return at;
            }
        }
        return -1;
    }

    boolean isIn(String haystack) {
        return indexIn(haystack, 0) >= 0;
    }

    /** Whether it is in the frame as that crossed the wire, or in what is said of it. */
    public boolean isIn(RecordedFrame frame) {
        boolean shown = isIn(frame.method()) || isIn(frame.text()) || isIn(frame.summary());
        return shown || (!frame.forgiven().isEmpty() && isIn(String.join(" ", frame.forgiven())));
    }
}
