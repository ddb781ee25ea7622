package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void start() {
        reins = new Reins(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void textPutsTheAnswerOnStdoutAndProgressOnStderr(String protocol) throws Exception {
        var result = reins.run("--approve", "all", "--protocol", protocol, "run", "go", TestAgent.BUSY);

        assertThat(result.exit()).isZero();
        assertThat(result.out()).isEqualTo("First.\n\nThen allow_once.\n");
        assertThat(result.err())
                .contains("✓ Edit a.txt\n", "warning: Low on credit\n")
                .doesNotContain("\033");
    }

    @Test
    void quietPrintsTheSameAnswerAndOnlyWarnings() throws Exception {
        var result = reins.run("run", "--approve", "all", "--format", "quiet", "go", TestAgent.BUSY);

        assertThat(result).isEqualTo(new Reins.Result(0, "First.\n\nThen allow_once.\n", "warning: Low on credit\n"));
    }

    @Test
    void jsonNamesTheSavedSessionAndWhatWasDeclined() throws Exception {
        var result = reins.run("run", "--format=json", "go", TestAgent.BUSY);

        Json json = result.json();
        assertThat(reins.journals())
                .singleElement()
                .extracting(file -> file.getParent().getFileName().toString())
                .isEqualTo(json.get("session").string());
        assertThat(json.get("agent").string()).isEqualTo("reins-scripted");
        assertThat(json.get("stop_reason").string()).isEqualTo("end_turn");
        assertThat(json.get("text").string()).isEqualTo("First.\n\nThen reject_once.");
        assertThat(json.at("usage", "total").integer()).isEqualTo(7);
        assertThat(json.get("declined").items())
                .extracting(item -> item.get("title").string())
                .containsExactly("Edit a.txt");
        assertThat(result.err()).contains("Edit a.txt", "nobody to ask", "--approve auto");
    }

    @Test
    void eventsAreOneObjectALineAndEndWithTheResult() throws Exception {
        var result = reins.run("run", "--format", "events", "go", TestAgent.BUSY);

        List<String> types = result.out()
                .lines()
                .map(line -> Json.parse(line).get("type").string())
                .toList();
        assertThat(types)
                .containsSubsequence(
                        "state_changed", "thought_chunk", "message_chunk", "question_resolved", "turn_ended")
                .endsWith("result");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "quiet", "json"})
    void textThatComesAfterTheTurnIsPartOfTheAnswer(String format) throws Exception {
        assertThat(reins.run("run", "--format", format, "go", TestAgent.LATE).out())
                .contains("The total is 17.");
    }

    @Test
    void aReaderThatStallsUntilTheAgentIsGoneStillGetsEverything() throws Exception {
        Process process = reins.builder("run", "--trace", "trace", "go", TestAgent.FLOOD)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        reins.awaitText("trace", "detached");

        assertThat(process.inputReader().lines())
                .isEqualTo(IntStream.range(0, TestAgent.FLOOD_CHUNKS)
                        .mapToObj(n -> n + " word")
                        .toList());
        assertThat(reins.finish(process).exit()).isZero();
    }

    @Test
    void aClosedStdoutCancelsTheTurnAndFails() throws Exception {
        Process process = reins.builder("run", "go", TestAgent.CANCELLABLE)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        process.getInputStream().close();

        var result = reins.finish(process);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("Cannot write to stdout");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "quiet", "json", "events"})
    void noControlCodeOfTheAgentsReachesATerminal(String format) throws Exception {
        reins.terminals = "12";
        reins.env.put("NO_COLOR", "1");
        var result = reins.run("run", "--format", format, "go", TestAgent.ESCAPES);

        assertThat(result.out()).contains("title");
        assertThat(result.out() + result.err()).doesNotContain("\033]", "\033[2J", "\007", "\u009b");
        assertThat(result.err()).doesNotContain("\u202e", "\033[31m");
    }

    @Test
    void aPipeGetsTheExactAnswer() throws Exception {
        assertThat(reins.run("run", "go", TestAgent.ESCAPES).out()).isEqualTo(TestAgent.NASTY + "\n");
    }

    @Test
    void secretsReachNoLogJournalOrTrace() throws Exception {
        reins.env.putAll(Map.of("MY_API_KEY", "sk-0123456789", "REINS_TOKEN", "hub-0123456789"));
        var result = reins.run(
                "run",
                "--log-level",
                "debug",
                "--format",
                "json",
                "--trace",
                "trace",
                "go",
                TestAgent.LEAKS,
                "--token",
                "arg-0123456789");

        assertThat(List.of(
                        result.err(),
                        reins.read("trace"),
                        Files.readString(reins.journals().getFirst())))
                .allSatisfy(
                        text -> assertThat(text).contains("key *** token null").doesNotContain("0123456789"));
        assertThat(result.out()).contains("Bad key ***");
    }

    @Test
    void noSaveLeavesNothingInTheDataFolder() throws Exception {
        var result = reins.run("run", "--demo", "--no-save", "--format", "json", "hello");

        assertThat(result.json().get("text").string()).contains("demo agent");
        assertThat(result.json().get("session").isNull()).isTrue();
        assertThat(folder.resolve("home/data")).doesNotExist();
    }
}
