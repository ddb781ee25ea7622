package dev.reins.terminal.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Measures text as a terminal shows it. A control code takes one cell, as its symbol in a {@link Span} does. */
public final class Cells {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final int JOINER = 0x200D;
    private static final int AS_EMOJI = 0xFE0F;
    private static final int FIRST_MARK = 0x300;

    private Cells() {}

    public static int width(String text) {
        int cells = 0;
        for (int at = 0; at < text.length(); ) {
            int end = next(text, at);
            cells += grapheme(text, at, end);
            at = end;
        }
        return cells;
    }

    /** The width of the one grapheme between these indexes. */
    public static int grapheme(String text, int from, int to) {
        int first = text.codePointAt(from);
        if (first < FIRST_MARK && to == from + 1) {
            return 1;
        }
        boolean emoji = Character.isEmoji(first);
        int cells = 0;
        for (int at = from; at < to; ) {
            int point = text.codePointAt(at);
            if (emoji && (point == AS_EMOJI || Character.isEmojiPresentation(point))) {
                return 2;
            }
            cells += Character.isISOControl(point) ? 1 : Math.max(0, WCWidth.wcwidth(point));
            at += Character.charCount(point);
        }
        return cells;
    }

    /** Where the grapheme that starts at this index ends; at the end of the text, that end. */
    public static int next(String text, int index) {
        if (index + 1 >= text.length()) {
            return text.length();
        }
        if (standsAlone(text.charAt(index)) && standsAlone(text.charAt(index + 1))) {
            return index + 1;
        }
        Matcher grapheme = GRAPHEME.matcher(text).region(index, text.length());
        return grapheme.lookingAt() ? grapheme.end() : index + 1;
    }

    /** Where the grapheme that ends at this index, or holds it, starts; at the start of the text, 0. */
    public static int previous(String text, int index) {
        if (index <= 0) {
            return 0;
        }
        int start = text.offsetByCodePoints(index, -1);
        while (start > 0 && !surelyStarts(text, start)) {
            start = text.offsetByCodePoints(start, -1);
        }
        for (int end = next(text, start); end < index; end = next(text, start)) {
            start = end;
        }
        return start;
    }

    /** The end of the graphemes from this index on that fit in so many cells. */
    public static int fit(String text, int from, int cells) {
        int end = from;
        for (int used = 0; end < text.length(); ) {
            int next = next(text, end);
            used += grapheme(text, end, next);
            if (used > cells) {
                break;
            }
            end = next;
        }
        return end;
    }

    /** Latin, Greek, Cyrillic, symbols and ideographs: no two of these join. */
    private static boolean standsAlone(char c) {
        return c < FIRST_MARK
                ? c != '\r'
                : (c >= 0x370 && c < 0x483) || (c >= 0x2100 && c < 0x2C00) || (c >= 0x3400 && c < 0xA000);
    }

    /** Whether a grapheme starts here whatever comes earlier. Only emoji and conjuncts join across more than two points. */
    private static boolean surelyStarts(String text, int index) {
        int before = text.codePointBefore(index);
        boolean afterMark = Character.getType(before) == Character.NON_SPACING_MARK;
        boolean mayLink = before == JOINER || (afterMark && Character.isLetter(text.codePointAt(index)));
        return !mayLink && next(text, index - Character.charCount(before)) == index;
    }
}
