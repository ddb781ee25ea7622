package dev.reins.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commands that comment on changes, commit them and rewind, in the plain chat. */
class ReviewCommandsTest extends ChatFixture {
    private String git(String command) throws Exception {
        Process process = new ProcessBuilder("sh", "-ec", command)
                .directory(workspace.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @BeforeEach
    void repository() throws Exception {
        initRepository();
        git("git config user.name T; git config user.email t@example.com");
    }

    @Test
    void commentsOutlastTheChatSayWhenTheirLinesHaveGoneAndGoAsOnePrompt() throws Exception {
        masker.remember("hunter2-secret");
        script(
                "write a.txt see @b.txt",
                "write b.txt hunter2-secret",
                "/comment a.txt:1 First",
                "/comment b.txt:1 Second");
        Files.writeString(workspace.resolve("a.txt"), "other");
        String id = savedSessions().getFirst().id();
        assertThat(home.resolve("data/sessions/" + id + "/review.json"))
                .content()
                .doesNotContain("hunter2");

        assertThat(script("/load " + id, "/comments", "", "/comments send", "/comments"))
                .containsSubsequence("a.txt:1 - (its lines have gone) First", "b.txt:1 - Second", "No comment waits.");
        assertThat(Json.parse(agent.prompts().getLast()).items())
                .singleElement()
                .extracting(block -> block.get("text").string())
                .isEqualTo("""
                I have reviewed your work. Please address what follows.

                1. a.txt:1 (the file no longer has these lines)
                ```diff
                 see @b.txt
                ```
                First

                2. b.txt:1
                ```diff
                 ***
                ```
                Second""");
    }

    @Test
    void aHunkIsRevertedByItsLineAndTheAgentIsTold() throws Exception {
        assertThat(script("write a.txt new", "/undo a.txt:1", "go")).contains("Reverted 2 changed lines of a.txt");

        assertThat(workspace.resolve("a.txt")).hasContent("old");
        assertThat(agent.prompts().getLast()).contains("reverted some of the lines", "a.txt");
    }

    @Test
    void aHooksRefusalGoesToTheAgentAndTheMessageComesBack() throws Exception {
        git(
                "mkdir -p .git/hooks; printf '#!/bin/sh\\ngrep -q fine a.txt || { echo Not fine; exit 1; }' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit");

        assertThat(script("write a.txt new", "/commit My own words", "1", "write a.txt fine", "/commit", "y"))
                .containsSubsequence(
                        "Nothing was committed", "Not fine", "Commit 1 file", "My own words", "Committed 1 file");
        assertThat(agent.prompts().get(1)).contains("refused", "Not fine");
        assertThat(git("git log -1 --format=%s; git status --porcelain")).isEqualTo("My own words\n");
    }

    @Test
    void aFileWithBothsLinesIsCommittedOnlyIfTheUserSaysSo() throws Exception {
        Files.writeString(workspace.resolve("a.txt"), "mine");

        assertThat(script("write a.txt new", "/commit Both", "", "/commit Both", "1"))
                .containsSubsequence("cannot be told apart", "cannot be told apart", "Committed 1 file");
        assertThat(git("git rev-list --count HEAD")).isEqualTo("2\n");
    }

    @Test
    void afterARewindOfTheConversationAloneTheCopyStillKnowsWhoseTheFilesAre() throws Exception {
        assertThat(script(
                        "write a.txt one",
                        "write b.txt two",
                        "/rewind 2",
                        "2",
                        "/commit All",
                        "/sessions",
                        "",
                        "hello"))
                .containsSubsequence(
                        "reverts 1 file",
                        "Rewound to just before turn 2",
                        "only a briefing",
                        "Committed 2 files",
                        "rewound to turn 2");
        assertThat(agent.received("session/fork")).isEmpty();
        assertThat(agent.prompts().getLast()).contains("\"hello\"");
    }
}
