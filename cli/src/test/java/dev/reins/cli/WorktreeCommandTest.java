package dev.reins.cli;

import static dev.reins.cli.ShellAgent.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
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
    void undoInTheCheckoutWalksBackThroughMergesAndTurnsAndTouchesNoWorktree() throws Exception {
        reins.run(ShellAgent.after("run", "--cwd", work, "echo 1 > own.txt"));
        Json tree = reins.run(ShellAgent.after(
                        "run", "--worktree", "--format", "json", "--cwd", work, "echo theirs > unstaged.txt"))
                .json()
                .get("worktree");
        reins.run("worktree", "merge", tree.get("id").string(), "--theirs");
        assertThat(work.resolve("unstaged.txt")).hasContent("theirs");

        assertThat(reins.run("undo", "--cwd", work, "--json").json().get("merge"))
                .isEqualTo(tree.get("id"));
        assertThat(work.resolve("unstaged.txt")).hasContent("unstaged\nmore");
        assertThat(work.resolve("own.txt")).exists();
        assertThat(Path.of(tree.get("path").string(), "unstaged.txt")).hasContent("theirs");
        assertThat(reins.run("worktree", "drop", tree.get("id").string()).exit())
                .isOne();

        reins.run("undo", "--cwd", work);
        assertThat(work.resolve("own.txt")).doesNotExist();
        assertThat(Path.of(tree.get("path").string(), "unstaged.txt")).hasContent("theirs");
        reins.run("redo", "--cwd", work);
        reins.run("redo", "--cwd", work);
        assertThat(work.resolve("own.txt")).exists();
        assertThat(work.resolve("unstaged.txt")).hasContent("theirs");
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

        Reins.Result after = reins.run(ShellAgent.after("run", "--continue", "--cwd", work, "echo 2 > a.txt"));
        assertThat(work.resolve("a.txt")).hasContent("2");
        assertThat(after.out()).contains("The worktree was removed");
    }

    private Json inWorktree(String command) throws Exception {
        return reins.run(ShellAgent.after("run", "--worktree", "--format", "json", "--cwd", work, command))
                .json();
    }

    @Test
    void aConflictIsShownWithItsWaysOut() throws Exception {
        String id = inWorktree("echo theirs >kept.txt").at("worktree", "id").string();
        assertThat(reins.run("worktree", "diff", id).out()).contains("-kept\n+theirs\n");
        shell(work, "echo mine >kept.txt");

        Reins.Result refused = reins.run("worktree", "merge", id, "--json");
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains("mine\n=======\ntheirs\n", "--ours", "--ask-agent");
        assertThat(refused.json().get("conflicts")).isEqualTo(Json.array("kept.txt"));
        assertThat(reins.run("worktree", "merge", id, "--ours", "--theirs").exit())
                .isEqualTo(2);

        assertThat(reins.run("worktree", "merge", id, "--theirs").exit()).isZero();
        assertThat(work.resolve("kept.txt")).hasContent("theirs");
    }

    @Test
    void itsSessionIsListedUnderTheProjectAndForgettingThatNamesTheUnmergedWork() throws Exception {
        Json run = inWorktree("echo 1 >a.txt; echo 1 >notes.log");

        Json listed =
                reins.run("sessions", "--cwd", work, "--json").json().items().getFirst();
        assertThat(listed.get("project").string()).isEqualTo(work.toRealPath().toString());
        assertThat(listed.get("worktree")).isEqualTo(run.at("worktree", "id"));
        assertThat(reins.run("sessions", "forget", run.get("session").string()).err())
                .contains("unmerged work", "a.txt", "notes.log");
    }

    @Test
    void aWorktreeIsNotDroppedBeforeOneThatWasMadeFromIt() throws Exception {
        Json outer = inWorktree("true").get("worktree");
        work = Path.of(outer.get("path").string());
        String inner = inWorktree("echo 1 >a.txt").at("worktree", "id").string();

        assertThat(reins.run("worktree", "drop", outer.get("id").string(), "--yes")
                        .err())
                .contains(inner);
        assertThat(reins.run("worktree", "merge", inner).exit()).isZero();
    }

    @Test
    void aFileThatTheAgentEditedAmongBuildOutputIsWorkAndTheRestOutlastsTheDrop() throws Exception {
        shell(
                work,
                "echo build >> .gitignore; echo {} > package.json; git add .gitignore package.json; git commit -qm node");
        String id = inWorktree("ask build/deploy.sh: mkdir build; echo 1 > build/deploy.sh; echo 2 > build/out.js")
                .at("worktree", "id")
                .string();

        assertThat(reins.run("worktree", "drop", id).exit()).isOne();
        reins.run("worktree", "merge", id, "--ignored");
        assertThat(work.resolve("build").toFile().list()).containsExactly("deploy.sh");
        shell(
                folder,
                "cd home/data; mkdir -p dropped-output/old dropped-output/recent; touch -t 200101010000 dropped-output/old");

        assertThat(reins.run("worktree", "drop", id).err()).contains("Dropped", "kept for 7 days");
        Path kept = folder.resolve("home/data/dropped-output");
        assertThat(kept.resolve(id + "/build/out.js")).hasContent("2");
        assertThat(kept.toFile().list()).containsExactlyInAnyOrder(id, "recent");
    }

    @Test
    void anUnsavedSessionOfAnotherProcessCountsInTheGuards() throws Exception {
        Json tree = inWorktree("true").get("worktree");
        String id = tree.get("id").string();
        String waiting = "cd '" + folder + "'; touch began; until [ -e done ]; do sleep 0.05; done";
        Process run = reins.builder(ShellAgent.after(
                        "run", "--no-save", "--cwd", tree.get("path").string(), waiting))
                .start();
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(folder.resolve("began")));

        assertThat(reins.run("worktree", "merge", id).err()).contains("An unsaved session is at work");
        assertThat(reins.run("worktree", "drop", id, "--yes").err()).contains("An unsaved session is open");
        Files.createFile(folder.resolve("done"));
        reins.finish(run);
        assertThat(reins.run("worktree", "drop", id).exit()).isZero();
    }

    @Test
    void aSignalLeavesAllOfAMergeOrNoneAndNoOtherFile() throws Exception {
        Json run = inWorktree("mkdir many; for i in $(seq 1000 1999); do echo $i >many/$i; done");
        Process merge = reins.builder(
                        "worktree", "merge", run.at("worktree", "id").string())
                .start();
        while (Files.notExists(work.resolve("many")) && merge.isAlive()) {
            LockSupport.parkNanos(100_000);
        }

        Reins.signal(merge, "TERM");
        reins.finish(merge);

        assertThat(work.resolve("many").toFile().list()).hasSize(1000).allMatch(name -> name.matches("\\d+"));
        assertThat(shell(folder, "ls home/data/worktrees/*.state")).doesNotContain("scratch");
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
