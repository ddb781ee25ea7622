package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.sessions.PlannedSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsWatchTest {
    private static final String RULES = "'permissions': {'allow': [{'command': 'make'}], 'deny': [{'command': 'rm'}]}";

    @TempDir
    Path home;

    private void write(String settings) throws IOException {
        Files.writeString(home.resolve("config.json"), settings.replace('\'', '"'));
    }

    @Test
    void aLiveSessionGetsNewRulesAndLosesOldOnesInEveryMode() throws IOException {
        try (PlannedSession planned = new PlannedSession(home, RULES, false)) {
            planned.open(null, "ask", PlannedSession::runsPrompts, (_, _) -> {});
            SettingsWatch settings = planned.live.settings();

            write("{'default_agent': 'x', 'permissions': {'mode': 'all', 'allow': [{'command': 'ls'}]}}");
            settings.reload();

            assertThat(List.of(planned.grants("ls"), planned.grants("make"))).containsExactly(true, false);
            assertThat(planned.fixture.workbench.settings().defaultAgent()).isEqualTo("x");
            planned.session.approvals().setMode("all");
            assertThat(planned.grants("rm x")).isTrue();
        }
    }

    @Test
    void aProjectsRuleStaysOutOfAnotherProjectOnTheSameAgent(@TempDir Path other) throws IOException {
        try (PlannedSession planned = new PlannedSession(home, RULES, false)) {
            planned.open(null, "ask", PlannedSession::runsPrompts, (_, _) -> {});
            SettingsWatch settings = planned.live.settings();
            write("{'permissions': {'allow': [{'command': 'ls', 'project': '" + home + "'}]}}");
            settings.reload();
            assertThat(planned.grants("ls")).isTrue();

            planned.session.process().sideAgents.renewRules(planned.open.session(), other);
            planned.session.approvals().setMode("reads");
            assertThat(List.of(planned.grants("ls"), planned.grants("make"))).containsOnly(false);
        }
    }

    @Test
    void aFileThatIsBrokenOrEmptyForAMomentLiftsNoRule() throws IOException {
        try (PlannedSession planned = new PlannedSession(home, RULES, false)) {
            planned.open(null, "all", PlannedSession::runsPrompts, (_, _) -> {});
            SettingsWatch settings = planned.live.settings();

            write("");
            settings.poll();
            assertThat(planned.grants("rm x")).isFalse();

            write("{'permissions': ");
            settings.poll();
            settings.poll();
            assertThat(planned.grants("rm x")).isFalse();
            assertThat(planned.fixture.warnings).anyMatch(warning -> warning.contains("earlier settings hold"));

            write("{}");
            settings.poll();
            settings.poll();
            assertThat(planned.grants("rm x")).isTrue();
        }
    }

    @Test
    void aTemplateThatIsRemovedStillRestrictsItsSessions() throws IOException {
        try (PlannedSession planned = new PlannedSession(home, "'templates': {'t': {" + RULES + "}}", false)) {
            planned.open("t", "ask", PlannedSession::runsPrompts, (_, _) -> {});
            SettingsWatch settings = planned.live.settings();

            write("{'permissions': {'allow': [{'command': 'make'}]}}");
            settings.reload();

            assertThat(planned.grants("make")).isFalse();
            planned.session.approvals().setMode("all");
            assertThat(planned.grants("rm x")).isFalse();
        }
    }
}
