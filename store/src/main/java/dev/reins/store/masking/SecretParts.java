package dev.reins.store.masking;

import dev.reins.client.conventions.SecretNames;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the secrets inside a value of the settings whose own name says nothing: a connection string, a URL, a line of JSON, a
 * shell command or a bare token. It is never run on a conversation, where it would take hashes and ids for secrets.
 */
final class SecretParts {
    /** {@code Password=x;}, {@code "apiKey": "x"}, {@code Authorization: Bearer x} and {@code --token x}. */
    private static final Pattern NAMED = Pattern.compile(
            "(?<![\\w./-])(?:(--?[\\w.-]{1,64}+) ++(?![-=:])|([\\w.-]{1,64}+)[\"']? *+(?:=|:(?!//)) *+)");

    private static final Pattern VALUE =
            Pattern.compile("\"([^\"]++)|'([^']++)|(?:(?i:bearer|basic|token) ++)?+([^\\s;&\"']++)");

    private static final Pattern AFTER_SCHEME = Pattern.compile("\\b(?:Bearer|Basic) ++([\\w.~+/=-]{8,}+)");

    /** Go's MySQL driver and curl's {@code --user} have no scheme before the password. */
    private static final Pattern BARE_PASSWORD = Pattern.compile("^[\\w.-]++:(?!//)([^\\s@]++)@(?!sha256:)");

    private static final Pattern WORD = Pattern.compile("[\\w.+/-]++={0,2}+(?![\\w\"'])|[\\w.+/-]++");
    private static final Pattern URL_WORD = Pattern.compile("(?<=[/=])(?<!://)[\\w.+-]++={0,2}+");

    private static final Pattern ISSUED =
            Pattern.compile("(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|hf_"
                    + "|npm_|ntn_|lin_api_|sbp_|figd_|tvly-|pplx-|AKIA|ASIA|AIza|eyJ)(?=.*[\\dA-Z]).{12,}"
                    + "|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern RUN = Pattern.compile("^[\\p{Alnum}+/]{20,}+(?==*+$)|\\p{Alnum}{12,}+");

    /** Whole words around one number, as in {@code MyProject2024App}. */
    private static final Pattern WORDS_AND_NUMBER =
            Pattern.compile("[A-Za-z][a-z]++(?:[A-Z][a-z]{2,}+)++\\d{1,4}+(?:[A-Z][a-z]{2,}+)*+");

    private SecretParts() {}

    /** The characters of the value that are secret. */
    static BitSet in(String value) {
        BitSet parts = new BitSet();
        UrlCredentials.mark(value, parts);
        Matcher named = NAMED.matcher(value);
        Matcher given = VALUE.matcher(value);
        while (named.find()) {
            String name = named.group(1) != null ? named.group(1) : named.group(2);
            if (SecretNames.isSecret(name)
                    && given.region(named.end(), value.length()).lookingAt()
                    && !SecretNames.isWayToSignIn(name, given.group())) {
                mark(given, given.group(1) != null ? 1 : given.group(2) != null ? 2 : 3, parts);
            }
        }
        for (Pattern pattern : new Pattern[] {AFTER_SCHEME, BARE_PASSWORD}) {
            for (Matcher found = pattern.matcher(value); found.find(); ) {
                mark(found, 1, parts);
            }
        }
        for (Matcher word = (value.contains("://") ? URL_WORD : WORD).matcher(value); word.find(); ) {
            if (!value.startsWith("sha256:", word.start() - 7) && looksLikeToken(word.group())) {
                mark(word, 0, parts);
            }
        }
        return parts;
    }

    private static void mark(Matcher found, int group, BitSet parts) {
        if (!UrlCredentials.isPlaceholder(found.group(group))) {
            parts.set(found.start(group), found.end(group));
        }
    }

    /** It starts as a well-known service's tokens do, or has a stretch that no person would have chosen. A path is none. */
    private static boolean looksLikeToken(String word) {
        if (ISSUED.matcher(word).matches()) {
            return true;
        }
        boolean path = word.startsWith("/") || word.startsWith(".") || (word.contains("/") && word.contains("."));
        for (Matcher run = RUN.matcher(word); !path && run.find(); ) {
            if (looksRandom(run.group())
                    && !WORDS_AND_NUMBER.matcher(run.group()).matches()) {
                return true;
            }
        }
        return false;
    }

    /** A name such as {@code MyProject2024} changes between capitals, small letters and digits less often than a token. */
    private static boolean looksRandom(String run) {
        int changes = 0;
        boolean digits = false;
        for (int at = 1; at < run.length(); at++) {
            char before = run.charAt(at - 1);
            char next = run.charAt(at);
            digits |= Character.isDigit(next);
            if (Character.isDigit(before) != Character.isDigit(next)
                    || (Character.isLowerCase(before) && Character.isUpperCase(next))) {
                changes++;
            }
        }
        return digits
                ? changes >= 3 && changes * 6 >= Math.min(run.length(), 32)
                : changes >= 5 && changes * 5 > run.length();
    }
}
