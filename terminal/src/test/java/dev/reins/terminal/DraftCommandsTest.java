package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The commands for attachments, the queue and the running turn. */
class DraftCommandsTest extends ChatFixture {
    @Test
    void attachmentsGoWithTheNextPromptOnly() throws Exception {
        Files.writeString(workspace.resolve("notes.txt"), "plums");

        assertThat(script("/attach notes.txt", "/resource https://example.com/spec", "one", "two"))
                .contains("The next prompt has notes.txt.");
        assertThat(agent.prompts().getFirst()).contains("notes.txt", "https://example.com/spec");
        assertThat(agent.prompts().getLast()).doesNotContain("notes.txt", "example.com");
    }

    @Test
    void detachDropsThem() throws Exception {
        script("/resource https://example.com/spec", "/detach", "one");

        assertThat(agent.prompts()).singleElement().asString().doesNotContain("example.com");
    }

    @Test
    void stopHoldsTheQueueUntilItIsSent() throws Exception {
        queueBehindAStoppedTurn();
        type("/queue", "later", "paused", "an empty line to go back");
        assertThat(agent.prompts()).hasSize(1);

        type("");
        type("/queue send", "got later.");
    }

    @Test
    void aQueuedPromptCanBeEdited() throws Exception {
        queueBehindAStoppedTurn();
        type("/queue edit", "Draft: later");
        type("sooner");
        type("/queue send", "got sooner.");

        assertThat(agent.prompts()).hasSize(2);
    }

    @Test
    void theQueueCanBeCleared() throws Exception {
        queueBehindAStoppedTurn();
        type("/queue clear");
        type("/queue", "No prompt is waiting.");
        type("other", "got other.");

        assertThat(agent.prompts()).hasSize(2);
    }

    @Test
    void steerReachesTheRunningTurn() throws Exception {
        useDemoAgent();
        start(ChatMode.PLAIN);
        type("slow", "Counting for a minute.");
        type("/steer enough", "enough", "enough");

        assertThat(end()).doesNotContain("That was the minute.");
    }

    @Test
    void historyBringsAPromptBack() throws Exception {
        start(ChatMode.SCRIPT);
        type("apples", "got apples.");
        type("/history", "Earlier prompts", "apples");
        type("1");
        type("", "got apples.");

        assertThat(agent.prompts()).hasSize(2);
    }

    @Test
    void aBackslashContinuesTheLine() throws Exception {
        script("one\\", "two");

        assertThat(agent.prompts()).singleElement().asString().contains("one\\ntwo");
    }

    private void queueBehindAStoppedTurn() {
        start(ChatMode.PLAIN);
        type("wait", "Waiting.");
        type("/queue add later");
        type("/stop", "The turn was cancelled.");
    }
}
