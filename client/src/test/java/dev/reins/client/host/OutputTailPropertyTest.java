package dev.reins.client.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class OutputTailPropertyTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", "b", "\n", "ñ", "森", "🦉")
                .list()
                .ofMaxSize(50)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void theLongestWholeEndWithinTheLimitIsKeptHoweverTheBytesCome(
            @ForAll("texts") String text,
            @ForAll @IntRange(max = 60) int limit,
            @ForAll @IntRange(min = 1, max = 30) int step) {
        byte[] bytes = text.getBytes(UTF_8);
        OutputTail tail = new OutputTail(limit);
        StringBuilder streamed = new StringBuilder();
        for (int at = 0; at < bytes.length; at += step) {
            streamed.append(tail.append(Arrays.copyOfRange(bytes, at, at + step), Math.min(step, bytes.length - at)));
            assertThat(streamed.toString()).endsWith(tail.text());
        }
        String expected = text;
        while (expected.getBytes(UTF_8).length > limit) {
            expected = expected.substring(expected.offsetByCodePoints(0, 1));
        }
        assertThat(streamed).hasToString(text);
        assertThat(tail.text()).isEqualTo(expected);
        assertThat(tail.truncated()).isEqualTo(bytes.length > limit);
    }
}
