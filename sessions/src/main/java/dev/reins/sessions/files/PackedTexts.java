package dev.reins.sessions.files;

import java.util.List;

/**
 * Many short texts in one array, each with bit sets that rule out most searches without reading it. Immutable.
 *
 * <p>The loops are written out because {@link String}'s searches are several times slower without the optimizing compiler.
 */
final class PackedTexts {
    /** What is looked for. */
    static final class Needle {
        private final char[] chars;
        private final long pairs;

        /** From each index on: the letters that it has, and those that it has more than once. */
        private final long[] letters;

        private final long[] repeats;

        Needle(String text) {
            chars = text.toCharArray();
            pairs = pairs(text);
            letters = new long[chars.length + 1];
            repeats = new long[chars.length + 1];
            for (int i = chars.length - 1; i >= 0; i--) {
                letters[i] = letters[i + 1] | bit(chars[i]);
                repeats[i] = repeats[i + 1] | (letters[i + 1] & bit(chars[i]));
            }
        }
    }

    private final char[] chars;
    private final int[] starts;
    private final long[] letters;
    private final long[] repeats;
    private final long[] pairs;

    PackedTexts(List<String> texts) {
        chars = String.join("", texts).toCharArray();
        starts = new int[texts.size() + 1];
        letters = new long[texts.size()];
        repeats = new long[texts.size()];
        pairs = new long[texts.size()];
        for (int i = 0; i < texts.size(); i++) {
            starts[i + 1] = starts[i] + texts.get(i).length();
            pairs[i] = pairs(texts.get(i));
            for (int at = starts[i]; at < starts[i + 1]; at++) {
                repeats[i] |= letters[i] & bit(chars[at]);
                letters[i] |= bit(chars[at]);
            }
        }
    }

    /** Whether the probe is the whole text, or all of it before a dot. */
    boolean hasStem(int text, Needle needle) {
        int end = starts[text] + needle.chars.length;
        return end > starts[text] && startsWith(text, needle) && (end == starts[text + 1] || chars[end] == '.');
    }

    boolean startsWith(int text, Needle needle) {
        return (needle.pairs & ~pairs[text]) == 0 && isAt(starts[text], starts[text + 1], needle.chars);
    }

    boolean contains(int text, Needle needle) {
        if ((needle.pairs & ~pairs[text]) != 0 || !hasLetters(text, needle, 0)) {
            return false;
        }
        for (int at = starts[text], end = starts[text + 1]; at < end; at++) {
            if (isAt(at, end, needle.chars)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text has the probe's letters from an index on, in their order. */
    boolean completes(int text, Needle needle, int from) {
        return hasLetters(text, needle, from) && advance(text, needle.chars, from) == needle.chars.length;
    }

    /** For each text, whether it contains the probe. */
    boolean[] contain(Needle needle) {
        boolean[] holds = new boolean[letters.length];
        for (int text = 0; text < holds.length; text++) {
            holds[text] = contains(text, needle);
        }
        return holds;
    }

    /** For each text, whether it ends in the suffix. */
    boolean[] endIn(String suffix) {
        char[] wanted = suffix.toCharArray();
        boolean[] ends = new boolean[letters.length];
        for (int text = 0; text < ends.length; text++) {
            int end = starts[text + 1];
            ends[text] = isAt(Math.max(starts[text], end - wanted.length), end, wanted);
        }
        return ends;
    }

    /** For each text, how many of the probe's first letters it has in their order. */
    int[] reach(Needle needle) {
        int[] reached = new int[letters.length];
        for (int text = 0; text < reached.length; text++) {
            reached[text] = advance(text, needle.chars, 0);
        }
        return reached;
    }

    private boolean hasLetters(int text, Needle needle, int from) {
        return ((needle.letters[from] & ~letters[text]) | (needle.repeats[from] & ~repeats[text])) == 0;
    }

    private boolean isAt(int at, int end, char[] wanted) {
        if (wanted.length > end - at) {
            return false;
        }
        for (int i = 0; i < wanted.length; i++) {
            if (chars[at + i] != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    private int advance(int text, char[] wanted, int from) {
        char[] all = chars;
        int at = starts[text];
        int end = starts[text + 1];
        for (int next = from; next < wanted.length; next++) {
            char letter = wanted[next];
            while (at < end && all[at] != letter) {
                at++;
            }
            if (at++ >= end) {
                return next;
            }
        }
        return wanted.length;
    }

    private static long bit(char letter) {
        return 1L << (letter >= 'a' && letter <= 'z' ? letter - 'a' : 26 + letter % 38);
    }

    /** A bit for the hash of each two neighbouring letters. */
    private static long pairs(String text) {
        long bits = 0;
        for (int i = 1; i < text.length(); i++) {
            bits |= 1L << (((text.charAt(i - 1) * 131 + text.charAt(i)) * 0x9E3779B1) >>> 26);
        }
        return bits;
    }
}
