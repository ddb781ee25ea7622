package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.Playback;
import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.journal.JournalReader;
import dev.reins.testkit.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalRecoveryTest {
    private static final Script TWO_TURNS = peer -> {
        peer.open();
        peer.say("ONE");
        peer.end();
        peer.awaitPrompt();
        peer.say("TWO");
        peer.end();
    };

    @TempDir
    Path home;

    private HistoryFixture scratch;
    private Path data;

    @BeforeEach
    void start() {
        scratch = new HistoryFixture(home);
        data = home.resolve("data");
    }

    private static void turn(HistoryFixture.Recorded open, String prompt) {
        open.session().prompt(prompt).await();
        open.journal().flush();
    }

    private void awaitWarning(String words) {
        await().atMost(Duration.ofSeconds(30))
                .until(() -> scratch.warnings.stream().anyMatch(text -> text.contains(words)));
    }

    @Test
    void savingThatFailsFromTheStartCatchesUpWhileIdleAndTellsOfEachOnce() throws IOException {
        Files.createFile(data);
        String id;
        try (var connection = scratch.connect(TWO_TURNS)) {
            var open = connection.open();
            turn(open, "one");
            awaitWarning("unsaved");
            assertThat(open.journal().isSaved()).isFalse();

            Files.delete(data);
            awaitWarning("caught up");
            id = open.savedId();
            assertThat(scratch.said(id)).containsExactly("one", "ONE");
            assertThat(scratch.history.isOpen(id)).isTrue();
            turn(open, "two");
        }
        assertThat(scratch.said(id)).containsExactly("one", "ONE", "two", "TWO");
        assertThat(scratch.warnings).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "sessions/ID", "sessions/ID/journal.jsonl"})
    void aSessionWhoseFilesAreRemovedIsSavedAgainWholeAndLocked(String removed) throws IOException {
        HistoryFixture.Recorded open;
        try (var connection = scratch.connect(TWO_TURNS)) {
            open = connection.open();
            turn(open, "one");
            Files.move(data.resolve(removed.replace("ID", open.journal().id())), home.resolve("bin"));
            PrivateFiles.deleteTree(home.resolve("bin"));
            turn(open, "two");
            awaitWarning("saved again");

            assertThat(scratch.history.isOpen(open.savedId())).isTrue();
        }
        assertThat(scratch.state(open.savedId())).isEqualTo(open.session().state());
        assertThat(scratch.warnings).singleElement().asString().contains("was removed");
    }

    @Test
    void aSessionThatCannotBeSavedAgainCountsAsUnsavedAndLetsGoOfItsLock() throws IOException {
        // One rename of a link takes the folder away and puts a file in its way.
        Path disk = Files.createDirectory(home.resolve("disk"));
        Files.createSymbolicLink(data, disk);
        Path broken = Files.createSymbolicLink(home.resolve("broken"), Files.createFile(home.resolve("file")));
        HistoryFixture.Recorded open;
        try (var connection = scratch.connect(TWO_TURNS)) {
            open = connection.open();
            turn(open, "one");
            PrivateFiles.rename(broken, data);
            turn(open, "two");
            awaitWarning("unsaved");
            assertThat(open.journal().isSaved()).isFalse();
        }
        assertThat(open.savedId()).isNull();
        assertThat(scratch.warnings).hasSize(1);
        assertThat(LockFile.isHeldHere(disk.resolve("sessions/" + open.journal().id() + "/lock")))
                .isFalse();
    }

    @Test
    void aDeletedSessionStaysDeleted() {
        var open = scratch.turn(null, "go", HistoryFixture.answering("ok"));
        scratch.history.delete(scratch.history.find(open.savedId()), () -> {});

        open.journal().start("s1").add(chunk("late"));
        open.journal().flush();
        open.journal().close();
        assertThat(data.resolve("sessions")).isEmptyDirectory();
    }

    private static Traffic frame(Traffic.Source source, String method, Json params) {
        Json frame = Json.object("method", method, "params", params);
        return new Traffic(Instant.EPOCH, source, frame.toString(), frame);
    }

    private static Traffic chunk(String text) {
        Json content = Json.object("type", "text", "text", text);
        Json update = Json.object("sessionUpdate", "agent_message_chunk", "content", content);
        return frame(Traffic.Source.AGENT, "session/update", Json.object("update", update));
    }

    private static Traffic prompt(String text) {
        Json content = Json.array(Json.object("type", "text", "text", text));
        return frame(Traffic.Source.CLIENT, "session/prompt", Json.object("prompt", content));
    }

    /** Adds records while nothing can be written, and gives those in the journal after a close with room again. */
    private List<Traffic> savedAtClose(List<Traffic> records, String lastWarning) throws IOException {
        Files.createFile(data);
        Journal journal = scratch.history.newJournal(scratch.header(), null);
        Recorder.Sink sink = journal.start("s1");
        records.forEach(sink::add);
        journal.flush();
        awaitWarning(lastWarning);
        Files.delete(data);
        journal.close();
        List<Traffic> saved = new ArrayList<>();
        assertThat(JournalReader.read(scratch.file(journal.id()), saved::add).damaged())
                .isZero();
        return saved;
    }

    @Test
    void pastTheBoundOutputIsLeftOutAndTheTurnsAreKept() throws IOException {
        Traffic half = chunk(" ".repeat(JournalAppender.MAX_UNWRITTEN_BYTES / 2));
        List<Traffic> saved = savedAtClose(List.of(prompt("one"), half, half, prompt("two")), "output");

        assertThat(saved).hasSize(4).startsWith(prompt("one"), half).endsWith(prompt("two"));
        assertThat(saved.get(2).text()).contains("output from here on is not saved");
    }

    @Test
    void pastTwiceTheBoundTheJournalEndsWithNoGapInItsTurns() throws IOException {
        Traffic huge = prompt(" ".repeat(2 * JournalAppender.MAX_UNWRITTEN_BYTES));
        List<Traffic> saved = savedAtClose(List.of(prompt("one"), huge, prompt("three")), "Nothing more");

        assertThat(saved).hasSize(2).startsWith(prompt("one"));
        assertThat(saved.getLast().text()).contains("Nothing more is saved");
    }

    @Test
    void turnsThatOnlyTheSnapshotsHaveKeepTheirNumbersInAResumeAndInACopy() throws IOException {
        SavedSession saved = scratch.save("one", "ONE");
        Path snapshots = Files.createDirectory(scratch.history.snapshots(saved.id()));
        Files.writeString(snapshots.resolve("steps.jsonl"), """
                {"format":"reins-steps","version":1}
                {"step":"begin","time":1,"turn":3,"workspace":"/w"}
                """);
        HistoryFixture.Recorded copy;
        try (var connection = scratch.connect(HistoryFixture.answering("FOUR"))) {
            copy = connection.copy(saved);
            turn(copy, "four");
        }
        var resumed = scratch.turn(saved, "four", peer -> {
            peer.initialize(HistoryFixture.LOADS);
            peer.answer(peer.expect("session/load"), Json.object());
            peer.awaitPrompt();
            peer.say("FOUR");
            peer.end();
        });

        for (var each : List.of(resumed, copy)) {
            Playback journalAlone = new Playback();
            scratch.history.visit(each.savedId(), journalAlone::add);
            assertThat(List.of(each.session().turnNumber(), journalAlone.turnNumber()))
                    .containsOnly(4);
            assertThat(journalAlone.state()).isEqualTo(each.session().state());
            assertThat(scratch.said(each.savedId()))
                    .containsExactly(
                            "one", "ONE", "Turns 2 to 3 were not saved. Only snapshots are left.", "four", "FOUR");
        }
    }
}
