package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.store.settings.StorageLimits;
import dev.reins.testkit.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path home;

    private HistoryFixture scratch;

    @BeforeEach
    void start() {
        scratch = new HistoryFixture(home);
    }

    private Path metadata(SavedSession session) {
        return scratch.file(session.id()).resolveSibling("meta.json");
    }

    @Test
    void theTitleIsTheUsersThenTheAgentsThenTheFirstPrompt() {
        assertThat(scratch.save("  Fix\nthe   build ", "ok").title()).isEqualTo("Fix the build");
        assertThat(scratch.save("🦉".repeat(200), "ok").title()).isEqualTo("🦉".repeat(79) + "…");
        SavedSession titled = scratch.save("go", peer -> {
            peer.open();
            peer.update("session_info_update", Json.object("title", "By the agent"));
            peer.update("subagent_update", Json.object("sessionId", "child"));
            peer.session("child").update("session_info_update", Json.object("title", "By a subagent"));
            peer.end();
        });
        assertThat(titled.title()).isEqualTo("By the agent");

        scratch.history.rename(titled, "Mine");
        assertThat(scratch.history.find(titled.id()).title()).isEqualTo("Mine");
        scratch.history.rename(titled, " ");
        assertThat(scratch.history.find(titled.id()).title()).isEqualTo("By the agent");
    }

    @Test
    void theJournalAloneGivesTheSameListing() throws IOException {
        SavedSession session = scratch.save("go", "ok");
        String kept = Files.readString(metadata(session));
        Files.delete(metadata(session));

        assertThat(scratch.history.list()).containsExactly(session);
        assertThat(metadata(session)).hasContent(kept);
    }

    @Test
    void aDamagedHeaderLeavesTheWorkspaceTheAgentsIdAndTheConversation() throws IOException {
        SavedSession session = scratch.save("go", "ok");
        Files.delete(metadata(session));
        Files.writeString(
                scratch.file(session.id()),
                "\0\0" + Files.readString(scratch.file(session.id())).substring(20));

        JournalHeader header = scratch.history.list().getFirst().header();
        assertThat(List.of(header.cwd(), header.agentSession())).containsExactly(home.toString(), "s1");
        assertThat(scratch.said(session.id())).containsExactly("go", "ok");
        assertThat(scratch.warnings).singleElement().asString().contains("One damaged line");
    }

    @Test
    void whatIsNoSessionOrCannotBeReadSpoilsNoOther() throws IOException {
        SavedSession good = scratch.save("go", "ok");
        Files.createDirectories(scratch.file("bare").getParent());
        Files.createFile(home.resolve("data/sessions/.DS_Store"));
        Files.createDirectories(scratch.file("later").getParent());
        Files.writeString(scratch.file("later"), "{\"format\":\"reins-journal\",\"version\":2}\n");

        assertThat(scratch.history.list()).containsExactly(good);
        assertThat(scratch.warnings).singleElement().asString().contains("later", "Update Reins");
    }

    @Test
    void aSessionIsFoundByAUniqueStartOfItsIdOrByTheAgentsId() throws IOException {
        Path first = scratch.file(scratch.save("one", "ok").id()).getParent();
        Files.move(first, first.resolveSibling("ab12"));
        assertThat(scratch.history.find("s1").id()).isEqualTo("ab12");
        Files.move(scratch.file(scratch.save("two", "ok").id()).getParent(), first.resolveSibling("ab34"));

        assertThat(scratch.history.find("AB3").title()).isEqualTo("two");
        assertThatThrownBy(() -> scratch.history.find("ab")).hasMessageContainingAll("ab12", "ab34", "more of the id");
        for (String wrong : List.of("", "..", "../sessions/ab12", "cd")) {
            assertThatThrownBy(() -> scratch.history.find(wrong)).hasMessageContaining("no saved session");
        }
    }

    @Test
    void marksSetAtOnceAreAllKeptAndSoAreUnknownKeys() throws IOException {
        SavedSession session = scratch.save("go", "ok");
        Files.writeString(metadata(session), "{\"colour\":\"red\"}");

        Stream.<Runnable>of(
                        () -> scratch.history.pin(session, true),
                        () -> scratch.history.archive(session, true),
                        () -> scratch.history.rename(session, "Mine"),
                        scratch.history::list)
                .map(CompletableFuture::runAsync)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(scratch.history.find(session.id()))
                .extracting(SavedSession::pinned, SavedSession::archived, SavedSession::title)
                .containsExactly(true, true, "Mine");
        assertThat(metadata(session)).content().contains("\"colour\":\"red\"");
    }

    @Test
    void anOpenSessionCanBeReadButNeitherResumedNorForgotten() {
        Script script = peer -> {
            peer.open();
            peer.say("so far");
            peer.expect("session/cancel");
        };
        SavedSession saved;
        try (var live = scratch.connect(script)) {
            HistoryFixture.Recorded open = live.open();
            open.session().prompt("go");
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> scratch.said(open.savedId()).contains("so far"));
            SavedSession running = scratch.history.find(open.savedId());

            assertThatThrownBy(() -> scratch.history.reopen(running, running.header()))
                    .hasMessageContaining("is open");
            assertThatThrownBy(() -> scratch.history.delete(running, () -> {})).hasMessageContaining("is open");
            assertThat(scratch.history.prune(new StorageLimits(1L, null), false).deleted())
                    .isEmpty();
            saved = running;
        }
        scratch.history.delete(saved, () -> {});
        assertThat(home.resolve("data/sessions")).isEmptyDirectory();
    }

    private SavedSession daysOld(int days) {
        return new HistoryFixture(home, Clock.offset(Clock.systemUTC(), Duration.ofDays(-days)))
                .save(days + " days", "x".repeat(10_000));
    }

    @Test
    void onlyATurnMakesASessionCountAsUsed() throws IOException {
        SavedSession old = daysOld(3);
        SavedSession newer = daysOld(2);
        try (var connection = scratch.connect(peer -> {
            peer.initialize(HistoryFixture.LOADS);
            peer.answer(peer.expect("session/load"), Json.object());
            peer.say("Welcome back");
            peer.update("session_info_update", Json.object("title", "Renamed"));
            peer.stderr("a log line");
            peer.answer(peer.expect("_test/ping"), Json.object());
            peer.linger();
        })) {
            var looked = connection.resume(old).session();
            looked.request("_test/ping", Json.object());
            looked.setTitle("Mine");
            looked.addNotice("A remark");
        }

        assertThat(scratch.history.find(old.id()).bytes()).isGreaterThan(old.bytes());
        assertThat(scratch.history.list())
                .extracting(SavedSession::updatedAt)
                .containsExactly(newer.updatedAt(), old.updatedAt());
        Files.delete(metadata(old));
        assertThat(scratch.history.find(old.id()).updatedAt()).isEqualTo(old.updatedAt());

        scratch.turn(old, "more", peer -> {
            peer.initialize(HistoryFixture.LOADS);
            peer.answer(peer.expect("session/load"), Json.object());
            peer.awaitPrompt();
            peer.end();
        });
        assertThat(scratch.history.list()).extracting(SavedSession::id).containsExactly(old.id(), newer.id());
    }

    @Test
    void withoutLimitsNothingIsDeleted() {
        SavedSession old = daysOld(5000);

        assertThat(scratch.history.prune(new StorageLimits(null, null), false).deleted())
                .isEmpty();
        assertThat(scratch.history.list()).containsExactly(old);
    }

    @Test
    void retentionSparesThePinnedAndThoseWhosePinMayBeLost() throws IOException {
        SavedSession old = daysOld(40);
        scratch.history.pin(daysOld(50), true);
        Files.writeString(metadata(daysOld(60)), "{\"pinn");
        daysOld(20);
        StorageLimits month = new StorageLimits(null, Duration.ofDays(30));

        assertThat(scratch.history.prune(month, true).deleted()).containsExactly(old);
        assertThat(scratch.history.list()).hasSize(4);
        assertThat(scratch.history.prune(month, false).deleted()).containsExactly(old);
        assertThat(scratch.history.list())
                .extracting(SavedSession::title)
                .containsExactly("20 days", "50 days", "60 days");
    }

    @Test
    void theSizeLimitDeletesTheOldestUntilTheRestFit() {
        scratch.history.pin(daysOld(4), true);
        List.of(3, 1, 2).forEach(this::daysOld);

        assertThat(scratch.history
                        .prune(new StorageLimits(30_000L, null), false)
                        .excess())
                .isZero();
        assertThat(scratch.history.list()).extracting(SavedSession::title).containsExactly("1 days", "4 days");
        assertThat(scratch.history.prune(new StorageLimits(1000L, null), false).excess())
                .isGreaterThan(9000);
    }
}
