package dev.reins.cli;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.Colors;
import org.jline.utils.ScreenTerminal;

/**
 * JLine's emulator, which cuts rows off and does not rewrap them, with the private modes and the title kept beside it. The lock
 * of its {@link Tty} guards it.
 */
final class Emulator {
    private static final Pattern SEQUENCE =
            Pattern.compile("\033\\[([?<>])([0-9;]*)([a-z])|\033\\[2([23]);0t|\033]([^\007\033]*+)(?:\007|\033\\\\)");
    private static final Pattern UNFINISHED = Pattern.compile("\033(\\[[0-?]*+|][^\007\033]*+\033?)?\\z");

    final ScreenTerminal terminal;
    final Map<String, Integer> modes = new TreeMap<>(Map.of("?7", 1, "?25", 1));
    final List<String> commands = new ArrayList<>();
    private String unfinished = "";

    Emulator(int columns, int rows) {
        terminal = new ScreenTerminal(columns, rows);
    }

    void write(String more) {
        String text = unfinished + more;
        Matcher tail = UNFINISHED.matcher(text);
        unfinished = tail.find() ? tail.group() : "";
        terminal.write(SEQUENCE.matcher(text.substring(0, text.length() - unfinished.length()))
                .replaceAll(this::note));
    }

    /** Gives what JLine is to see of a sequence: it would print an OSC, and take the keyboard's modes for other commands. */
    private String note(MatchResult sequence) {
        if (sequence.group(5) != null) {
            commands.add(sequence.group(5));
        } else if (sequence.group(4) != null) {
            modes.merge("titles", sequence.group(4).equals("2") ? 1 : -1, Integer::sum);
        } else {
            switch (sequence.group(1) + sequence.group(3)) {
                case "?h", "?l" ->
                    Stream.of(sequence.group(2).split(";", -1))
                            .forEach(mode ->
                                    modes.put("?" + mode, sequence.group(3).equals("h") ? 1 : 0));
                case ">u" -> modes.merge("kitty", 1, Integer::sum);
                case "<u" -> modes.merge("kitty", -1, Integer::sum);
                case ">m" -> modes.put("modifyOtherKeys", sequence.group(2).matches("4;[12]") ? 1 : 0);
                default -> {}
            }
        }
        modes.values().removeIf(value -> value == 0);
        return "?".equals(sequence.group(1)) ? sequence.group() : "";
    }

    List<String> rows() {
        long[] cells = cells(new int[2]);
        int columns = terminal.getColumns();
        return IntStream.range(0, terminal.getRows())
                .mapToObj(row -> text(Arrays.copyOfRange(cells, row * columns, (row + 1) * columns)))
                .toList();
    }

    List<String> scrollback() {
        return terminal.getHistory().stream().map(Emulator::text).toList();
    }

    Tty.Position cursor() {
        int[] cursor = new int[2];
        cells(cursor);
        return new Tty.Position(cursor[1], cursor[0]);
    }

    Style style(Tty.Position at) {
        long cell = cells(new int[2])[at.row() * terminal.getColumns() + at.column()];
        Colour colour = Colour.DEFAULT;
        // The colours stand in the order of their numbers, and a cell keeps four bits of each channel.
        List<Colour> numbered =
                List.of(Colour.RED, Colour.GREEN, Colour.YELLOW, Colour.BLUE, Colour.MAGENTA, Colour.CYAN);
        for (int i = 0; i < numbered.size() && ScreenTerminal.cellHasForeground(cell); i++) {
            int rgb = Colors.rgbColor(i + 1);
            int packed = ((rgb >> 12) & 0xF00) | ((rgb >> 8) & 0xF0) | ((rgb >> 4) & 0xF);
            colour = packed == ScreenTerminal.cellForeground(cell) ? numbered.get(i) : colour;
        }
        return new Style(
                colour,
                ScreenTerminal.cellBold(cell),
                ScreenTerminal.cellDim(cell),
                ScreenTerminal.cellItalic(cell),
                ScreenTerminal.cellUnderline(cell),
                false);
    }

    private long[] cells(int[] cursor) {
        long[] cells = new long[terminal.getColumns() * terminal.getRows()];
        terminal.dump(cells, cursor);
        return cells;
    }

    /** The second cell of a wide character holds a zero. */
    private static String text(long[] row) {
        StringBuilder text = new StringBuilder();
        Arrays.stream(row)
                .mapToInt(ScreenTerminal::cellCodePoint)
                .filter(point -> point != 0)
                .forEach(text::appendCodePoint);
        return text.toString().stripTrailing();
    }
}
