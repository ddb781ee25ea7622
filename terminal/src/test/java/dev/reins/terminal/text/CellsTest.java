package dev.reins.terminal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellsTest {
    private static final List<String> PIECES = List.of(
            "a", " ", "\r", "\n", "漢", "\u0301", "\u200D", "\uFE0F", "👩", "🏽", "❤", "🇩", "🇪", "क", "\u094D",
            "\u1100", "\u1161", "\u0600", "я", "─");

    @ParameterizedTest
    @CsvSource({
        "a, 1",
        "漢, 2",
        "Ａ, 2",
        "ｱ, 1",
        "e\u0301, 1",
        "\u1100\u1161\u11A8, 2",
        "😀, 2",
        "❤, 1",
        "❤\uFE0F, 2",
        "1\uFE0F\u20E3, 2",
        "👍🏽, 2",
        "👩\u200D👩\u200D👧, 2",
        "🇩🇪, 2",
        "✅, 2",
        "✓, 1",
        "─, 1",
        "\u200B, 0"
    })
    void aGraphemeIsOneStepAndHasItsWidth(String grapheme, int cells) {
        String text = "x" + grapheme + grapheme;
        assertThat(Cells.width(text)).isEqualTo(1 + 2 * cells);
        assertThat(Cells.next(text, 1)).isEqualTo(1 + grapheme.length());
        assertThat(Cells.previous(text, text.length())).isEqualTo(1 + grapheme.length());
    }

    @Test
    void stepsInBothDirectionsAgreeWithUnicodesBoundaries() {
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            String text =
                    random.ints(10, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
            for (Matcher grapheme = Pattern.compile("\\X").matcher(text); grapheme.find(); ) {
                assertThat(Cells.next(text, grapheme.start())).as(text).isEqualTo(grapheme.end());
                assertThat(Cells.previous(text, grapheme.end())).as(text).isEqualTo(grapheme.start());
            }
        }
    }
}
