package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LineSplitterTest extends SplitterFixture {
    @Test
    void everyOrdinaryLineEndingEndsALineAndNothingElseDoes() {
        assertThat(split(skipping(99), "\uFEFFa\nb\r\nc\r\r\n \t\n\nd\u2028\u0085e"))
                .containsExactly("a", "b", "c", "d\u2028\u0085e");
    }

    @Test
    void badBytesAreReplacedWithinTheirLine() {
        byte[] bytes = {'a', (byte) 0xE6, '\n', (byte) 0xFF, 'b'};
        assertThat(split(skipping(99), bytes, List.of(9))).containsExactly("a\uFFFD", "\uFFFDb");
    }

    @Test
    void aLineAtTheLimitIsKeptAndOnePastItCostsOnlyItself() {
        String atLimit = "{\"result\":[\"" + "森".repeat(50_000) + "\"],\"id\":7}";
        int limit = atLimit.getBytes(UTF_8).length;
        assertThat(split(skipping(limit), atLimit + "\n " + atLimit + "\nnext"))
                .containsExactly(atLimit, (limit + 1) + " {\"result\":[],\"id\":7}", "next");
    }

    @Test
    void aLongLogLineIsCutAtACharacter() {
        assertThat(split(LineSplitter.cutting(10, seen::add), "森".repeat(99) + "\nnext"))
                .containsExactly("森森森", "next");
    }
}
