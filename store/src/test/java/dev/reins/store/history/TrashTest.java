package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrashTest {
    @TempDir
    Path home;

    private HistoryFixture scratch;
    private Trash trash;
    private SavedSession session;

    @BeforeEach
    void deleteASession() {
        scratch = new HistoryFixture(home);
        trash = scratch.history.trash();
        session = scratch.save("go", "ok");
        scratch.history.rename(session, "Mine");
        trash.add(session);
    }

    private Path folder() {
        return home.resolve("data/sessions/.deleted");
    }

    @Test
    void aDeletedSessionIsInNoListAndComesBackWholeOnce() throws IOException {
        assertThat(scratch.history.list()).isEmpty();
        assertThat(scratch.history.changeStamps()).isEmpty();
        assertThat(scratch.history.findOrNull(".")).isNull();
        Files.createDirectories(scratch.file(session.id()).resolveSibling("left by a reader"));

        trash.restore(session.id());
        SavedSession back = scratch.history.find(session.id());
        assertThat(back.title()).isEqualTo("Mine");
        assertThat(back.bytes()).isEqualTo(session.bytes());
        assertThat(back.updatedAt()).isEqualTo(session.updatedAt());
        assertThatThrownBy(() -> trash.restore(session.id())).hasMessageContaining("no longer");
    }

    @Test
    void anotherProcessErasesItOnlyOnceItsTimeIsUp() {
        Trash early = new HistoryFixture(home).history.trash();
        early.eraseExpired();
        early.eraseOwn();
        assertThat(folder()).isNotEmptyDirectory();

        new HistoryFixture(home, Clock.offset(Clock.systemUTC(), Trash.RETENTION))
                .history
                .trash()
                .eraseExpired();
        assertThat(folder()).isEmptyDirectory();
        assertThatThrownBy(() -> trash.restore(session.id())).hasMessageContaining("no longer");
    }

    @Test
    void forgettingASessionAlsoErasesWhatAKilledHubLeft() {
        SavedSession other = scratch.save("more", "ok");

        new HistoryFixture(home, Clock.offset(Clock.systemUTC(), Trash.RETENTION)).history.delete(other, () -> {});
        assertThat(folder()).isEmptyDirectory();
    }

    @Test
    void theProcessThatDeletedItErasesItAsItEnds() {
        trash.eraseOwn();
        assertThat(folder()).isEmptyDirectory();
    }
}
