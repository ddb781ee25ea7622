package dev.reins.client.host;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.WithNull;

class TextFilesPropertyTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("\n", "\r\n", "\r", "a", "🦉", "\uFEFF", "\uFFFD", "森".repeat(9000))
                .list()
                .ofMaxSize(25)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void anyWindowIsAnExactSubstring(
            @ForAll("texts") String text,
            @ForAll @WithNull(0.2) @LongRange(max = 8) Long line,
            @ForAll @WithNull(0.2) @LongRange(max = 8) Long limit)
            throws IOException {
        Path file = Files.createTempFile("window", ".txt");
        try {
            TextFiles.write(file, text, null);
            assertThat(TextFiles.read(file, line, limit, null))
                    .isEqualTo(Arrays.stream(text.split("(?<=\n)", -1))
                            .skip(line == null ? 0 : Math.max(0, line - 1))
                            .limit(limit == null ? 99 : limit)
                            .collect(joining()));
        } finally {
            Files.delete(file);
        }
    }
}
