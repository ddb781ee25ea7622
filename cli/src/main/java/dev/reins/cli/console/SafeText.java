package dev.reins.cli.console;

import dev.reins.client.conventions.Words;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/** Turns control codes into text. It keeps no state, so a code that is split across chunks cannot slip through. */
public final class SafeText {
    private static final char CONTROL_PICTURES = '\u2400';

    private SafeText() {}

    /** Keeps line feeds and tabs, drops carriage returns, and shows every other control code as a symbol. */
    public static String text(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (!Character.isISOControl(next) || next == '\n' || next == '\t') {
                safe.append(next);
            } else if (next != '\r') {
                safe.append(next < ' ' ? (char) (CONTROL_PICTURES + next) : '\uFFFD');
            }
        }
        return safe.toString();
    }

    /** As {@link #text}, for a whole message, whose colours are dropped and whose bidirectional controls are shown. */
    public static String message(String message) {
        String plain = message.indexOf('\033') < 0 ? message : message.replaceAll("\\e\\[[0-9;]*+m", "");
        return escaped(text(plain), c -> (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069));
    }

    /** The same JSON, with the control codes that JSON allows in a string escaped too. */
    static String json(String json) {
        return escaped(json, c -> c >= 0x7F && c <= 0x9F);
    }

    /** The start of a text, on one line. */
    public static String label(String text, int length) {
        return Words.cut(text.strip(), length).replace('\n', '⏎').replace('\t', ' ');
    }

    private static String escaped(String text, IntPredicate unsafe) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (unsafe.test(next)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                safe.append(next);
            }
        }
        return safe.toString();
    }
}
