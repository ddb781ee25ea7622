package dev.reins.store.input;

import java.util.Collection;
import java.util.stream.IntStream;

/** Suggests the word that a misspelled one probably means. */
public final class Spelling {
    private Spelling() {}

    /** A sentence and a space, or nothing if no word is near. */
    public static String hint(String typed, Collection<String> words) {
        String best = null;
        int least = Math.min(3, typed.length());
        for (String word : words) {
            int distance = typed.length() > 3 && word.startsWith(typed) ? 1 : distance(typed, word);
            if (distance < least) {
                best = word;
                least = distance;
            }
        }
        return best == null ? "" : "Did you mean " + best + "? ";
    }

    /** Whether a word is so near to another that it is hardly a word of its own: one slip in three letters. */
    public static boolean isSlipFor(String typed, String word) {
        return 3 * distance(typed, word) <= word.length();
    }

    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[b.length()];
    }
}
