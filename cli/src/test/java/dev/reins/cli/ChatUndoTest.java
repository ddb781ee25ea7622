package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ChatUndoTest extends PtyChatFixture {
    @Test
    void eachFileOfATurnCanBeRevertedAndKept() throws Exception {
        Path work = ShellAgent.repository(folder);
        start(ShellAgent.after("--cwd", work));
        tty.awaitText(IDLE);
        enter("echo apple > a.txt; echo berry > b.txt");
        tty.awaitText("Changed 2 files (+2): a.txt, b.txt").awaitText("/diff to review");

        enter("/diff");
        tty.awaitText("+ apple").type("\033[B").awaitText("+ berry").type("R").awaitText("↶+ berry");
        assertThat(work.resolve("b.txt")).doesNotExist();
        assertThat(work.resolve("a.txt")).exists();
        tty.type("k").awaitNoText("↶").type(Tty.ESC).awaitText(IDLE);
        assertThat(work.resolve("b.txt")).hasContent("berry");

        Files.writeString(work.resolve("a.txt"), "mine");
        enter("/undo");
        dialog("Revert 2 files of turn 1?");
        tty.awaitText("? b.txt");
        choose("Revert");
        dialog("a.txt has changed since turn 1");
        choose("Overwrite");
        tty.awaitText("Reverted 2 files of turn 1");
        assertThat(work.resolve("a.txt")).doesNotExist();
        enter("/activity");
        tty.awaitText("Flagged: 2 files");
    }

    @Test
    void selectedLinesAreRevertedAndTheEditorOpensWhereALineIsNow() throws Exception {
        Path work = ShellAgent.repository(folder);
        reins.env.put("VISUAL", "echo > '" + folder.resolve("opened") + "'");
        start(ShellAgent.after("--cwd", work));
        tty.awaitText(IDLE);
        enter("printf 'a\\nb\\nc\\nlast\\n' > new.txt");
        tty.awaitText("/diff to review");

        enter("/diff");
        tty.awaitText("+ last").type("\033[Bv\033[Br").awaitText("partly reverted");
        assertThat(work.resolve("new.txt")).hasContent("a\nlast");
        tty.type("\033[Be");
        reins.awaitText("opened", "+2 " + work.toRealPath().resolve("new.txt"));
    }

    @Test
    void escapeTwiceOffersTheWayBackAndThePromptReturnsToTheDraft() throws Exception {
        Path work = ShellAgent.repository(folder);
        start(ShellAgent.after("--cwd", work));
        tty.awaitText(IDLE);
        enter("echo apple > a.txt #last");
        tty.awaitText("/diff to review")
                .type(Tty.ESC + Tty.ESC)
                .awaitText("Turn 1")
                .type(Tty.ENTER);
        dialog("Rewind to just before turn 1?");
        choose("The conversation and the files");

        tty.awaitText("Rewound to just before turn 1")
                .until("the prompt is back", () -> draft().equals("echo apple > a.txt #last"));
        assertThat(work.resolve("a.txt")).doesNotExist();
    }
}
