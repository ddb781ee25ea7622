package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskUseTest {
    private static final int PACK = 1 << 20;

    @Test
    void aSnapshotThatSessionsShareCountsOnceAndIsFreedWithTheLast(@TempDir Path home) throws IOException {
        HistoryFixture scratch = new HistoryFixture(home);
        SessionFolder first = scratch.history.folder(scratch.save("one", "ONE").id());
        SessionFolder second = scratch.history.folder(scratch.save("two", "TWO").id());
        Path pack = Files.write(Files.createDirectory(first.snapshots()).resolve("pack"), new byte[PACK]);
        Files.createLink(Files.createDirectory(second.snapshots()).resolve("pack"), pack);
        DiskUse use = new DiskUse();

        assertThat(use.add(first)).isGreaterThan(PACK);
        assertThat(use.add(second)).isBetween(1L, PACK / 10L);
        assertThat(use.remove(first)).isBetween(1L, PACK / 10L);
        assertThat(use.remove(second)).isGreaterThan(PACK);

        scratch.history.delete(scratch.history.find(first.id()), () -> {});
        assertThat(first.path()).doesNotExist();
        assertThat(second.snapshots().resolve("pack")).hasSize(PACK);
    }
}
