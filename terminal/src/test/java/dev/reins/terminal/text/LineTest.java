package dev.reins.terminal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineTest {
    @Test
    void rowsBreakAtSpacesAndKeepTheirStylesAndLeads() {
        List<Line> rows = Line.of("one two ").plus("three four", Style.BAD).wrap(11, Line.of("- "), Line.of("  "));
        assertThat(rows).extracting(Line::text).containsExactly("- one two", "  three", "  four");
        assertThat(rows.get(2).spans().getLast()).isEqualTo(new Span("four", Style.BAD));
    }

    @Test
    void anIndentIsNoPlaceToBreak() {
        assertThat(Line.of("   abcdefgh").wrap(6)).extracting(Line::text).containsExactly("   abc", "defgh");
    }

    @Test
    void noGraphemeIsSplit() {
        assertThat(Line.of("漢字🇩🇪").wrap(3)).extracting(Line::text).containsExactly("漢", "字", "🇩🇪");
        assertThat(Line.of("漢字🇩🇪").cut(4).text()).isEqualTo("漢…");
        assertThat(Line.of("漢字").wrap(0)).extracting(Line::text).containsExactly("漢", "字");
    }

    @Test
    void aControlCodeBecomesASymbolOfOneCell() {
        assertThat(Line.of("\033[2J\u009b").text()).isEqualTo("␛[2J\uFFFD");
        assertThat(Line.of("\033[2J\u009b").width()).isEqualTo(5);
    }

    /** Quadratic work would outlast the tests' time limit. */
    @Test
    void aLineOfManySpansWrapsInOnePass() {
        Line line = new Line(Collections.nCopies(500_000, new Span("é漢😀", Style.PLAIN)));
        assertThat(line.wrap(5)).hasSize(500_000);
    }
}
