package dev.reins.client.rpc;

import java.util.ArrayDeque;
import java.util.Deque;

/** The last lines of the agent's stderr, few and short enough for an error message. */
final class StderrTail {
    private static final int MAX_LINES = 30;
    private static final int MAX_LINE_CHARS = 1000;

    private final Deque<String> lines = new ArrayDeque<>();

    void add(String line) {
        if (line.isBlank()) {
            return;
        }
        if (lines.size() == MAX_LINES) {
            lines.removeFirst();
        }
        int half = MAX_LINE_CHARS / 2;
        boolean fits = line.length() <= MAX_LINE_CHARS;
        lines.add(fits ? line : line.substring(0, half) + " … " + line.substring(line.length() - half));
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
