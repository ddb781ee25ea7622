package dev.reins.client.pattern;

import java.util.function.IntPredicate;

/** Matches a sequence against a pattern with stars, in no more steps than the product of their lengths. */
public final class Wildcards {
    interface Pairing {
        boolean fits(int inPattern, int inSubject);
    }

    private Wildcards() {}

    /** Whether a text matches a pattern whose only special character is {@code *}. */
    public static boolean matches(String pattern, String text) {
        Pairing same = (at, in) -> pattern.charAt(at) == text.charAt(in);
        return matches(pattern.length(), text.length(), at -> pattern.charAt(at) == '*', same);
    }

    /** Only the latest star is ever tried again: it can take up whatever an earlier one might have. */
    static boolean matches(int patternLength, int subjectLength, IntPredicate isStar, Pairing pairing) {
        int at = 0;
        int in = 0;
        int star = -1;
        int taken = 0;
        while (in < subjectLength) {
            if (at < patternLength && isStar.test(at)) {
                star = at++;
                taken = in;
            } else if (at < patternLength && pairing.fits(at, in)) {
                at++;
                in++;
            } else if (star >= 0) {
                at = star + 1;
                in = ++taken;
            } else {
                return false;
            }
        }
        while (at < patternLength && isStar.test(at)) {
            at++;
        }
        return at == patternLength;
    }
}
