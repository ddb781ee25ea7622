package dev.reins.sessions.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.sessions.Desk;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Trash;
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

    private Desk desk;
    private Trash trash;
    private SavedSession session;

    @BeforeEach
    void deleteASession() {
        desk = new Desk(home);
        trash = desk.history.trash();
        session = desk.save("go", "ok");
        desk.history.rename(session, "Mine");
        trash.add(session);
    }

    private Path folder() {
        return home.resolve("data/sessions/.deleted");
    }

    @Test
    void aDeletedSessionIsInNoListAndComesBackWholeOnce() throws IOException {
        assertThat(desk.history.list()).isEmpty();
        assertThat(desk.history.stamps()).isEmpty();
        assertThat(desk.history.lookUp(".")).isNull();
        Files.createDirectories(desk.file(session.id()).resolveSibling("left by a reader"));

        trash.restore(session.id());
        SavedSession back = desk.history.find(session.id());
        assertThat(back.title()).isEqualTo("Mine");
        assertThat(back.bytes()).isEqualTo(session.bytes());
        assertThat(back.updatedAt()).isEqualTo(session.updatedAt());
        assertThatThrownBy(() -> trash.restore(session.id())).hasMessageContaining("no longer");
    }

    @Test
    void anotherProcessErasesItOnlyOnceItsTimeIsUp() {
        Trash early = new Desk(home).history.trash();
        early.eraseExpired();
        early.eraseOwn();
        assertThat(folder()).isNotEmptyDirectory();

        new Desk(home, Clock.offset(Clock.systemUTC(), Trash.KEPT))
                .history
                .trash()
                .eraseExpired();
        assertThat(folder()).isEmptyDirectory();
        assertThatThrownBy(() -> trash.restore(session.id())).hasMessageContaining("no longer");
    }

    @Test
    void forgettingASessionAlsoErasesWhatAKilledHubLeft() {
        SavedSession other = desk.save("more", "ok");

        new Desk(home, Clock.offset(Clock.systemUTC(), Trash.KEPT)).history.forget(other, () -> {});
        assertThat(folder()).isEmptyDirectory();
    }

    @Test
    void theProcessThatDeletedItErasesItAsItEnds() {
        trash.eraseOwn();
        assertThat(folder()).isEmptyDirectory();
    }
}
