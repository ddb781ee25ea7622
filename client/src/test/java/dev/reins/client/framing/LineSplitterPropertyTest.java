package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class LineSplitterPropertyTest extends SplitterFixture {
    @Provide
    Arbitrary<String> streams() {
        return Arbitraries.of(
                        "\n",
                        "\r",
                        "\r\n",
                        " ",
                        "\t",
                        "a",
                        "eight or more",
                        "ñ",
                        "森",
                        "🦉",
                        "\uFEFF",
                        "{\"id\":1,\"a\":[\"]\"]}")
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
