package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptHistoryTest {
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @TempDir
    Path home;

    private PromptHistory history() {
        Map<String, String> env = Map.of("REINS_HOME", home.toString(), "API_KEY", "hunter2hunter2");
        return new PromptHistory(new ProcessEnvironment(
                Folders.of(env, home),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                Clock.systemUTC(),
                new Masker(env),
                warnings::add));
    }

    private Path file() {
        return home.resolve("data/prompts.jsonl");
    }

    @Test
    void promptsOutliveTheRunPrivatelyAndWithoutSecrets() throws IOException {
        Stream.of("two\nlines", " ", "use hunter2hunter2", "use hunter2hunter2").forEach(history()::add);
        assertThat(history().load()).containsExactly("two\nlines", "use ***");
        assertThat(file()).content().doesNotContain("hunter2");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
    }

    @Test
    void aTornLineCostsOnlyItself() throws IOException {
        history().add("before");
        Files.write(file(), new byte[] {'\n', '"', (byte) 0xE2}, StandardOpenOption.APPEND);
        history().add("after");
        assertThat(history().load()).containsExactly("before", "after");
    }

    @Test
    void writersAtOnceLoseNothing() {
        try (ExecutorService writers = Executors.newFixedThreadPool(4)) {
            IntStream.range(0, 200).forEach(n -> writers.execute(() -> history().add("prompt " + n)));
        }
        assertThat(history().load()).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void theOldestGiveWayInNumberAndInSize() throws IOException {
        PromptHistory history = history();
        IntStream.rangeClosed(0, PromptHistory.MAX_PROMPTS).forEach(n -> history.add("prompt " + n));
        assertThat(history.load()).hasSize(PromptHistory.MAX_PROMPTS).startsWith("prompt 1");
        IntStream.range(10, 40).forEach(n -> history.add(n + "x".repeat(PromptHistory.MAX_PROMPT_CHARS - 2)));
        assertThat(Files.size(file())).isLessThanOrEqualTo(PromptHistory.MAX_BYTES);
        assertThat(history.load().getLast()).startsWith("39x");
    }

    @Test
    void aFileThatCannotBeUsedCostsAWarning() throws IOException {
        Files.createDirectories(file());
        history().add("lost");
        assertThat(history().load()).isEmpty();
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("prompt history"));
    }
}
