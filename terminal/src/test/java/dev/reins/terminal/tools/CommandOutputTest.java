package dev.reins.terminal.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.text.Colour;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandOutputTest {
    private static List<Line> lines(String output) {
        CommandOutput bitByBit = new CommandOutput(10);
        for (int i = 0; i < output.length(); i++) {
            bitByBit.append(output.substring(i, i + 1));
            bitByBit.lines();
        }
        assertThat(bitByBit.lines()).isEqualTo(CommandOutput.of(output, 10).lines());
        return bitByBit.lines();
    }

    @Test
    void coloursBecomeStylesAndOtherSequencesGo() {
        assertThat(
                        lines(
                                "\033[1;31ma\033[22;44mb\033[38;5;46mc\033[38:2::0:0:250md\033[48;2;1;1;1;97me\033[m\033[2J\033[>4;2m\033]0;t\007f"))
                .containsExactly(Line.of("a", Style.BAD.withBold())
                        .plus("b", Style.BAD)
                        .plus("c", Style.GOOD)
                        .plus("d", Style.PLAIN.in(Colour.BLUE))
                        .plus("ef"));
    }

    @Test
    void aCarriageReturnOverwrites() {
        assertThat(lines("10% done\r99\r\nlong text\r\033[Kok?\b!\na\tb\n😀\rx"))
                .map(Line::text)
                .containsExactly("99% done", "ok!", "a       b", "x");
    }

    @Test
    void onlyTheLastLinesAreKeptAndTheRestCounted() {
        CommandOutput output = CommandOutput.of("\n1\n2\n\n3\n4\n\n\n", 3);
        assertThat(output.lines()).map(Line::text).containsExactly("", "3", "4");
        assertThat(output.earlier()).isEqualTo(2);
    }

    @Test
    void linesThatTellOfSuccessOrTroubleStandOut() {
        assertThat(lines("error: no\nWarning: hm\n12 passed, 0 failed\nFailures: 0\nerror.log"))
                .map(line -> line.spans().getFirst().style())
                .containsExactly(Style.BAD, Style.WARNING, Style.GOOD, Style.PLAIN, Style.PLAIN);
    }
}
