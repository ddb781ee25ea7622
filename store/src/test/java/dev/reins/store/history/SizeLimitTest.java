package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.store.settings.StorageLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SizeLimitTest {
    private static final int LARGE = 4 << 20;
    private static final StorageLimits LIMIT = new StorageLimits(1L << 20, null);

    private History history;
    private SavedSession small;
    private SavedSession first;
    private SavedSession second;

    /** An old session with small snapshots, and two later ones that share a large pack. */
    @BeforeEach
    void saveSessions(@TempDir Path home) throws IOException {
        HistoryFixture fixture = new HistoryFixture(home);
        history = fixture.history;
        small = fixture.save("small", "SMALL");
        first = fixture.save("one", "ONE");
        second = fixture.save("two", "TWO");
        Files.write(newPack(small), new byte[1000]);
        Files.createLink(newPack(second), Files.write(newPack(first), new byte[LARGE]));
    }

    private Path newPack(SavedSession session) throws IOException {
        return Files.createDirectory(history.snapshots(session.id())).resolve("pack");
    }

    @Test
    void aPackThatSessionsShareCountsOnceAndOutlivesEither() {
        assertThat(StorageUse.of(history).bytes()).isBetween((long) LARGE, LARGE * 11L / 10);

        history.delete(first, () -> {});

        assertThat(history.snapshots(second.id()).resolve("pack")).hasSize(LARGE);
    }

    @Test
    void theSnapshotsThatDoNotFitGoAndEveryConversationStays() {
        PruneResult planned = history.prune(LIMIT, true);
        assertThat(history.snapshots(first.id())).exists();

        PruneResult done = history.prune(LIMIT, false);

        for (PruneResult result : List.of(planned, done)) {
            assertThat(result.deleted()).isEmpty();
            assertThat(result.withoutSnapshots())
                    .extracting(SavedSession::id)
                    .containsExactlyInAnyOrder(first.id(), second.id());
            assertThat(result.freed()).isEqualTo(LARGE);
            assertThat(result.excess()).isZero();
        }
        assertThat(history.list()).hasSize(3);
        assertThat(history.snapshots(small.id())).exists();
        assertThat(history.snapshots(first.id())).doesNotExist();
    }

    @Test
    void nothingGoesForTheSakeOfAPackThatAPinnedSessionHolds() {
        history.pin(first, true);

        PruneResult result = history.prune(LIMIT, false);

        assertThat(result.deleted()).isEmpty();
        assertThat(result.withoutSnapshots()).isEmpty();
        assertThat(result.excess()).isGreaterThan(LARGE / 2);
    }
}
