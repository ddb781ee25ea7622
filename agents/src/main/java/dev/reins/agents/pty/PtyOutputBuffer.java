package dev.reins.agents.pty;

/** Buffers, within bounds, the text that a program has printed and the client has not been sent. One thread uses it. */
final class PtyOutputBuffer {
    /** How much is passed on of one turn. Past it only the end is. */
    static final int MAX_TURN_CHARS = 16 << 20;

    /** How much is kept of what is printed outside a turn. */
    private static final int MAX_KEPT_CHARS = 64 << 10;

    private static final int RECENT_CHARS = 4000;

    private final StringBuilder unsent = new StringBuilder();
    private final StringBuilder recent = new StringBuilder();
    private long allowance = MAX_KEPT_CHARS;
    private long leftOut;
    private boolean begun;

    void add(String text) {
        recent.append(text);
        if (recent.length() > 2 * RECENT_CHARS) {
            recent.delete(0, recent.length() - RECENT_CHARS);
        }
        if (leftOut > 0 || text.length() > allowance) {
            leftOut += text.length();
        } else if (begun || !text.equals("\n")) {
            begun = true;
            allowance -= text.length();
            unsent.append(text);
        }
    }

    /** The end of all that was printed, heard or not. */
    String recent() {
        return last(RECENT_CHARS);
    }

    /** The last whole lines of that. */
    String lines(int count) {
        int end = recent.lastIndexOf("\n") + 1;
        int start = end;
        for (int i = 0; i < count && start > 0; i++) {
            start = recent.lastIndexOf("\n", start - 2) + 1;
        }
        return recent.substring(start, end);
    }

    /** Forgets the last characters, which have turned out to be part of a prompt. */
    void retract(int count) {
        recent.setLength(Math.max(0, recent.length() - count));
        if (leftOut > 0) {
            leftOut = Math.max(0, leftOut - count);
        } else {
            unsent.setLength(Math.max(0, unsent.length() - count));
        }
    }

    /** What is new, but for its last characters. Blank lines at its end wait for the text after them. */
    String next(int kept) {
        int limit = Math.max(0, unsent.length() - kept);
        int end = limit;
        while (end > 0 && unsent.charAt(end - 1) == '\n' && limit - end < RECENT_CHARS) {
            end--;
        }
        String text = unsent.substring(0, end == 0 ? 0 : Math.min(end + 1, limit));
        unsent.delete(0, text.length());
        return text;
    }

    /** All that is left, after which either a turn's output begins or what is printed outside one. */
    String rest(boolean turnFollows) {
        String text = next(0);
        if (leftOut > 0) {
            String end = last((int) Math.min(leftOut, RECENT_CHARS));
            long lost = leftOut - end.length();
            text += unsent + (lost == 0 ? "" : "\n[" + lost + " characters are left out here.]\n") + end;
        }
        unsent.setLength(0);
        allowance = turnFollows ? MAX_TURN_CHARS : MAX_KEPT_CHARS;
        leftOut = 0;
        begun = false;
        return text;
    }

    private String last(int count) {
        int from = Math.max(0, recent.length() - count);
        return recent.substring(
                from < recent.length() && Character.isLowSurrogate(recent.charAt(from)) ? from + 1 : from);
    }
}
