package dev.reins.store.masking;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells when the name in a reference such as <code>${env:NAME}</code> is the secret itself, pasted in the wrong place. */
public final class ReferenceNames {
    private static final Pattern LONG_WORD = Pattern.compile("[A-Za-z0-9]{20,}");

    /** Names that a program has made up, with a random part: another client's, and the settings screen's. */
    private static final Pattern GENERATED = Pattern.compile("keychain://.*|.*\\.app-\\p{XDigit}{8}");

    private ReferenceNames() {}

    /** The name, or the mask if it looks like a token. */
    public static String shown(String name) {
        return looksLikeToken(name) ? Masker.MASK : name;
    }

    public static boolean looksLikeToken(String name) {
        if (GENERATED.matcher(name).matches()) {
            return false;
        }
        Stream<String> longWords = LONG_WORD.matcher(name).results().map(word -> word.group());
        return !SecretParts.in(name).isEmpty() || longWords.anyMatch(word -> word.matches("\\D*(\\d\\D*){3}.*"));
    }
}
