package dev.reins.terminal.chat;

import dev.reins.client.conventions.Words;
import dev.reins.present.wording.Escapes;
import dev.reins.store.masking.Masker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * The end of what a command of the user's has written, with no control code and no known secret. One thread adds lines, and any
 * may read them.
 */
final class ShellOutput {
    static final int MAX_LINES = 400;
    private static final int MAX_CHARS = 32_000;
    private static final int MAX_LINE_CHARS = 2000;

    private final Masker masker;
    private final Deque<String> lines = new ArrayDeque<>();
    private int chars;
    private long dropped;

    ShellOutput(Masker masker) {
        this.masker = masker;
    }

    /** Colours go before the masking, since they can stand in the middle of a secret. */
    synchronized void add(String written) {
        String line = masker.text(Escapes.strip(written));
        if (line.length() > MAX_LINE_CHARS) {
            line = line.substring(0, line.offsetByCodePoints(MAX_LINE_CHARS, -1)) + "…";
        }
        lines.add(line);
        chars += line.length();
        while (lines.size() > MAX_LINES || chars > MAX_CHARS) {
            chars -= lines.remove().length();
            dropped++;
        }
    }

    /** The last lines, after one that counts the others if there are any. */
    synchronized List<String> last(int count) {
        int skipped = Math.max(0, lines.size() - count);
        long earlier = dropped + skipped;
        Stream<String> note = earlier == 0 ? Stream.empty() : Stream.of("… " + Words.count(earlier, "earlier line"));
        return Stream.concat(note, lines.stream().skip(skipped)).toList();
    }
}
