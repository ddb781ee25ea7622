package dev.reins.sessions.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.sessions.Desk;
import dev.reins.sessions.plan.LiveSessions;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.store.history.Header;
import dev.reins.store.history.SavedSession;
import dev.reins.store.settings.StorageLimits;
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

    private Desk desk;

    @BeforeEach
    void start() {
        desk = new Desk(home);
    }

    private Path metadata(SavedSession session) {
        return desk.file(session.id()).resolveSibling("meta.json");
    }

    @Test
    void theTitleIsTheUsersThenTheAgentsThenTheFirstPrompt() {
        assertThat(desk.save("  Fix\nthe   build ", "ok").title()).isEqualTo("Fix the build");
        assertThat(desk.save("🦉".repeat(200), "ok").title()).isEqualTo("🦉".repeat(79) + "…");
        SavedSession titled = desk.save("go", peer -> {
            peer.open();
            peer.update("session_info_update", Json.object("title", "By the agent"));
            peer.update("subagent_update", Json.object("sessionId", "child"));
            peer.session("child").update("session_info_update", Json.object("title", "By a subagent"));
            peer.end();
        });
        assertThat(titled.title()).isEqualTo("By the agent");

        desk.history.rename(titled, "Mine");
        assertThat(desk.history.find(titled.id()).title()).isEqualTo("Mine");
        desk.history.rename(titled, " ");
        assertThat(desk.history.find(titled.id()).title()).isEqualTo("By the agent");
    }

    @Test
    void theJournalAloneGivesTheSameListing() throws IOException {
        SavedSession session = desk.save("go", "ok");
        String kept = Files.readString(metadata(session));
        Files.delete(metadata(session));

        assertThat(desk.history.list()).containsExactly(session);
        assertThat(metadata(session)).hasContent(kept);
    }

    @Test
    void aDamagedHeaderLeavesTheWorkspaceTheAgentsIdAndTheConversation() throws IOException {
        SavedSession session = desk.save("go", "ok");
        Files.delete(metadata(session));
        Files.writeString(
                desk.file(session.id()),
                "\0\0" + Files.readString(desk.file(session.id())).substring(20));

        Header header = desk.history.list().getFirst().header();
        assertThat(List.of(header.cwd(), header.agentSession())).containsExactly(home.toString(), "s1");
        assertThat(desk.said(session.id())).containsExactly("go", "ok");
        assertThat(desk.warnings).singleElement().asString().contains("One damaged line");
    }

    @Test
    void whatIsNoSessionOrCannotBeReadSpoilsNoOther() throws IOException {
        SavedSession good = desk.save("go", "ok");
        Files.createDirectories(desk.file("bare").getParent());
        Files.createFile(home.resolve("data/sessions/.DS_Store"));
        Files.createDirectories(desk.file("later").getParent());
        Files.writeString(desk.file("later"), "{\"format\":\"reins-journal\",\"version\":2}\n");

        assertThat(desk.history.list()).containsExactly(good);
        assertThat(desk.warnings).singleElement().asString().contains("later", "Update Reins");
    }

    @Test
    void aSessionIsFoundByAUniqueStartOfItsIdOrByTheAgentsId() throws IOException {
        Path first = desk.file(desk.save("one", "ok").id()).getParent();
        Files.move(first, first.resolveSibling("ab12"));
        assertThat(desk.history.find("s1").id()).isEqualTo("ab12");
        Files.move(desk.file(desk.save("two", "ok").id()).getParent(), first.resolveSibling("ab34"));

        assertThat(desk.history.find("AB3").title()).isEqualTo("two");
        assertThatThrownBy(() -> desk.history.find("ab")).hasMessageContainingAll("ab12", "ab34", "more of the id");
        for (String wrong : List.of("", "..", "../sessions/ab12", "cd")) {
            assertThatThrownBy(() -> desk.history.find(wrong)).hasMessageContaining("no saved session");
        }
    }

    @Test
    void marksSetAtOnceAreAllKeptAndSoAreUnknownKeys() throws IOException {
        SavedSession session = desk.save("go", "ok");
        Files.writeString(metadata(session), "{\"colour\":\"red\"}");

        Stream.<Runnable>of(
                        () -> desk.history.pin(session, true),
                        () -> desk.history.archive(session, true),
                        () -> desk.history.rename(session, "Mine"),
                        desk.history::list)
                .map(CompletableFuture::runAsync)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(desk.history.find(session.id()))
                .extracting(SavedSession::pinned, SavedSession::archived, SavedSession::title)
                .containsExactly(true, true, "Mine");
        assertThat(metadata(session)).content().contains("\"colour\":\"red\"");
    }

    @Test
    void anOpenSessionCanBeReadButNeitherResumedNorForgotten() {
        Plan plan = desk.plan(peer -> {
            peer.open();
            peer.say("so far");
            peer.expect("session/cancel");
        });
        SavedSession saved;
        try (LiveSessions live = desk.live()) {
            OpenSession open = live.open(plan, live.linkFor(plan));
            open.session().prompt("go");
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> desk.said(open.savedId()).contains("so far"));
            SavedSession running = desk.history.find(open.savedId());

            assertThatThrownBy(() -> desk.history.reopen(running, running.header()))
                    .hasMessageContaining("is open");
            assertThatThrownBy(() -> desk.history.forget(running, () -> {})).hasMessageContaining("is open");
            assertThat(desk.history.prune(new StorageLimits(1L, null), false).deleted())
                    .isEmpty();
            saved = running;
        }
        desk.history.forget(saved, () -> {});
        assertThat(home.resolve("data/sessions")).isEmptyDirectory();
    }

    private SavedSession daysOld(int days) {
        return new Desk(home, Clock.offset(Clock.systemUTC(), Duration.ofDays(-days)))
                .save(days + " days", "x".repeat(10_000));
    }

    @Test
    void withoutLimitsNothingIsDeleted() {
        SavedSession old = daysOld(5000);

        assertThat(desk.history.prune(new StorageLimits(null, null), false).deleted())
                .isEmpty();
        assertThat(desk.history.list()).containsExactly(old);
    }

    @Test
    void retentionSparesThePinnedAndThoseWhosePinMayBeLost() throws IOException {
        SavedSession old = daysOld(40);
        desk.history.pin(daysOld(50), true);
        Files.writeString(metadata(daysOld(60)), "{\"pinn");
        daysOld(20);
        StorageLimits month = new StorageLimits(null, Duration.ofDays(30));

        assertThat(desk.history.prune(month, true).deleted()).containsExactly(old);
        assertThat(desk.history.list()).hasSize(4);
        assertThat(desk.history.prune(month, false).deleted()).containsExactly(old);
        assertThat(desk.history.list())
                .extracting(SavedSession::title)
                .containsExactly("20 days", "50 days", "60 days");
    }

    @Test
    void theSizeLimitDeletesTheOldestUntilTheRestFit() {
        desk.history.pin(daysOld(4), true);
        List.of(3, 1, 2).forEach(this::daysOld);

        assertThat(desk.history.prune(new StorageLimits(30_000L, null), false).excess())
                .isZero();
        assertThat(desk.history.list()).extracting(SavedSession::title).containsExactly("1 days", "4 days");
        assertThat(desk.history.prune(new StorageLimits(1000L, null), false).excess())
                .isGreaterThan(9000);
    }

    @Test
    void aLimitInTheSettingsIsEnforcedWhenASessionOpens() throws IOException {
        daysOld(40);
        Files.writeString(home.resolve("config.json"), "{\"storage\": {\"retention_days\": 30}}");

        SavedSession fresh = desk.save("go", "ok");
        assertThat(desk.history.list()).containsExactly(fresh);
    }
}
