package dev.reins.terminal.tools;

import static java.util.Objects.requireNonNullElse;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Style;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Reads colour sequences as styles. Backgrounds, black, white and greys are left out, since some theme would hide
 * them.
 */
final class SgrStyles {
    /** By the bits for red, green and blue, as terminals number them. */
    private static final List<Colour> COLOURS = List.of(
            Colour.DEFAULT,
            Colour.RED,
            Colour.GREEN,
            Colour.YELLOW,
            Colour.BLUE,
            Colour.MAGENTA,
            Colour.CYAN,
            Colour.DEFAULT);

    private SgrStyles() {}

    static Style apply(Style before, String parameters) {
        if (!parameters.chars().allMatch(next -> next >= '0' && next <= ';')) {
            return before;
        }
        Style style = before;
        Deque<String> codes = new ArrayDeque<>(List.of(parameters.split(";", -1)));
        while (!codes.isEmpty()) {
            Deque<String> parts = new ArrayDeque<>(List.of(codes.remove().split(":+", -1)));
            int code = number(parts);
            if (code == 38 || code == 48 || code == 58) {
                Colour colour = extended(parts.isEmpty() ? codes : parts);
                style = code == 38 ? style.in(colour) : style;
            } else {
                style = apply(style, code);
            }
        }
        return style;
    }

    private static Style apply(Style style, int code) {
        if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            return style.in(COLOURS.get(code % 10));
        }
        return code == 0
                ? Style.PLAIN
                : new Style(
                        code == 39 ? Colour.DEFAULT : style.colour(),
                        code == 1 || (style.bold() && code != 22),
                        code == 2 || (style.faint() && code != 22),
                        code == 3 || (style.italic() && code != 23),
                        code == 4 || (style.underlined() && code != 24),
                        code == 9 || (style.struck() && code != 29));
    }

    private static Colour extended(Deque<String> codes) {
        if (number(codes) == 2) {
            return nearest(number(codes), number(codes), number(codes));
        }
        int index = number(codes);
        int cube = index - 16;
        return index < 16
                ? COLOURS.get(index % 8)
                : index < 232 ? nearest(cube / 36, cube / 6 % 6, cube % 6) : Colour.DEFAULT;
    }

    private static Colour nearest(int red, int green, int blue) {
        int bar = Math.max(red, Math.max(green, blue)) * 2 / 3;
        return COLOURS.get((red > bar ? 1 : 0) + (green > bar ? 2 : 0) + (blue > bar ? 4 : 0));
    }

    private static int number(Deque<String> codes) {
        String digits = requireNonNullElse(codes.poll(), "");
        return digits.isEmpty() || digits.length() > 9 || digits.contains(":") ? 0 : Integer.parseInt(digits);
    }
}
