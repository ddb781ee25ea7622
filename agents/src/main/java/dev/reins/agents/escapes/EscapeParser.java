package dev.reins.agents.escapes;

/**
 * Parts text from escape sequences, however it is cut into chunks. A line feed ends any sequence, so one that is never
 * closed costs the rest of its line and no more.
 */
public final class EscapeParser {
    /** Receives what is read, in order. */
    public interface Sink {
        /** A character outside any sequence, which may be a control code of its own. */
        void character(char next);

        default void sequence(String parameters, char command) {}
    }

    private enum State {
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
    private State state = State.TEXT;

    public void read(CharSequence chunk, Sink sink) {
        for (int i = 0; i < chunk.length(); i++) {
            state = after(chunk.charAt(i), sink);
        }
    }

    private State after(char next, Sink sink) {
        if (next == ESC) {
            return State.ESCAPE;
        } else if (next >= C1_FIRST && next <= C1_LAST) {
            return introduced((char) (next - C1_FIRST + '@'));
        } else if (state == State.STRING && next != '\n') {
            return next == BELL ? State.TEXT : State.STRING;
        } else if (state == State.TEXT || next < ' ' || next > '~') {
            sink.character(next);
            return State.TEXT;
        } else if (state != State.SEQUENCE) {
            return next < '0' ? State.INTERMEDIATE : state == State.ESCAPE ? introduced(next) : State.TEXT;
        } else if (next >= '@') {
            sink.sequence(parameters.toString(), next);
            return State.TEXT;
        }
        if (parameters.length() < MAX_PARAMETER_CHARS) {
            parameters.append(next);
        }
        return State.SEQUENCE;
    }

    private State introduced(char kind) {
        parameters.setLength(0);
        return switch (kind) {
            case '[' -> State.SEQUENCE;
            case ']', 'P', 'X', '^', '_' -> State.STRING;
            default -> State.TEXT;
        };
    }
}
