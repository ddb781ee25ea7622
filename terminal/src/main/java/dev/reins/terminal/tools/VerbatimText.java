package dev.reins.terminal.tools;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shows text that a person may have to approve. Nothing in it is dropped, and nothing in it can reorder or hide the
 * rest.
 */
public final class VerbatimText {
    /** The two joiners stay, since emoji and several scripts are spelled with them. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[[\\p{Cf}&&[^\\u200C\\u200D]]\\u2028\\u2029\\u2065\\x{E0000}-\\x{E01EF}]");

    private VerbatimText() {}

    public static Line line(String text, Style style) {
        Matcher invisible = INVISIBLE.matcher(text.replace("\t", "    "));
        return Line.of(
                invisible.replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0))), style);
    }

    /** Splits at line feeds only, so that a lone carriage return stays in sight. */
    static List<String> split(String text) {
        return List.of(text.split("\r?\n"));
    }
}
