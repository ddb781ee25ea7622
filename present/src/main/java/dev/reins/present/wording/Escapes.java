package dev.reins.present.wording;

import dev.reins.agents.escapes.EscapeParser;

/** Takes escape sequences and control codes out of text, however it is cut into chunks. */
public final class Escapes {
    private final EscapeParser parser = new EscapeParser();
    private boolean afterReturn;

    /** The text with no control codes but tabs and line feeds. */
    public static String strip(CharSequence text) {
        StringBuilder clean = new StringBuilder();
        new Escapes().strip(text, clean);
        return clean.toString();
    }

    /** The text on one line, with no control codes. */
    public static String oneLine(String text) {
        return strip(text).strip().replaceAll("\\s+", " ");
    }

    /** Adds the next chunk to {@code clean}, with no control codes but tabs, and a line feed for any line ending. */
    public void strip(CharSequence chunk, StringBuilder clean) {
        parser.read(chunk, next -> {
            if (next == '\r' || (next == '\n' && !afterReturn)) {
                clean.append('\n');
            } else if (next == '\t' || !Character.isISOControl(next)) {
                clean.append(next);
            }
            afterReturn = next == '\r';
        });
    }
}
