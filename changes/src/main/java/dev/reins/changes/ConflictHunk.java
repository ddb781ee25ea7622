package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lines that the checkout ("ours") and the worktree ("theirs") have changed in different ways. They are raw, without line ends.
 *
 * @param line where it starts in the merged file
 */
record ConflictHunk(int line, List<String> ours, List<String> base, List<String> theirs) {
    /** Longer than any marker that a file is likely to hold itself. */
    static final int MARKER_SIZE = 41;

    private static final Pattern WORD = Pattern.compile("[\\p{Alnum}\\x80-\\xff]+");
    private static final Pattern WORD_OR_SIGN = Pattern.compile(WORD + "|.", Pattern.DOTALL);

    /** Reads what {@code git merge-file --diff3} wrote with markers of {@link #MARKER_SIZE}. */
    static List<ConflictHunk> parse(String merged) {
        List<ConflictHunk> hunks = new ArrayList<>();
        List<String> side = null;
        int number = 1;
        for (String line : merged.split("\r?\n", -1)) {
            if (isMarker(line, "<")) {
                hunks.add(new ConflictHunk(number, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
                side = hunks.getLast().ours;
            } else if (side == null) {
                number++;
            } else if (isMarker(line, "|")) {
                side = hunks.getLast().base;
            } else if (isMarker(line, "=")) {
                side = hunks.getLast().theirs;
            } else if (isMarker(line, ">")) {
                number += hunks.getLast().ours.size();
                side = null;
            } else {
                side.add(line);
            }
        }
        return hunks;
    }

    private static boolean isMarker(String line, String sign) {
        return line.startsWith(sign) && line.startsWith(sign.repeat(MARKER_SIZE));
    }

    /** The same with the sides swapped, to ask of theirs what the other methods ask of ours. */
    ConflictHunk swapped() {
        return new ConflictHunk(line, theirs, base, ours);
    }

    /** Whether ours has every line that theirs added, in that order, and none that theirs removed. */
    boolean oursHasTheirLines() {
        List<String> added = without(theirs, base);
        int found = 0;
        for (String each : without(ours, base)) {
            found += found < added.size() && each.equals(added.get(found)) ? 1 : 0;
        }
        return !added.isEmpty() && found == added.size() && Collections.disjoint(ours, without(base, theirs));
    }

    /**
     * Whether someone has worked their change into ours: it has all the words that theirs added. If there are none, it has gained
     * and lost every word, sign and space that theirs has.
     */
    boolean oursHasTheirChange() {
        if (!without(split(theirs, WORD), split(base, WORD)).isEmpty()) {
            return shareOfTheirWords() == 1;
        }
        List<String> before = split(base, WORD_OR_SIGN);
        List<String> mine = split(ours, WORD_OR_SIGN);
        List<String> gained = minus(split(theirs, WORD_OR_SIGN), before);
        List<String> lost = minus(before, split(theirs, WORD_OR_SIGN));
        return !(gained.isEmpty() && lost.isEmpty())
                && minus(gained, minus(mine, before)).isEmpty()
                && minus(lost, minus(before, mine)).isEmpty();
    }

    /** Whether ours has most of the words that theirs added, as it does if it is an edit of their lines. */
    boolean oursResemblesTheirs() {
        return shareOfTheirWords() > 0.5;
    }

    private double shareOfTheirWords() {
        List<String> added = without(split(theirs, WORD), split(base, WORD));
        int missing =
                without(added, without(split(ours, WORD), split(base, WORD))).size();
        return added.isEmpty() ? 0 : 1 - (double) missing / added.size();
    }

    /** Whether a side holds conflict markers of its own, and so is no combination. */
    boolean hasMarkers() {
        return Stream.concat(ours.stream(), theirs.stream())
                .anyMatch(each -> each.startsWith("<<<<<<< ") || each.startsWith(">>>>>>> "));
    }

    /** Whether ours still has all the lines that theirs removed, of which there are some. */
    boolean oursHasRemovedLines() {
        List<String> removed = without(base, theirs);
        return !removed.isEmpty() && without(removed, ours).isEmpty();
    }

    /** Tells this conflict from others of its file, wherever it has moved to. */
    String digest() {
        return UUID.nameUUIDFromBytes(RawPaths.bytes(String.join("\n", ours) + "\0" + String.join("\n", theirs)))
                .toString();
    }

    Worktree.ConflictLines readable() {
        return new Worktree.ConflictLines(line, texts(ours), texts(base), texts(theirs));
    }

    private static List<String> texts(List<String> lines) {
        return lines.stream().map(raw -> new String(RawPaths.bytes(raw), UTF_8)).toList();
    }

    private static List<String> split(List<String> lines, Pattern piece) {
        return lines.stream()
                .flatMap(line -> piece.matcher(line + "\n").results())
                .map(MatchResult::group)
                .toList();
    }

    /** As {@link #minus}, and without those that are blank. */
    private static List<String> without(List<String> items, List<String> others) {
        return minus(items, others).stream().filter(item -> !item.isBlank()).toList();
    }

    /** The items, less one for each equal item of the others. */
    private static List<String> minus(List<String> items, List<String> others) {
        Map<String, Integer> counts = new HashMap<>();
        others.forEach(other -> counts.merge(other, 1, Integer::sum));
        List<String> rest = new ArrayList<>();
        for (String item : items) {
            if (counts.merge(item, -1, Integer::sum) < 0) {
                rest.add(item);
            }
        }
        return rest;
    }
}
