package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.terminal.TerminalChat.ChatMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class UserShellTest extends ChatFixture {
    @Test
    void theOutputGoesWithTheNextPromptOnly() throws Exception {
        Files.writeString(workspace.resolve("a.txt"), "from the file");
        String output = script("!cat a.txt; cat; echo oops >&2; exit 3", "/compact", "why", "again");
        assertThat(output).contains("exit code 3", "│ from the fileoops", "goes with the next prompt");
        assertThat(agent.prompts()).hasSize(3);
        assertThat(agent.prompts().get(1)).contains("why", "exit code 3", "from the fileoops");
        assertThat(agent.prompts().get(0) + agent.prompts().get(2)).doesNotContain("oops");
    }

    @Test
    void eachRunOfACommandIsAttachedUntilItIsDetached() throws Exception {
        String count = "!echo x >> log; echo runs=$(grep -c x log)";
        script(count, "/detach", count, count, "why");
        assertThat(agent.prompts())
                .singleElement()
                .asString()
                .contains("runs=2", "runs=3")
                .doesNotContain("runs=1");
    }

    @Test
    void aFileThatTheOutputMentionsIsNotAttached() throws Exception {
        Files.writeString(workspace.resolve("a.txt"), "private");
        script("!echo see @a.txt", "why");
        assertThat(agent.prompts())
                .singleElement()
                .asString()
                .contains("see @a.txt")
                .doesNotContain("file:");
    }

    @Test
    void aBackslashSendsTheMarkAndAMarkAloneIsExplained() throws Exception {
        assertThat(script("!", "\\!important")).contains("Type a command after the !", "got !important.");
    }

    @Test
    void longOutputIsCutAndHasNoControlCodesOrSecrets() throws Exception {
        masker.remember("hunter2-swordfish");
        Files.writeString(
                workspace.resolve("log"),
                "\033]0;title\007key hunter2\033[31m-swordfish\033[0m\n" + "w".repeat(100_000));
        String output = script("!seq 5000; cat log", "why");
        assertThat(output).contains("… 4602 earlier lines", "key ***").doesNotContain("\033", "swordfish");
        assertThat(agent.prompts().getFirst())
                .contains("key ***")
                .doesNotContain("swordfish")
                .hasSizeLessThan(10_000);
    }

    @Test
    void stoppingItOrLeavingTheChatEndsAllThatItStarted() throws Exception {
        start(ChatMode.PLAIN);
        ProcessHandle first = startSleeper("one");
        type("!true", "still running");
        type("/stop", "· stopped");
        await().atMost(Duration.ofSeconds(30)).until(() -> !first.isAlive());
        ProcessHandle second = startSleeper("two");
        type("/exit");
        end();
        await().atMost(Duration.ofSeconds(30)).until(() -> !second.isAlive());
        assertThat(agent.prompts()).isEmpty();
    }

    private ProcessHandle startSleeper(String name) throws IOException {
        Path file = workspace.resolve(name);
        type("!sh -c 'sleep 600 & echo $! > pid; mv pid " + name + "; wait'", "Running the command");
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(file));
        return ProcessHandle.of(Long.parseLong(Files.readString(file).strip())).orElseThrow();
    }
}
