package dev.reins.terminal.keys;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a terminal sends into inputs, however it is split into reads, and swallows the sequences that are no keys. It has
 * no clock: after each {@link #read}, its owner waits {@link #pauseMillis} for more, and calls {@link #pause} if none comes. The
 * reading thread owns it.
 */
public final class InputDecoder {
    private static final char ESC = '\033';
    private static final char BELL = '\007';
    private static final String PASTE_END = "\033[201~";
    private static final Pattern NOT_PASTED =
            Pattern.compile("\033\\[[0-?]*+[ -/]*+[@-~]|\033][^\\p{Cc}]*+(?:\007|\033\\\\)|[\\p{Cc}&&[^\t\n\r]]");
    private static final int ESCAPE_MILLIS = 50;
    private static final int SEQUENCE_MILLIS = 500;

    /** A paste whose end never comes must not keep the keyboard for good. */
    private static final int PASTE_MILLIS = 3000;

    private static final int INCOMPLETE = -1;

    private final Consumer<Input> inputs;
    private final Consumer<Boolean> focus;
    private final PasteDetector detector;
    private final StringBuilder pending = new StringBuilder();
    private boolean pasting;

    /** {@code focus} is told whether the window has the focus, when the terminal reports that. */
    public InputDecoder(Consumer<Input> inputs, Consumer<Boolean> focus) {
        this.inputs = inputs;
        this.focus = focus;
        this.detector = new PasteDetector(inputs);
    }

    public void read(CharSequence characters) {
        int searched = Math.max(0, pending.length() - PASTE_END.length());
        pending.append(characters);
        int at = 0;
        while (at < pending.length()) {
            int end = pasting ? pasteEnd(at, Math.max(at, searched)) : token(at);
            if (end == INCOMPLETE) {
                break;
            }
            at = end;
        }
        pending.delete(0, at);
        detector.endRead();
    }

    /** The milliseconds of silence after which {@link #pause} is due; 0 if nothing is undecided. */
    public int pauseMillis() {
        if (pasting) {
            return PASTE_MILLIS;
        }
        return Math.max(detector.pauseMillis(), pending.isEmpty() ? 0 : mayBeKey() ? ESCAPE_MILLIS : SEQUENCE_MILLIS);
    }

    /** Nothing more has come, so what is undecided stands as it is. */
    public void pause() {
        if (pasting) {
            endPaste(pending);
        } else if (!pending.isEmpty() && mayBeKey()) {
            if (pending.length() == 1 || pending.charAt(1) == ESC) {
                pending.chars().forEach(escape -> add(KeyNames.legacy(escape, 0)));
            } else {
                add(KeyNames.legacy(pending.charAt(1), KeyNames.ALT));
            }
        }
        pending.setLength(0);
        detector.pause();
    }

    static Input.Paste paste(CharSequence raw) {
        return new Input.Paste(
                NOT_PASTED.matcher(raw).replaceAll("").replace("\r\n", "\n").replace('\r', '\n'));
    }

    private boolean mayBeKey() {
        return pending.length() <= 2 && pending.charAt(0) == ESC;
    }

    private int pasteEnd(int start, int searched) {
        int end = pending.indexOf(PASTE_END, searched);
        if (end < 0) {
            return INCOMPLETE;
        }
        endPaste(pending.subSequence(start, end));
        return end + PASTE_END.length();
    }

    private void endPaste(CharSequence raw) {
        pasting = false;
        Input.Paste paste = paste(raw);
        if (!paste.text().isEmpty()) {
            inputs.accept(paste);
        }
    }

    /** Takes the text, key or sequence that starts here, and gives its end. */
    private int token(int start) {
        char first = pending.charAt(start);
        if (first == ESC) {
            return escaped(start + 1);
        }
        if (Character.isISOControl(first)) {
            add(KeyNames.legacy(first, 0));
            return start + 1;
        }
        int end = start;
        while (end < pending.length() && !Character.isISOControl(pending.charAt(end))) {
            end++;
        }
        if (end == pending.length() && Character.isHighSurrogate(pending.charAt(end - 1))) {
            end--;
        }
        if (end == start) {
            return INCOMPLETE;
        }
        add(new Input.Chars(pending.substring(start, end)));
        return end;
    }

    private int escaped(int at) {
        if (at == pending.length() || (at + 1 == pending.length() && Character.isHighSurrogate(pending.charAt(at)))) {
            return INCOMPLETE;
        }
        int point = pending.codePointAt(at);
        return switch (point) {
            case '[', 'O' -> sequence(at, 0);
            case ']', 'P', '_', '^', 'X' -> stringEnd(at + 1);
            case ESC -> escapedTwice(at);
            default -> {
                add(KeyNames.legacy(point, KeyNames.ALT));
                yield at + Character.charCount(point);
            }
        };
    }

    /** Some terminals send alt with an arrow as an escape before the arrow's own sequence. */
    private int escapedTwice(int second) {
        int left = pending.length() - second - 1;
        boolean introduced = left > 0 && "[O".indexOf(pending.charAt(second + 1)) >= 0;
        if (left == 0 || (introduced && left == 1)) {
            return INCOMPLETE;
        }
        if (introduced && "ABCD".indexOf(pending.charAt(second + 2)) >= 0) {
            return sequence(second + 1, KeyNames.ALT);
        }
        add(KeyNames.legacy(ESC, 0));
        return second;
    }

    private int sequence(int introducer, int held) {
        int end = introducer + 1;
        while (end < pending.length() && pending.charAt(end) >= ' ' && pending.charAt(end) < '@') {
            end++;
        }
        if (end == pending.length()) {
            return INCOMPLETE;
        }
        char last = pending.charAt(end);
        if (last < ' ' || last > '~') {
            return end;
        }
        switch (pending.substring(introducer, end + 1)) {
            case "[200~" -> {
                detector.pause();
                pasting = true;
            }
            case "[I" -> focus.accept(true);
            case "[O" -> focus.accept(false);
            case "OM" -> add(KeyNames.legacy('\r', held));
            // The Linux console's function keys and the oldest mouse reports go on after their last character.
            case "[[", "[M" -> {
                end += last == '[' ? 1 : 3;
                return end < pending.length() ? end + 1 : INCOMPLETE;
            }
            default -> add(KeyNames.sequence(pending.substring(introducer + 1, end), last, held));
        }
        return end + 1;
    }

    /** The end of an OSC, DCS or like reply. A control code that is no terminator breaks it off, and counts. */
    private int stringEnd(int start) {
        for (int at = start; at < pending.length(); at++) {
            char next = pending.charAt(at);
            if (next == ESC) {
                return at + 1 == pending.length() ? INCOMPLETE : pending.charAt(at + 1) == '\\' ? at + 2 : at;
            }
            if (Character.isISOControl(next)) {
                return next == BELL ? at + 1 : at;
            }
        }
        return INCOMPLETE;
    }

    private void add(@Nullable Input input) {
        if (input != null) {
            detector.add(input);
        }
    }
}
