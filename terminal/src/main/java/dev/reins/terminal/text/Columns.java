package dev.reins.terminal.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays out names and their meanings in two columns. */
public final class Columns {
    private Columns() {}

    /** Rows within the width, of which the names get half at most. */
    public static List<Line> of(Map<String, String> pairs, int width, Style left) {
        int widest = pairs.keySet().stream().mapToInt(Cells::width).max().orElse(0);
        int column = Math.min(width / 2, 4 + widest);
        List<Line> rows = new ArrayList<>();
        pairs.forEach((key, value) -> rows.addAll(Line.of(value)
                .wrap(width, Line.of("  " + key, left).cut(column - 1).pad(column), Line.EMPTY.pad(column))));
        return rows;
    }

    /** The same for a text with a tab between each name and its meaning. */
    public static List<Line> of(String table, int width, Style left) {
        Map<String, String> pairs = new LinkedHashMap<>();
        table.lines().map(line -> line.split("\t", 2)).forEach(pair -> pairs.put(pair[0], pair[1]));
        return of(pairs, width, left);
    }
}
