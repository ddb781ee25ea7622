package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class WorktreeCommandsTest extends ChatFixture {
    private void startInWorktree() throws Exception {
        initRepository();
        start(ChatMode.SCRIPT);
        type("/worktree new --name fix");
        type("write a.txt theirs", "Wrote a.txt.");
    }

    @Test
    void aConflictShowsItsLinesAndIsHandedToTheAgentOrSettled() throws Exception {
        startInWorktree();
        type("/worktree diff", "Unmerged work on fix", "a.txt", "theirs");
        Files.writeString(workspace.resolve("a.txt"), "mine");

        type("/worktree merge", "Nothing was brought back", "mine", "=======", "theirs", "Ask the agent");
        type("1", "got Your work here conflicts");
        type("/worktree merge", "Take the worktree's");
        type("3", "settled with the worktree's side");

        assertThat(workspace.resolve("a.txt")).hasContent("theirs");
    }

    @Test
    void aForkInTheWorktreeCountsForTheDropAndForADeletion() throws Exception {
        startInWorktree();
        type("/fork --context", "context fork of");

        type("/worktree drop", "is open in that worktree");
        type("/forget", "1 other session", "unmerged work");
    }

    @Test
    void aRepositorysSetUpIsShownBeforeItRuns() throws Exception {
        Files.writeString(
                Files.createDirectory(workspace.resolve(".reins")).resolve("setup"),
                "echo done >\"$REINS_ORIGIN/ran\"\n");
        initRepository();
        start(ChatMode.SCRIPT);

        type("/worktree new", "Run this repository's set-up?", "echo done");
        type("2");
        type("one", "got one.");
        assertThat(workspace.resolve("ran")).doesNotExist();
        type("/worktree new", "Accept and run");
        type("1", "Setting up the worktree: .reins/setup");
        type("two", "got two.");

        assertThat(workspace.resolve("ran")).hasContent("done");
    }
}
