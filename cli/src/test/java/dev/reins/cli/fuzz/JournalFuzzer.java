package dev.reins.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.journal.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A journal's whole lines survive whatever stands between them, and a follower that met a torn line misses nothing. */
public final class JournalFuzzer {
    private JournalFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        FuzzInput fuzz = new FuzzInput(input);
        int share = fuzz.below(256);
        List<Traffic> records = new ArrayList<>();
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        while (fuzz.hasMore()) {
            Traffic record = fuzz.below(4) > 0 ? RecordMutator.next(fuzz) : logged(fuzz);
            byte[] line = Trace.line(record).getBytes(UTF_8);
            if (fuzz.below(4) > 0) {
                journal.write(new byte[fuzz.below(2)]);
                journal.write(line);
                records.add(record);
            } else {
                journal.write(line, 0, fuzz.below(line.length - 1));
                journal.write(fuzz.bytes(FrameFuzzer.WORDS, 8));
                journal.write('\n');
            }
        }
        byte[] whole = journal.toByteArray();
        Path file = Files.createTempFile("reins-fuzz", ".jsonl");
        try {
            List<Traffic> followed = new ArrayList<>();
            Files.write(file, Arrays.copyOf(whole, whole.length * share / 255));
            long end = JournalReader.read(file, followed::add).end();
            Files.write(file, whole);
            JournalReader.read(file, end, Long.MAX_VALUE, followed::add);
            List<Traffic> read = new ArrayList<>();
            JournalReader.read(file, read::add);
            // Damage may happen to complete a record, so there may be more.
            assertThat(holdsInOrder(read, records))
                    .as("%s holds %s", read, records)
                    .isTrue();
            assertThat(holdsInOrder(followed, records))
                    .as("%s holds %s", followed, records)
                    .isTrue();
            assertThat(holdsInOrder(followed, read)).isTrue();
        } finally {
            Files.delete(file);
        }
    }

    private static Traffic logged(FuzzInput fuzz) {
        Traffic.Source source = fuzz.pick(List.of(Traffic.Source.STDERR, Traffic.Source.NOISE));
        return new Traffic(Instant.EPOCH, source, fuzz.text(FrameFuzzer.WORDS, 8), Json.ABSENT);
    }

    private static boolean holdsInOrder(List<Traffic> all, List<Traffic> wanted) {
        int found = 0;
        for (Traffic record : all) {
            found += found < wanted.size() && record.equals(wanted.get(found)) ? 1 : 0;
        }
        return found == wanted.size();
    }
}
