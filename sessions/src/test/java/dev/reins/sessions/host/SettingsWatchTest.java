package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.sessions.Crew;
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
        try (Crew crew = new Crew(home, RULES, false)) {
            crew.open(null, "ask", Crew::runsPrompts, (_, _) -> {});
            SettingsWatch settings = crew.live.settings();

            write("{'default_agent': 'x', 'permissions': {'mode': 'all', 'allow': [{'command': 'ls'}]}}");
            settings.reload();

            assertThat(List.of(crew.grants("ls"), crew.grants("make"))).containsExactly(true, false);
            assertThat(crew.desk.workbench.settings().defaultAgent()).isEqualTo("x");
            crew.session.setApproval("all");
            assertThat(crew.grants("rm x")).isTrue();
        }
    }

    @Test
    void aProjectsRuleStaysOutOfAnotherProjectOnTheSameAgent(@TempDir Path other) throws IOException {
        try (Crew crew = new Crew(home, RULES, false)) {
            crew.open(null, "ask", Crew::runsPrompts, (_, _) -> {});
            SettingsWatch settings = crew.live.settings();
            write("{'permissions': {'allow': [{'command': 'ls', 'project': '" + home + "'}]}}");
            settings.reload();
            assertThat(crew.grants("ls")).isTrue();

            crew.session.process().sideAgents.renewRules(crew.open.session(), other);
            crew.session.setApproval("reads");
            assertThat(List.of(crew.grants("ls"), crew.grants("make"))).containsOnly(false);
        }
    }

    @Test
    void aFileThatIsBrokenOrEmptyForAMomentLiftsNoRule() throws IOException {
        try (Crew crew = new Crew(home, RULES, false)) {
            crew.open(null, "all", Crew::runsPrompts, (_, _) -> {});
            SettingsWatch settings = crew.live.settings();

            write("");
            settings.poll();
            assertThat(crew.grants("rm x")).isFalse();

            write("{'permissions': ");
            settings.poll();
            settings.poll();
            assertThat(crew.grants("rm x")).isFalse();
            assertThat(crew.desk.warnings).anyMatch(warning -> warning.contains("earlier settings hold"));

            write("{}");
            settings.poll();
            settings.poll();
            assertThat(crew.grants("rm x")).isTrue();
        }
    }

    @Test
    void aTemplateThatIsRemovedStillRestrictsItsSessions() throws IOException {
        try (Crew crew = new Crew(home, "'templates': {'t': {" + RULES + "}}", false)) {
            crew.open("t", "ask", Crew::runsPrompts, (_, _) -> {});
            SettingsWatch settings = crew.live.settings();

            write("{'permissions': {'allow': [{'command': 'make'}]}}");
            settings.reload();

            assertThat(crew.grants("make")).isFalse();
            crew.session.setApproval("all");
            assertThat(crew.grants("rm x")).isFalse();
        }
    }
}
