package dev.reins.agents.pty;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PtyScreenTest {
    private final StringBuilder text = new StringBuilder();
    private final List<String> replies = new ArrayList<>();
    private final PtyScreen screen = new PtyScreen(text::append, replies::add);

    private void dribble(String output) {
        output.chars().forEach(next -> screen.write(String.valueOf((char) next)));
    }

    @Test
    void onlyWhatStaysOnALineIsText() {
        dribble("\033]0;title\007| 10%\r/ 100%\r\033[Kdone\r\n\033[1mab\bc\033[0m\r\nlonger\rok    \r\n");
        screen.releaseRows();

        assertThat(text).hasToString("done\nac\nok\n");
    }

    @Test
    void textThatHasLeftIsNotRepeatedOrRunInto() {
        dribble("Reading");
        screen.releaseAllBut(0);
        dribble("\rReading 1");
        screen.releaseAllBut(0);
        dribble("\rFinished.\r\n");
        screen.releaseRows();

        assertThat(text).hasToString("Reading 1\nFinished.\n");
    }

    /** The sequences are those of prompt_toolkit 3.0, with room for a menu under a prompt of two lines. */
    @Test
    void anEditorsRedrawnEchoIsDropped() {
        dribble("\033[6n\033[?2004h\033[?7l\033[Ja.py\r\r\nask>\r\r\n\r\r\n\r\r\n \b\033[3A\033[5C\033[?7h");
        assertThat(replies).containsExactly("\033[50;1R");
        assertThat(screen.takesPastes()).isTrue();
        assertThat(screen.line()).isEqualTo("ask> ");

        screen.settle(5);
        screen.hide();
        dribble("why");
        screen.hideThrough(screen.rowNumber());
        dribble("\033[?7l\033[A\033[8D\033[Ja.py\r\r\nask> why\033[8D\r\r\n\033[J\033[?7hbecause\r\n");
        screen.releaseRows();

        assertThat(text).hasToString("a.py\nbecause\n");
    }

    @Test
    void aFloodLeavesTheScreenAsItComesAndIsCutToItsStartAndEnd() {
        PtyOutputBuffer buffer = new PtyOutputBuffer();
        PtyScreen flooded = new PtyScreen(buffer::add, replies::add);
        buffer.rest(true);
        long heard = 0;
        for (int i = 0; i < 300; i++) {
            flooded.write("x".repeat(1 << 16));
            heard += buffer.next(0).length();
        }
        flooded.write("\r\nthe end");
        flooded.releaseAll();

        assertThat(heard).isBetween(PtyOutputBuffer.MAX_TURN_CHARS - (1L << 16), (long) PtyOutputBuffer.MAX_TURN_CHARS);
        assertThat(buffer.rest(false))
                .contains("characters are left out")
                .endsWith("x\nthe end")
                .hasSizeLessThan(5000);
    }
}
