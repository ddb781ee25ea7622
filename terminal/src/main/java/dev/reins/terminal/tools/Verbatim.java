package dev.reins.terminal.tools;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.regex.Pattern;

/** Text that a person may have to approve. Nothing in it is dropped, and nothing in it can reorder or hide the rest. */
final class Verbatim {
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\u061C\\u200B\\u200E\\u200F\\u2028-\\u202E\\u2060-\\u2069\\uFEFF]");

    private Verbatim() {}

    static Line line(String text, Style style) {
        String shown = INVISIBLE
                .matcher(text.replace("\t", "    "))
                .replaceAll(found -> "<U+%04X>".formatted((int) found.group().charAt(0)));
        return Line.of(shown, style);
    }

    /** Splits at line feeds only, so that a lone carriage return stays in sight. */
    static List<String> split(String text) {
        return List.of(text.split("\r?\n"));
    }
}
