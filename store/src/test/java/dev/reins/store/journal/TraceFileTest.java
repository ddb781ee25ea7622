package dev.reins.store.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TraceFileTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    private Trace open(Path file) throws IOException {
        return new Trace(file, Clock.systemUTC(), new Masker(Map.of()), warnings::add);
    }

    private static Traffic line(String text) {
        return new Traffic(Instant.EPOCH, Traffic.Source.STDERR, text, Json.ABSENT);
    }

    @Test
    void anOldFileIsReplacedAndMadePrivate() throws IOException {
        Path file = Files.writeString(folder.resolve("trace.jsonl"), "old\n".repeat(1000));
        try (Trace trace = open(file)) {
            trace.connection(line("new"));
        }

        assertThat(Files.readAllLines(file))
                .hasSize(2)
                .last()
                .isEqualTo("{\"time\":0,\"from\":\"stderr\",\"text\":\"new\"}");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void moreThanTheBacklogHoldsIsWrittenWholeAndInOrder() throws IOException {
        assertReadBack(
                IntStream.range(0, 10_000).mapToObj(n -> n + "x".repeat(2000)).toList());
    }

    @Test
    void aLongRecordKeepsItsCharactersWhole() throws IOException {
        assertReadBack(List.of("🦉".repeat(50_000), "x" + "🦉".repeat(50_000)));
    }

    private void assertReadBack(List<String> lines) throws IOException {
        try (Trace trace = open(folder.resolve("t"))) {
            lines.forEach(text -> trace.connection(line(text)));
        }

        List<String> read = new ArrayList<>();
        JournalReader.read(folder.resolve("t"), record -> read.add(record.text()));
        assertThat(read.equals(lines)).isTrue();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskWarnsOnceAndHoldsNobodyUp() throws IOException {
        try (Trace trace = new Trace(Path.of("/dev/full"), Clock.systemUTC(), new Masker(Map.of()), warnings::add)) {
            for (int i = 0; i < 100; i++) {
                trace.connection(line("x".repeat(1 << 20)));
            }
        }

        assertThat(warnings).singleElement().asString().contains("No space left on device");
    }
}
