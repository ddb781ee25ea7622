package dev.reins.agents.escapes;

/**
 * Separates a terminal's text from its escape sequences, however it is cut into chunks. A line feed ends any sequence, so one that is never
 * closed costs the rest of its line and no more.
 */
public final class EscapeParser {
    /** Receives what is read, in order. */
    public interface EscapeListener {
        /** A character outside any sequence, which may be a control code of its own. */
        void character(char next);

        default void sequence(String parameters, char command) {}
    }

    private enum EscapeState {
        TEXT,
        ESCAPE,
        INTERMEDIATE,
        SEQUENCE,
        STRING
    }

    private static final char ESC = 0x1B;
    private static final char BELL = 0x07;
    private static final char C1_FIRST = 0x80;
    private static final char C1_LAST = 0x9F;
    private static final int MAX_PARAMETER_CHARS = 128;

    private final StringBuilder parameters = new StringBuilder();
    private EscapeState state = EscapeState.TEXT;

    public void read(CharSequence chunk, EscapeListener listener) {
        for (int i = 0; i < chunk.length(); i++) {
            state = after(chunk.charAt(i), listener);
        }
    }

    private EscapeState after(char next, EscapeListener listener) {
        if (next == ESC) {
            return EscapeState.ESCAPE;
        } else if (next >= C1_FIRST && next <= C1_LAST) {
            return introduced((char) (next - C1_FIRST + '@'));
        } else if (state == EscapeState.STRING && next != '\n') {
            return next == BELL ? EscapeState.TEXT : EscapeState.STRING;
        } else if (state == EscapeState.TEXT || next < ' ' || next > '~') {
            listener.character(next);
            return EscapeState.TEXT;
        } else if (state != EscapeState.SEQUENCE && next < '0') {
            return EscapeState.INTERMEDIATE;
        } else if (state != EscapeState.SEQUENCE) {
            return state == EscapeState.ESCAPE ? introduced(next) : EscapeState.TEXT;
        } else if (next >= '@') {
            listener.sequence(parameters.toString(), next);
            return EscapeState.TEXT;
        }
        if (parameters.length() < MAX_PARAMETER_CHARS) {
            parameters.append(next);
        }
        return EscapeState.SEQUENCE;
    }

    private EscapeState introduced(char kind) {
        parameters.setLength(0);
        return switch (kind) {
            case '[' -> EscapeState.SEQUENCE;
            case ']', 'P', 'X', '^', '_' -> EscapeState.STRING;
            default -> EscapeState.TEXT;
        };
    }
}
