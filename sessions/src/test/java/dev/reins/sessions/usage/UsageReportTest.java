package dev.reins.sessions.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.store.history.SavedSession;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageReportTest {
    private static final Instant MONDAY = Instant.parse("2020-03-02T12:00:00Z");
    private static final Instant TUESDAY = MONDAY.plus(Duration.ofDays(1));

    @TempDir
    Path home;

    private SessionFixture on(Instant time) {
        return new SessionFixture(home, Clock.fixed(time, ZoneOffset.UTC));
    }

    /** An agent that takes any opening, and reports each count during one turn of ten tokens. */
    private static Script reporting(String name, String currency, double... counts) {
        return peer -> {
            Json capabilities =
                    Json.object("sessionCapabilities", Json.object("resume", Json.object(), "fork", Json.object()));
            peer.initialize(Json.object("agentInfo", Json.object("name", name), "agentCapabilities", capabilities));
            Json opening = peer.next();
            String id = opening.get("method").string().equals("session/fork") ? "copy" : "s1";
            peer.answer(opening, Json.object("sessionId", id));
            Peer session = peer.session(id);
            session.awaitPrompt();
            for (double count : counts) {
                report(session, count, currency);
            }
            session.end("end_turn", Json.object("usage", Json.object("totalTokens", 10)));
        };
    }

    private static void report(Peer session, double count, String currency) {
        session.update(
                "usage_update",
                Json.object("used", 1, "size", 9, "cost", Json.object("amount", count, "currency", currency)));
    }

    private SavedSession goOn(Instant time, SavedSession from, CopyMode copy, Script script) {
        SessionFixture fixture = on(time);
        return fixture.history.find(fixture.turn(fixture.plan(from, copy, AgentMatch.SAME, script), "more")
                .savedId());
    }

    private UsageReport.UsageRows report(Instant since, UsageReport.Grouping by) {
        return new UsageReport(on(TUESDAY).workbench, ZoneOffset.UTC).of(since, by);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 2.5", "2.5, 2.5", "2.0, 2.0"})
    void aTotalNeitherFallsNorDoublesAfterAResume(double reported, double total) {
        SavedSession first = on(MONDAY).save("go", reporting("a", "USD", 0.1, 0.3, 2.0));

        SavedSession resumed = goOn(TUESDAY, first, CopyMode.NO, reporting("a", "USD", reported));

        assertThat(resumed.usage().costs()).isEqualTo(Map.of("USD", total));
        assertThat(resumed.usage().tokens().total()).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({"other, 3.0", "OpenCode, 1.0"})
    void aForkCountsOnlyItsOwnTurns(String agent, double own) {
        SavedSession first = on(MONDAY).save("go", reporting(agent, "USD", 2.0));

        SavedSession fork = goOn(TUESDAY, first, CopyMode.FORK, reporting(agent, "USD", 3.0));

        assertThat(fork.usage().costs()).isEqualTo(Map.of("USD", own));
        assertThat(report(Instant.MIN, UsageReport.Grouping.AGENT)
                        .total()
                        .usage()
                        .tokens()
                        .total())
                .isEqualTo(20);
    }

    @Test
    void reportsThatAreReplayedWithTheHistoryAddNothing() {
        SavedSession first = on(MONDAY).save("go", reporting("a", "USD", 1.0, 2.0));

        SavedSession resumed = goOn(TUESDAY, first, CopyMode.NO, peer -> {
            peer.initialize(SessionFixture.LOADS);
            Json load = peer.expect("session/load");
            Peer session = peer.session("s1");
            report(session, 1.0, "USD");
            report(session, 2.0, "USD");
            peer.answer(load, Json.object());
            session.awaitPrompt();
            report(session, 3.0, "USD");
            session.end();
        });

        assertThat(resumed.usage().costs()).isEqualTo(Map.of("USD", 3.0));
    }

    @Test
    void currenciesStayApartAndNoReportIsNotZero() {
        on(MONDAY).save("go", reporting("a", "USD", 1.0));
        on(MONDAY).save("go", reporting("a", "EUR", 2.0));
        on(TUESDAY).save("go", "Free.");

        UsageReport.UsageRows usage = report(Instant.MIN, UsageReport.Grouping.DAY);

        assertThat(usage.rows())
                .map(row -> row.usage().costs())
                .containsExactly(Map.of("USD", 1.0, "EUR", 2.0), Map.of());
        assertThat(usage.rows().getLast().usage().tokens()).isNull();
        assertThat(List.of(usage.total().sessions(), usage.total().withoutCost()))
                .containsExactly(3, 1);
    }

    @Test
    void aSessionThatSpansDaysIsSplitBetweenThem() {
        goOn(TUESDAY, on(MONDAY).save("go", reporting("a", "USD", 2.0)), CopyMode.NO, reporting("a", "USD", 2.25));

        UsageReport.UsageRows days = report(Instant.MIN, UsageReport.Grouping.DAY);

        assertThat(days.rows())
                .map(row -> row.key() + " " + row.usage().costs())
                .containsExactly("2020-03-02 {USD=2.0}", "2020-03-03 {USD=0.25}");
        assertThat(days.total().sessions()).isEqualTo(1);
        assertThat(report(TUESDAY, UsageReport.Grouping.PROJECT).total().usage().costs())
                .isEqualTo(Map.of("USD", 0.25));
    }
}
