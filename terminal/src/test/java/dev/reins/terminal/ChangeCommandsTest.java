package dev.reins.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.terminal.TerminalChat.ChatMode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The commands that review, undo and set apart what the turns did to a repository. */
class ChangeCommandsTest extends ChatFixture {
    @Test
    void diffShowsATurnOrTheWholeSession() throws Exception {
        initRepository();

        assertThat(script("/diff", "write a.txt new", "write b.txt more", "/diff 1", "", "/diff all", ""))
                .containsSubsequence("No file differs.", "-old", "+new", "Turn 1", "+new", "+more", "Whole session");
    }

    @Test
    void undoTakesATurnBackAndRedoRestoresIt() throws Exception {
        initRepository();
        start(ChatMode.SCRIPT);
        type("write a.txt new", "Wrote a.txt.");

        type("/undo");
        type("one", "got one.");
        assertThat(workspace.resolve("a.txt")).hasContent("old");

        type("/redo");
        end();
        assertThat(workspace.resolve("a.txt")).hasContent("new");
    }

    @Test
    void undoAsksBeforeItOverwritesALaterChange() throws Exception {
        initRepository();

        assertThat(script("write a.txt first", "write a.txt second", "/undo 1", ""))
                .contains("Overwrite later changes?");
        assertThat(workspace.resolve("a.txt")).hasContent("second");
    }

    @Test
    void undoAndRedoSayWhenThereIsNothingToDo() throws Exception {
        initRepository();

        assertThat(script("one", "/undo", "/redo")).containsSubsequence("to undo", "to redo");
    }

    @Test
    void activityListsPromptsAndChanges() throws Exception {
        initRepository();

        assertThat(script("/activity", "write a.txt new", "/activity"))
                .containsSubsequence("Nothing has happened in this session.", "Activity", "write a.txt new", "a.txt");
    }

    @Test
    void aWorktreeKeepsWorkApartUntilItIsMerged() throws Exception {
        initRepository();
        start(ChatMode.SCRIPT);
        type("/worktree merge", "This session is not in a worktree.");
        type("/worktree new");
        type("write a.txt new", "Wrote a.txt.");
        assertThat(workspace.resolve("a.txt")).hasContent("old");
        Path worktree =
                Path.of(agent.received("session/new").getLast().get("cwd").string());

        type("/worktree merge");
        type("/worktree drop", "All its work has been brought back.");
        type("1", "Dropped the worktree and its branch.");
        assertThat(workspace.resolve("a.txt")).hasContent("new");
        assertThat(worktree).doesNotExist();
        expect("the session goes on in");
        type("write b.txt here", "Wrote b.txt.");
        assertThat(workspace.resolve("b.txt")).hasContent("here");
        assertThat(savedSessions().stream().filter(session -> !session.empty())).hasSize(1);
    }
}
