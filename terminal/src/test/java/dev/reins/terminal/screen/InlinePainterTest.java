package dev.reins.terminal.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.ScreenTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InlinePainterTest {
    private static final int COLUMNS = 20;
    private static final int ROWS = 8;

    private static View view(int caretRow, int caretColumn, String... rows) {
        return new View(Stream.of(rows).map(Line::of).toList(), caretRow, caretColumn);
    }

    private static String text(long[] cells) {
        int[] points =
                Arrays.stream(cells).mapToInt(ScreenTerminal::cellCodePoint).toArray();
        return new String(points, 0, points.length).stripTrailing();
    }

    @ParameterizedTest
    @ValueSource(strings = {"NONE", "TRACEABLE"})
    void afterAnyFramesTheTerminalHoldsTheFinishedLinesAndTheLastView(Reflow reflow) {
        Random random = new Random(4);
        List<String> texts = List.of("", "a", "b", "x".repeat(COLUMNS));
        ScreenTerminal terminal = new ScreenTerminal(COLUMNS, ROWS);
        InlinePainter painter = new InlinePainter(reflow, true);
        List<String> printed = new ArrayList<>();
        for (int frame = 0; frame < 2000; frame++) {
            List<String> finished = random.nextInt(10) == 0 ? List.of(texts.get(random.nextInt(4))) : List.of();
            String[] live =
                    random.ints(random.nextInt(ROWS), 0, 4).mapToObj(texts::get).toArray(String[]::new);
            View view = view(random.nextInt(live.length + 1) - 1, random.nextInt(COLUMNS), live);
            terminal.write(painter.frame(finished.stream().map(Line::of).toList(), view, COLUMNS, ROWS));
            printed.addAll(finished);

            long[] cells = new long[COLUMNS * ROWS];
            int[] cursor = new int[2];
            terminal.dump(cells, cursor);
            List<long[]> rows = new ArrayList<>(terminal.getHistory());
            IntStream.range(0, ROWS)
                    .forEach(row -> rows.add(Arrays.copyOfRange(cells, row * COLUMNS, (row + 1) * COLUMNS)));
            assertThat(rows.stream()
                            .map(InlinePainterTest::text)
                            .collect(Collectors.joining("\n"))
                            .stripTrailing())
                    .isEqualTo(Stream.concat(printed.stream(), Stream.of(live))
                            .collect(Collectors.joining("\n"))
                            .stripTrailing());
            if (view.caretRow() >= 0) {
                assertThat(cursor)
                        .containsExactly(
                                view.caretColumn(), printed.size() + view.caretRow() - terminal.getHistorySize());
            }
        }
    }

    @Test
    void onlyWhatChangedIsWritten() {
        InlinePainter painter = new InlinePainter(Reflow.TRACEABLE, true);
        painter.frame(List.of(), view(2, 0, "spin 1", "rule", "draft", "menu", "status 1"), COLUMNS, ROWS);
        View next = view(2, 0, "spin 2", "rule", "draft", "menu", "status 2");
        assertThat(painter.frame(List.of(), next, COLUMNS, ROWS))
                .contains("spin 2", "status 2")
                .doesNotContain("rule", "draft", "menu");
        assertThat(painter.frame(List.of(), next, COLUMNS, ROWS)).isEmpty();
    }

    /** At 8 columns the rule takes three rows, and the caret is on the second of the draft's. */
    @ParameterizedTest
    @CsvSource({"NONE, 1", "ALL_BUT_CURSOR, 3", "ALL, 4"})
    void afterNarrowingTheWayUpCountsTheRowsThatTheTerminalWrapped(Reflow reflow, int rowsUp) {
        InlinePainter painter = new InlinePainter(reflow, true);
        painter.frame(List.of(), view(1, 10, "─".repeat(COLUMNS), "0123456789", "─".repeat(COLUMNS)), COLUMNS, ROWS);
        assertThat(Pattern.compile("\\[(\\d+)A")
                        .matcher(painter.erase(8))
                        .results()
                        .mapToInt(up -> Integer.parseInt(up.group(1)))
                        .sum())
                .isEqualTo(rowsUp);
    }
}
