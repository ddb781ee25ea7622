package dev.reins.terminal.keys;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the keys of the legacy encoding, xterm's modifyOtherKeys and the kitty keyboard protocol. */
final class KeyNames {
    static final int ALT = 2;
    private static final int SHIFT = 1;
    private static final int CTRL = 4;
    private static final int LOCKS = 64 | 128;
    private static final int RELEASE = 3;
    private static final Pattern PARAMETERS = Pattern.compile("[0-9:;]*");

    /** Kitty's codes for the keypad run on from here: first what types, then what moves. */
    private static final int KEYPAD = 57399;

    private static final String KEYPAD_TYPES = "0123456789./*-+\r=,";
    private static final List<String> KEYPAD_MOVES =
            List.of("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "", "delete");

    private KeyNames() {}

    /** A character that came bare, or after an escape that stands for alt. */
    static @Nullable Input legacy(int point, int held) {
        return switch (point) {
            case '\t', '\r', 0x1B, 0x7F -> character(point, held);
            case 0 -> character(' ', held | CTRL);
            default ->
                point < ' '
                        ? character(Character.toLowerCase(point + '@'), held | CTRL)
                        : character(point, Character.isUpperCase(point) ? held | SHIFT : held);
        };
    }

    /** The parameters and last character of a CSI or SS3 sequence; null if that is no key press of ours. */
    static @Nullable Input sequence(String parameters, char last, int alsoHeld) {
        if (!PARAMETERS.matcher(parameters).matches() || number(parameters, 1, 1) == RELEASE) {
            return null;
        }
        int code = number(parameters, 0, 0);
        int held = (Math.max(0, number(parameters, 1, 0) - 1) & ~LOCKS) | alsoHeld;
        if (held > (SHIFT | ALT | CTRL)) {
            return null;
        }
        return switch (last) {
            case 'u' -> kitty(code, number(parameters, 0, 1), number(parameters, 0, 2), held);
            case '~' -> code == 27 ? character(number(parameters, 2, 0), held) : named(numbered(code), held);
            case '^' -> named(numbered(code), CTRL);
            case 'Z' -> named("tab", held | SHIFT);
            default -> code > 1 ? null : named(lettered(last), held);
        };
    }

    private static String numbered(int code) {
        return switch (code) {
            case 1, 7 -> "home";
            case 3 -> "delete";
            case 4, 8 -> "end";
            case 5 -> "pageup";
            case 6 -> "pagedown";
            default -> "";
        };
    }

    private static String lettered(char last) {
        return switch (last) {
            case 'A' -> "up";
            case 'B' -> "down";
            case 'C' -> "right";
            case 'D' -> "left";
            case 'H' -> "home";
            case 'F' -> "end";
            default -> "";
        };
    }

    /** {@code base} is the key at the same place on a US keyboard, which keeps ctrl+c working in a Cyrillic layout. */
    private static @Nullable Input kitty(int code, int shifted, int base, int held) {
        int pad = code - KEYPAD;
        if (pad >= 0 && pad < KEYPAD_TYPES.length() + KEYPAD_MOVES.size()) {
            return pad < KEYPAD_TYPES.length()
                    ? character(KEYPAD_TYPES.charAt(pad), held)
                    : named(KEYPAD_MOVES.get(pad - KEYPAD_TYPES.length()), held);
        }
        if (code > 0x7F && base > 0 && held > SHIFT) {
            return character(base, held);
        }
        boolean shift = (held & SHIFT) != 0;
        return character(shift && shifted > 0 ? shifted : shift && code == '-' ? '_' : code, held);
    }

    private static @Nullable Input character(int point, int held) {
        return switch (point) {
            case '\r' -> named("enter", held);
            case '\t' -> named("tab", held);
            case 0x1B -> named("esc", held);
            case 0x7F, '\b' -> named("backspace", held);
            case ' ' -> held > SHIFT ? named("space", held) : new Input.Chars(" ");
            default -> isPrintable(point) ? printable(point, held) : null;
        };
    }

    private static @Nullable Input printable(int point, int held) {
        if (held <= SHIFT) {
            return new Input.Chars(Character.toString(held == SHIFT ? Character.toUpperCase(point) : point));
        }
        // These three are enter, tab and esc in the legacy encoding, and hands are used to that.
        if (held == CTRL && (point == 'm' || point == 'i' || point == '[')) {
            return character(point & 0x1F, 0);
        }
        return named(
                Character.toString(Character.toLowerCase(point)), Character.isLetter(point) ? held : held & ~SHIFT);
    }

    /** Kitty gives its function keys codes for private use. */
    private static boolean isPrintable(int point) {
        int type = Character.getType(point);
        boolean reserved = type == Character.PRIVATE_USE || type == Character.SURROGATE;
        return Character.isValidCodePoint(point) && !Character.isISOControl(point) && !reserved;
    }

    private static @Nullable Input named(String name, int held) {
        String ctrl = (held & CTRL) != 0 ? "ctrl+" : "";
        String alt = (held & ALT) != 0 ? "alt+" : "";
        String shift = (held & SHIFT) != 0 ? "shift+" : "";
        return name.isEmpty() ? null : new Input.Key(ctrl + alt + shift + name);
    }

    /** A part of a field, where semicolons divide fields and colons their parts; 0 if it is missing or absurd. */
    private static int number(String parameters, int field, int part) {
        String[] fields = parameters.split(";", -1);
        String[] parts = field < fields.length ? fields[field].split(":", -1) : new String[0];
        String digits = part < parts.length ? parts[part] : "";
        return digits.isEmpty() || digits.length() >= 9 ? 0 : Integer.parseInt(digits);
    }
}
