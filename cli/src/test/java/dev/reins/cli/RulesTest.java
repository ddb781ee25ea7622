package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Permission rules, from the settings file to the session and back. */
class RulesTest extends PtyChatFixture {
    private void settings(String text) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("config.json"), text.replace('\'', '"'));
    }

    @Test
    void aRunSaysWhichOfATemplatesRulesRefused() throws Exception {
        settings("{'templates': {'t': {'permissions': {'deny': [{'command': 'echo'}]}}}}");
        reins.terminals = "";
        Reins.Result result = reins.run(
                "run", "--offline", "--demo", "--template", "t", "--approve", "all", "--format", "json", "permission");

        Json declined = Json.parse(result.out()).get("declined").items().getFirst();
        assertThat(declined.get("by").string()).isEqualTo("rule");
        assertThat(declined.at("action", "command").string()).isEqualTo("echo pretend tests");
        assertThat(result.err())
                .contains("Refused by the rule: deny command \"echo\"")
                .doesNotContain("Pass --approve");
    }

    @Test
    void aRuleSavedInTheDialogHoldsAtOnceAndInTheNextSession() throws IOException {
        settings("{'permissions': {'deny': [{'path': '.env'}]}}");
        demo();
        enter("permission");
        dialog("echo pretend tests");
        choose("Allow and save a rule");
        dialog("Exactly this command line.");
        choose("Save: allow command \"echo pretend *\"");
        tty.awaitText("Saved for this project").awaitText("Permission granted").awaitText(IDLE);
        assertThat(reins.read("home/config.json"))
                .containsPattern("\"command\": \"echo pretend \\*\",\\s+\"project\": \"/");

        enter("permission");
        awaitGrants(2);
        enter("/new");
        tty.until(
                "the new session is open",
                () -> tty.lines().stream().filter(line -> line.startsWith("◆")).count() == 2);
        enter("permission");
        awaitGrants(3);
        enter("/permissions");
        tty.awaitText("Approval: ask")
                .awaitText("  deny path \".env\"")
                .awaitText("  allow command \"echo pretend *\" · this project only");

        enter("/permissions deny echo");
        tty.awaitText("That is no rule");
        enter("/permissions deny Bash(echo:*) --everywhere");
        tty.awaitText("Saved for every project: deny command \"echo:*\"");
        assertThat(reins.read("home/config.json")).contains("{ \"command\": \"echo:*\" }");
        enter("permission");
        tty.awaitText("Refused by a rule");
    }

    private void awaitGrants(int count) {
        tty.until(
                "the request is granted",
                () -> draft().startsWith(IDLE)
                        && tty.lines().stream()
                                        .filter(line -> line.contains("Permission granted"))
                                        .count()
                                == count);
    }

    @Test
    void theModeIsChangedInAQuestionAndSettlesIt() throws IOException {
        demo();
        enter("/permissions alll");
        tty.awaitText("There is no approval mode");
        enter("permission");
        dialog("echo pretend tests");
        tty.type("/permissions all").awaitText("› /permissions all").type(Tty.ENTER);

        awaitGrants(1);
        tty.awaitText("approve all");
    }
}
