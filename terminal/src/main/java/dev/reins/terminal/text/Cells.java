package dev.reins.terminal.text;

import java.text.BreakIterator;
import java.util.Locale;

/** Measures text as a terminal shows it. */
public final class Cells {
    private Cells() {}

    public static int width(String text) {
        return new org.jline.utils.AttributedString(text).columnLength();
    }

    /** Where the grapheme that starts at this index ends. */
    public static int next(String text, int index) {
        BreakIterator graphemes = BreakIterator.getCharacterInstance(Locale.ROOT);
        graphemes.setText(text);
        return graphemes.following(index);
    }
}
