package dev.reins.store.masking;

import dev.reins.client.conventions.SecretNames;
import java.util.BitSet;

/** Finds the credentials in the URLs of a text, in one pass. */
final class UrlCredentials {
    private static final String NOT_IN_A_URL = "\"'`<>";

    /** Of a URL that is still being streamed, no more than this is kept in mind. */
    private static final int LONGEST_STREAMED = 2048;

    private UrlCredentials() {}

    /** Masks what stands before a host's {@code @}, and the values of query parameters such as {@code token}. */
    static String mask(String text) {
        if (text.indexOf(':') < 0) {
            return text;
        }
        BitSet secret = new BitSet();
        mark(text, secret);
        return Masker.hide(text, secret);
    }

    /** Sets the bits of the characters that {@link #mask} hides. */
    static void mark(String text, BitSet secret) {
        for (int colon = text.indexOf(':'); colon >= 0; ) {
            int end = colon + 1;
            if (text.startsWith("//", end)) {
                end = endOfUrl(text, end);
                String rest = text.substring(colon + 3, end);
                secret.set(colon + 3, colon + 3 + userLength(rest, text.startsWith("ssh", colon - 3)));
                markParameters(rest, colon + 3, secret);
            }
            colon = text.indexOf(':', end);
        }
    }

    /** Where the URL starts that the next chunk may go on with, or what may become one; else the text's length. */
    static int startOfUnfinished(String text) {
        int least = Math.max(0, text.length() - LONGEST_STREAMED);
        int start = text.length();
        for (int at = text.length() - 1; at >= least && isInUrl(text.charAt(at)); at--) {
            if (text.charAt(at) == ':' && text.regionMatches(at, "://", 0, Math.min(3, text.length() - at))) {
                start = at;
                if (at + 3 <= text.length()) {
                    break;
                }
            }
        }
        return text.startsWith("ssh", start - 3) ? start - 3 : start;
    }

    /** Where the end of the text starts that an {@code @} would turn into a user and password; else the text's length. */
    static int startOfPossibleUser(String text) {
        int slashes = text.indexOf("://", startOfUnfinished(text));
        String rest = slashes < 0 ? "" : text.substring(slashes + 3);
        boolean pastAuthority = authorityLength(rest) < rest.length();
        return pastAuthority ? text.length() : text.length() - rest.length() + rest.lastIndexOf('@') + 1;
    }

    /** Whether what follows {@code ://} reads as a host and its port, with any mark that ends a sentence. */
    static boolean looksLikeHost(String authority) {
        return authority.matches("(?:localhost|[\\w-]*+\\.[\\w.-]*+|\\[[\\p{XDigit}:]*+]?)(?::\\d{0,5})?[.,;)*]*+");
    }

    /** Whether it only stands for a value, as <code>${TOKEN}</code>, <code>$TOKEN</code> and <code>{token}</code> do. */
    static boolean isPlaceholder(String value) {
        boolean braced = value.startsWith("${") || value.startsWith("{");
        return braced || (value.startsWith("$") && value.matches("\\$[A-Z_]*+"));
    }

    /** Another URL may follow with no space between, as in a list. */
    private static int endOfUrl(String text, int from) {
        int end = from;
        while (end < text.length() && isInUrl(text.charAt(end)) && !text.startsWith("://", end)) {
            end++;
        }
        return end;
    }

    private static boolean isInUrl(char next) {
        return next > ' ' && NOT_IN_A_URL.indexOf(next) < 0;
    }

    private static int authorityLength(String rest) {
        return indexOfAny(rest, "/?#", 0);
    }

    /** A lone name may be a token, except in {@code ssh://git@host}. */
    private static int userLength(String rest, boolean ssh) {
        int at = rest.lastIndexOf('@', authorityLength(rest) - 1);
        String user = rest.substring(0, Math.max(0, at));
        int colon = user.indexOf(':');
        boolean harmless = (colon < 0 && (ssh || user.equals("git"))) || isPlaceholder(user.substring(colon + 1));
        return harmless ? 0 : user.length();
    }

    /** JDBC parts its parameters with semicolons. A bracket or a full stop after a value belongs to the sentence. */
    private static void markParameters(String rest, int offset, BitSet secret) {
        for (int mark = indexOfAny(rest, "?;#", 0); mark < rest.length(); mark = indexOfAny(rest, "?;#&", mark + 1)) {
            int equals = indexOfAny(rest, "=?;#&", mark + 1);
            if (rest.startsWith("=", equals) && SecretNames.isSecret(rest.substring(mark + 1, equals))) {
                int end = indexOfAny(rest, "&;", equals);
                mark = end - 1;
                while (".,)]".indexOf(rest.charAt(end - 1)) >= 0) {
                    end--;
                }
                if (!isPlaceholder(rest.substring(equals + 1, end))) {
                    secret.set(offset + equals + 1, offset + end);
                }
            }
        }
    }

    private static int indexOfAny(String text, String marks, int from) {
        int at = from;
        while (at < text.length() && marks.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }
}
