package dev.reins.store.input;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Normalises typed text, so that keyboards and scripts that write a word differently compare and search alike. */
public final class TypedText {
    /** Full-width Latin letters and digits, and half-width katakana and Hangul. */
    private static final Pattern WIDTH_VARIANTS =
            Pattern.compile("[\\uFF10-\\uFF19\\uFF21-\\uFF3A\\uFF41-\\uFF5A\\uFF66-\\uFFDC]+");

    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\u200B]+");

    private TypedText() {}

    /** Whether the character is of a script whose words need no space between them: Thai, Lao, kana, Hangul or ideographs. */
    public static boolean isUnspaced(int c) {
        boolean thaiOrLao = c >= 0x0E00 && c <= 0x0EFF;
        boolean kana = c >= 0x3040 && c <= 0x30FF;
        boolean hangul = c >= 0xAC00 && c <= 0xD7A3;
        boolean halfWidth = c >= 0xFF66 && c <= 0xFFDC;
        return thaiOrLao || kana || hangul || halfWidth || (c > 0x0EFF && Character.isIdeographic(c));
    }

    /** The text with its letters and digits composed and in their usual width. It reads as before. */
    public static String normalizeWidth(String text) {
        String folded = WIDTH_VARIANTS
                .matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(Normalizer.normalize(run.group(), Normalizer.Form.NFKC)));
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    /** The form in which two texts are compared: no case, no width, and one kind of space. */
    public static String comparable(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    /** What lies between spaces of any kind. */
    public static List<String> words(String text) {
        return SPACES.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }
}
