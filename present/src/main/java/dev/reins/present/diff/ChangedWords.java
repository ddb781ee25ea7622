package dev.reins.present.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the words that differ between the removed and the added lines of one hunk. */
public final class ChangedWords {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_&&[^\\p{IsIdeographic}]]+|\\s+|\\X");

    /** Matching words up costs the square of their number at worst. */
    private static final int MAX_WORDS = 2000;

    /** A line of which more has changed is a new line, in which marks would only be noise. */
    private static final double MAX_CHANGED_SHARE = 0.7;

    /** The characters of a line from {@code start} up to {@code end}. */
    public record CharRange(int start, int end) {}

    private record Word(int line, CharRange place, String text) {}

    private ChangedWords() {}

    /** For each removed line and then each added one, what to mark in it. */
    public static List<List<CharRange>> of(List<String> removed, List<String> added) {
        List<String> lines = Stream.concat(removed.stream(), added.stream()).toList();
        List<List<CharRange>> marks =
                lines.stream().<List<CharRange>>map(_ -> new ArrayList<>()).toList();
        List<Word> before = added.isEmpty() ? List.of() : words(removed, 0);
        List<Word> after = before.isEmpty() ? List.of() : words(added, removed.size());
        if (after.isEmpty() || before.size() + after.size() > MAX_WORDS) {
            return marks;
        }
        for (AbstractDelta<Word> delta :
                DiffUtils.diff(before, after, (a, b) -> a.text.equals(b.text)).getDeltas()) {
            delta.getSource().getLines().forEach(word -> mark(marks.get(word.line), word.place, lines.get(word.line)));
            delta.getTarget().getLines().forEach(word -> mark(marks.get(word.line), word.place, lines.get(word.line)));
        }
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int changed = marks.get(i).stream()
                    .mapToInt(range ->
                            line.substring(range.start, range.end).strip().length())
                    .sum();
            if (changed > MAX_CHANGED_SHARE * line.strip().length()) {
                marks.get(i).clear();
            }
        }
        return marks;
    }

    /** Words with only spaces between them share a mark. */
    private static void mark(List<CharRange> marks, CharRange next, String line) {
        boolean joins = !marks.isEmpty()
                && line.substring(marks.getLast().end, next.start).isBlank();
        marks.add(new CharRange(joins ? marks.removeLast().start : next.start, next.end));
    }

    /** It stops just past the limit. */
    private static List<Word> words(List<String> lines, int firstLine) {
        List<Word> words = new ArrayList<>();
        for (int i = 0; i < lines.size() && words.size() <= MAX_WORDS; i++) {
            for (Matcher word = WORD.matcher(lines.get(i)); word.find() && words.size() <= MAX_WORDS; ) {
                words.add(new Word(firstLine + i, new CharRange(word.start(), word.end()), word.group()));
            }
        }
        return words;
    }
}
