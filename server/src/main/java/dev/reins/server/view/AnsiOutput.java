package dev.reins.server.view;

import dev.reins.agents.escapes.EscapeParser;
import dev.reins.server.view.PageJson.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the end of a command's output into coloured lines, without the text that was overwritten. */
final class AnsiOutput implements EscapeParser.EscapeListener {
    /** It is {@code cut} if more came before. */
    record PrintedLines(List<List<OutputSpan>> lines, boolean cut) {}

    @Tuple
    record OutputSpan(String classes, String text) {}

    private static final int CHARS_PER_LINE = 400;
    private static final List<String> COLOURS = List.of("", "red", "green", "yellow", "blue", "magenta", "cyan", "");

    private final List<List<OutputSpan>> lines = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private List<OutputSpan> line = new ArrayList<>();
    private String colour = "";
    private boolean bold;
    private boolean returned;

    private AnsiOutput() {}

    /** Null if it is blank. */
    static @Nullable PrintedLines of(String whole, int most) {
        int from = Math.max(0, whole.length() - most * CHARS_PER_LINE);
        AnsiOutput output = new AnsiOutput();
        new EscapeParser().read(whole.substring(from).stripTrailing() + "\n", output);
        List<List<OutputSpan>> all = output.lines;
        while (!all.isEmpty() && all.getLast().isEmpty()) {
            all.removeLast();
        }
        int first = Math.max(from > 0 && all.size() > 1 ? 1 : 0, all.size() - most);
        return all.isEmpty() ? null : new PrintedLines(List.copyOf(all.subList(first, all.size())), from + first > 0);
    }

    @Override
    public void character(char next) {
        if (next == '\n') {
            endPiece();
            lines.add(line);
            line = new ArrayList<>();
        } else if (next == '\t' || !Character.isISOControl(next)) {
            if (returned) {
                line.clear();
                text.setLength(0);
            }
            text.append(next);
        }
        returned = next == '\r';
    }

    /** Backgrounds, greys and exact colours are left out, since one of the themes would hide them. */
    @Override
    public void sequence(String parameters, char command) {
        if (command != 'm') {
            return;
        }
        endPiece();
        for (String code : parameters.split(";", -1)) {
            if (code.matches("[345]8.*")) {
                return;
            } else if (code.matches("[39][0-7]")) {
                colour = COLOURS.get(code.charAt(1) - '0');
            } else if (code.matches("0*|39")) {
                colour = "";
            }
            bold = code.matches("0?1") || (bold && !code.matches("0*|22"));
        }
    }

    private void endPiece() {
        if (!text.isEmpty()) {
            line.add(new OutputSpan((colour + (bold ? " bold" : "")).strip(), text.toString()));
            text.setLength(0);
        }
    }
}
