package dev.reins.terminal.markdown;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Node;
import org.jspecify.annotations.Nullable;

/** A table fitted to a width. Cells wrap; where the columns would be too narrow to read, each row becomes a list of fields. */
final class TableLines {
    private static final int MIN_COLUMN_CELLS = 8;
    private static final String BAR = " │ ";

    private record Cell(List<Line> lines, TableCell.@Nullable Alignment alignment) {}

    private final List<List<Cell>> cells = new ArrayList<>();
    private final int width;
    private final List<Integer> widths;

    /** A table that is printed in parts stays aligned by taking the widths of the part before as its {@code least}. */
    TableLines(TableBlock table, int width, List<Integer> least) {
        this.width = width;
        for (Node section : ParsedLines.children(table)) {
            for (Node row : ParsedLines.children(section)) {
                cells.add(
                        ParsedLines.children(row).stream().map(TableLines::cell).toList());
            }
        }
        widths = fit(least);
    }

    private static Cell cell(Node node) {
        TableCell cell = (TableCell) node;
        return new Cell(InlineLines.of(cell, cell.isHeader() ? Style.STRONG : Style.PLAIN), cell.getAlignment());
    }

    /** Empty if the columns do not fit. */
    List<Integer> widths() {
        return widths;
    }

    List<Line> rows(boolean withHead) {
        if (widths.isEmpty()) {
            return fields();
        }
        List<List<Line>> body = cells.stream().skip(1).map(this::row).toList();
        boolean ruled = body.stream().anyMatch(row -> row.size() > 1);
        Line rule = Line.of(String.join("─┼─", widths.stream().map("─"::repeat).toList()), Style.MUTED);
        List<Line> rows = new ArrayList<>(withHead ? row(cells.getFirst()) : List.of());
        for (int i = 0; i < body.size(); i++) {
            if (ruled || (withHead && i == 0)) {
                rows.add(rule);
            }
            rows.addAll(body.get(i));
        }
        return rows;
    }

    /** Narrow columns get all that they need, and the others share the rest evenly. */
    private List<Integer> fit(List<Integer> least) {
        int count = cells.getFirst().size();
        int[] needed = new int[count];
        Arrays.setAll(needed, column -> column < least.size() ? least.get(column) : 1);
        for (List<Cell> row : cells) {
            for (int column = 0; column < count; column++) {
                for (Line line : row.get(column).lines) {
                    needed[column] = Math.max(needed[column], line.width());
                }
            }
        }
        int room = width - BAR.length() * (count - 1);
        int left = count;
        Stream<Integer> columns = IntStream.range(0, count).boxed();
        for (int column :
                columns.sorted(Comparator.comparingInt(i -> needed[i])).toList()) {
            int share = room / left--;
            if (share < Math.min(needed[column], MIN_COLUMN_CELLS)) {
                return List.of();
            }
            needed[column] = Math.min(needed[column], share);
            room -= needed[column];
        }
        return Arrays.stream(needed).boxed().toList();
    }

    private List<Line> row(List<Cell> row) {
        List<List<Line>> wrapped = new ArrayList<>();
        for (Cell cell : row) {
            int room = widths.get(wrapped.size());
            wrapped.add(Line.wrapAll(cell.lines, room));
        }
        List<Line> lines = new ArrayList<>();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        for (int i = 0; i < height; i++) {
            Line line = Line.EMPTY;
            for (int column = 0; column < row.size(); column++) {
                Line text = i < wrapped.get(column).size() ? wrapped.get(column).get(i) : Line.EMPTY;
                int spare = Math.max(0, widths.get(column) - text.width());
                int before = switch (row.get(column).alignment) {
                    case RIGHT -> spare;
                    case CENTER -> spare / 2;
                    case null, default -> 0;
                };
                line = line.plus(" ".repeat(before)).plus(text);
                if (column < row.size() - 1) {
                    line = line.plus(" ".repeat(spare - before)).plus(BAR, Style.MUTED);
                }
            }
            lines.add(line);
        }
        return lines;
    }

    private List<Line> fields() {
        List<Line> rows = new ArrayList<>();
        List<Cell> head = cells.getFirst();
        if (cells.size() == 1) {
            head.forEach(cell -> rows.addAll(joined(cell).wrap(width)));
        }
        for (List<Cell> row : cells.subList(1, cells.size())) {
            if (!rows.isEmpty()) {
                rows.add(Line.EMPTY);
            }
            for (int column = 0; column < head.size(); column++) {
                Line field = joined(head.get(column)).plus(": ").plus(joined(row.get(column)));
                rows.addAll(field.wrap(width, Line.EMPTY, Line.of(width > MIN_COLUMN_CELLS ? "  " : "")));
            }
        }
        return rows;
    }

    private static Line joined(Cell cell) {
        return cell.lines.stream()
                .reduce((before, line) -> before.plus(" ").plus(line))
                .orElse(Line.EMPTY);
    }
}
