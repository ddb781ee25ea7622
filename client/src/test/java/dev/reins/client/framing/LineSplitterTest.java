package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LineSplitterTest {
    private final List<String> seen = new ArrayList<>();

    private LineSplitter skipping(int limit) {
        return LineSplitter.skipping(limit, seen::add, (outline, size) -> seen.add(size + " " + outline));
    }

    private List<String> split(LineSplitter splitter, byte[] bytes, List<Integer> cuts) {
        seen.clear();
        for (int at = 0, turn = 0; at < bytes.length; turn++) {
            int length = Math.min(bytes.length - at, cuts.get(turn % cuts.size()));
            splitter.feed(Arrays.copyOfRange(bytes, at, at + length), length);
            at += length;
        }
        splitter.endLine();
        return List.copyOf(seen);
    }

    private List<String> split(LineSplitter splitter, String text) {
        return split(splitter, text.getBytes(UTF_8), List.of(10_000));
    }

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

    @Provide
    Arbitrary<String> streams() {
        return Arbitraries.of("\n", "\r", "\r\n", " ", "a", "ñ", "森", "🦉", "\uFEFF", "{\"id\":1,\"a\":[\"]\"]}")
                .list()
                .ofMaxSize(60)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void anyCuttingOfTheBytesGivesTheSameLines(
            @ForAll("streams") String text,
            @ForAll @IntRange(min = 4, max = 40) int limit,
            @ForAll @Size(min = 1, max = 9) List<@IntRange(min = 1, max = 12) Integer> cuts) {
        byte[] bytes = text.getBytes(UTF_8);
        assertThat(split(skipping(limit), bytes, cuts)).isEqualTo(split(skipping(limit), text));
        assertThat(split(LineSplitter.cutting(limit, seen::add), bytes, cuts))
                .isEqualTo(split(LineSplitter.cutting(limit, seen::add), text));
        assertThat(split(skipping(9999), bytes, cuts))
                .isEqualTo(text.lines()
                        .map(line -> line.replaceFirst("^\uFEFF", ""))
                        .filter(line -> !line.isBlank())
                        .toList());
    }
}
