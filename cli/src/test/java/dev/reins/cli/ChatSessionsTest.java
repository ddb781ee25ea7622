package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChatSessionsTest extends PtyChatFixture {
    private void newSession() {
        long before = tty.lines().stream().filter(line -> line.startsWith("◆")).count();
        tty.type(Tty.ctrl('n'))
                .until(
                        "a session opens",
                        () -> tty.lines().stream()
                                        .filter(line -> line.startsWith("◆"))
                                        .count()
                                > before)
                .awaitNoText("Starting");
    }

    @Test
    void aSessionGoesOnInTheBackgroundAndItsQuestionWaitsThere() throws IOException {
        demo();
        enter("slow");
        tty.awaitText("Enter steers");
        newSession();
        tty.awaitText("● working demo: slow");
        enter("permission");
        dialog("Allow once");
        tty.type("\033n")
                .awaitText("? waiting demo: permission")
                .awaitText("Enter steers")
                .awaitNoText("Allow once");

        tty.type("\033n");
        dialog("Allow once");
    }

    @Test
    void aClosedSessionIsFoundAgainByItsTitleAndByItsWords() throws IOException {
        demo();
        turn("/echo zeppelin", "zeppelin");
        enter("/rename Airships");
        tty.awaitText("Renamed");
        enter("/close");
        tty.awaitText("no session").type(Tty.ctrl('s'));
        dialog("Airships");
        tty.type(Tty.ESC).awaitText(IDLE);
        enter("/search zeppel");
        dialog("Airships");
        tty.type(Tty.ENTER).until("its history is shown", () -> count("zeppelin") == 2);
        turn("/echo again", "again");

        assertThat(reins.journals()).hasSize(1);
    }

    @Test
    void aForkIsDeletedOnlyAfterAYesAndTheOriginalStays() throws IOException {
        demo();
        turn("/echo first", "first");
        enter("/fork");
        tty.awaitText("A fork of session").awaitNoText("Starting");
        assertThat(count("first")).isOne();
        assertThat(String.join("\n", tty.lines()).strip()).doesNotContain("\n\n\n");
        enter("/delete");
        dialog("Delete this session?");
        tty.type(Tty.ENTER).awaitText(IDLE);
        assertThat(reins.journals()).hasSize(2);

        enter("slow");
        tty.awaitText("Enter steers");
        enter("/delete");
        dialog("Delete this session?");
        tty.awaitText("Its turn is still running");
        choose("Delete");
        tty.awaitText("Deleted the session");
        assertThat(reins.journals())
                .singleElement()
                .satisfies(journal -> assertThat(journal).content().doesNotContain("session/fork"));
    }

    @Test
    void switchShowsTheBriefingAndThenCarriesTheConversationOver() throws IOException {
        List<String> echo = new ArrayList<>(Reins.java(TestAgent.class));
        echo.add("ECHO");
        Json agent = Json.object("command", echo.removeFirst(), "args", echo);
        Files.writeString(
                Files.createDirectory(folder.resolve("home")).resolve("config.json"),
                Json.object("agents", Json.object("parrot", agent)).toString());
        demo("--trace", "trace");
        turn("/echo zeppelin", "zeppelin");
        enter("/switch parrot");
        dialog("Agent: zeppelin");
        choose("Switch to parrot");
        tty.awaitText("Handed over");
        enter("carry on");

        reins.awaitText("trace", "carry on");
        assertThat(reins.read("trace")).containsSubsequence("Agent: zeppelin", "carry on");
    }

    @Test
    void switchPromisesNoBriefingToAShell() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("home")).resolve("config.json"), """
                {"agents": {"shell": {"command": "sh", "terminal": {"prompt": "ready%"}}}}
                """);
        demo();
        turn("/echo zeppelin", "zeppelin");
        enter("/switch shell");
        dialog("shell will know nothing of the turns so far");
    }

    @Test
    void reconnectResumesAndExportAndCopyTakeTheAnswerOut() throws IOException {
        demo();
        turn("/echo zeppelin", "zeppelin");
        enter("/reconnect");
        tty.awaitText("Reconnected");
        enter("/export talk.md");
        tty.awaitText("Exported");
        enter("/export talk.md");
        tty.awaitText("Nothing was exported");
        enter("/copy");
        tty.awaitText("copy 1 line");

        assertThat(reins.read("talk.md")).containsOnlyOnce("\nzeppelin");
        assertThat(tty.commands()).contains("52;c;" + Base64.getEncoder().encodeToString("zeppelin".getBytes(UTF_8)));
    }
}
