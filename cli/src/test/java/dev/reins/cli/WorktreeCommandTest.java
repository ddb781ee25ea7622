package dev.reins.cli;

import static dev.reins.cli.ShellAgent.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorktreeCommandTest {
    @TempDir
    Path folder;

    private Reins reins;
    private Path work;

    @BeforeEach
    void prepare() throws Exception {
        reins = new Reins(folder);
        work = ShellAgent.repository(folder);
    }

    @Test
    void workStaysApartUntilItIsBroughtBackAndIsNeverDroppedWithoutAYes() throws Exception {
        Reins.Result run =
                reins.run(ShellAgent.after("run", "--worktree", "--format", "json", "--cwd", work, "echo 1 > a.txt"));
        String id = run.json().at("worktree", "id").string();
        Path tree = Path.of(run.json().at("worktree", "path").string());
        assertThat(run.err()).contains("lacks your uncommitted work", "reins worktree merge " + id);
        assertThat(tree.resolve("a.txt")).exists();
        assertThat(work.resolve("a.txt")).doesNotExist();
        assertThat(reins.run("worktree").out()).contains(id, "1 file");
        Reins.Result diff = reins.run("diff", "--cwd", work);
        assertThat(diff.out()).contains("a.txt");
        assertThat(diff.err()).contains("in the worktree " + id);

        Reins.Result kept = reins.run("worktree", "drop", id);
        assertThat(kept.exit()).isOne();
        assertThat(kept.err()).contains("a.txt", "--yes");

        assertThat(reins.run("worktree", "merge", run.json().get("session").string())
                        .exit())
                .isZero();
        assertThat(work.resolve("a.txt")).hasContent("1");
        assertThat(reins.run("worktree", "drop", id).exit()).isZero();
        assertThat(tree).doesNotExist();
        assertThat(shell(work, "git for-each-ref; git worktree list")).doesNotContain(id);
        assertThat(reins.run("run", "--continue", "hi").err()).contains("no saved session to continue");
    }

    @Test
    void aRunThatNeverStartsLeavesNoWorktree() throws Exception {
        assertThat(reins.run("run", "--worktree", "--cwd", work, "hello", "--", "no-such-agent")
                        .exit())
                .isOne();
        assertThat(shell(work, "git branch; git worktree list")).doesNotContain("reins/");
        assertThat(reins.run("worktree", "--json").out()).isEqualTo("[]\n");
    }
}
