package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.sessions.Crew;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsWatchTest {
    private static final String RULES = "'permissions': {'allow': [{'command': 'make'}], 'deny': [{'command': 'rm'}]}";

    @TempDir
    Path home;

    private void write(String settings) throws IOException {
        Files.writeString(home.resolve("config.json"), settings.replace('\'', '"'));
    }

    private static Hosted live(Crew crew, Roster roster, @Nullable String template, String mode) {
        crew.open(template, mode, Crew::runsPrompts, (_, _) -> {});
        return roster.adopt(crew.open, crew.plan, crew.link);
    }

    @Test
    void aLiveSessionGetsNewRulesAndLosesOldOnesInEveryMode() throws IOException {
        try (Crew crew = new Crew(home, RULES, false);
                Roster roster = new Roster(crew.desk.workbench)) {
            Hosted hosted = live(crew, roster, null, "ask");

            write("{'default_agent': 'x', 'permissions': {'mode': 'all', 'allow': [{'command': 'ls'}]}}");
            roster.settings().takeUp();

            assertThat(List.of(crew.grants("ls"), crew.grants("make"))).containsExactly(true, false);
            assertThat(crew.desk.workbench.settings().defaultAgent()).isEqualTo("x");
            hosted.approve("all");
            assertThat(crew.grants("rm x")).isTrue();
        }
    }

    @Test
    void aProjectsRuleStaysOutOfAnotherProjectOnTheSameAgent(@TempDir Path other) throws IOException {
        try (Crew crew = new Crew(home, RULES, false);
                Roster roster = new Roster(crew.desk.workbench)) {
            Hosted hosted = live(crew, roster, null, "ask");
            write("{'permissions': {'allow': [{'command': 'ls', 'project': '" + home + "'}]}}");
            roster.settings().takeUp();
            assertThat(crew.grants("ls")).isTrue();

            crew.link.renewRules(crew.open.session(), other);
            hosted.approve("reads");
            assertThat(List.of(crew.grants("ls"), crew.grants("make"))).containsOnly(false);
        }
    }

    @Test
    void aFileThatIsBrokenOrEmptyForAMomentLiftsNoRule() throws IOException {
        try (Crew crew = new Crew(home, RULES, false);
                Roster roster = new Roster(crew.desk.workbench)) {
            live(crew, roster, null, "all");

            write("");
            roster.settings().look();
            assertThat(crew.grants("rm x")).isFalse();

            write("{'permissions': ");
            roster.settings().look();
            roster.settings().look();
            assertThat(crew.grants("rm x")).isFalse();
            assertThat(crew.desk.warnings).anyMatch(warning -> warning.contains("earlier settings hold"));

            write("{}");
            roster.settings().look();
            roster.settings().look();
            assertThat(crew.grants("rm x")).isTrue();
        }
    }

    @Test
    void aTemplateThatIsRemovedStillRestrictsItsSessions() throws IOException {
        try (Crew crew = new Crew(home, "'templates': {'t': {" + RULES + "}}", false);
                Roster roster = new Roster(crew.desk.workbench)) {
            Hosted hosted = live(crew, roster, "t", "ask");

            write("{'permissions': {'allow': [{'command': 'make'}]}}");
            roster.settings().takeUp();

            assertThat(crew.grants("make")).isFalse();
            hosted.approve("all");
            assertThat(crew.grants("rm x")).isFalse();
        }
    }
}
