package dev.reins.cli;

import static dev.reins.cli.ShellAgent.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new worktree is ready to work in, for a run and for a batch. */
class WorktreeSetupTest {
    @TempDir
    Path folder;

    private Reins reins;
    private Path work;

    @BeforeEach
    void prepare() throws Exception {
        reins = new Reins(folder);
        work = ShellAgent.repository(folder);
    }

    private void setUpWith(String command) throws IOException {
        Json projects = Json.object(work.toString(), Json.object("setup", command));
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("config.json"),
                Json.object("worktrees", Json.object("setup", "exit 9", "projects", projects))
                        .toString());
    }

    private Object[] run(String command) {
        return ShellAgent.after("run", "--worktree", "--format", "json", "--cwd", work, command);
    }

    private static Path tree(Reins.Result run) {
        return Path.of(run.json().at("worktree", "path").string());
    }

    private void assertNoWorktree() throws Exception {
        assertThat(shell(work, "git branch; git worktree list")).doesNotContain("reins/");
        assertThat(folder.resolve("home/data/worktrees")).isEmptyDirectory();
    }

    @Test
    void theSetUpAndTheAgentHaveTheSamePortsForTheWorktreesLife() throws Exception {
        shell(work, "echo env.log >.worktreeinclude; echo copied >env.log");
        setUpWith("echo $REINS_PORT $(cat env.log) >ports.log");

        Reins.Result first = reins.run(run("echo $REINS_PORT >>ports.log"));
        Reins.Result other = reins.run(run("true"));
        reins.run(ShellAgent.after(
                "run", "--session", first.json().get("session").string(), "echo $REINS_PORT >>ports.log"));

        long port = first.json().at("worktree", "port").integer(0);
        assertThat(tree(first).resolve("ports.log")).hasContent(port + " copied\n" + port + "\n" + port);
        assertThat(Math.abs(other.json().at("worktree", "port").integer(0) - port))
                .isGreaterThanOrEqualTo(10);
    }

    @Test
    void aFailedSetUpIsReportedAsThatWithAMaskedLog() throws Exception {
        shell(
                work,
                "echo .env | tee -a .gitignore >.worktreeinclude; git commit -qm env .gitignore; echo API_TOKEN=tok-made-up-1234567 >.env");
        setUpWith("cat .env; echo no such package; exit 3");

        Reins.Result failed = reins.run(run("touch ran"));

        assertThat(failed.exit()).isEqualTo(8);
        assertThat(failed.json().get("error").string()).contains("set-up exited with status 3", "no such package");
        assertThat(shell(folder, "cat home/cache/setup-logs/*")).isEqualTo("API_TOKEN=***\nno such package\n");
        assertThat(failed.err() + failed.out()).doesNotContain("tok-made-up", "agent's last output");
        assertNoWorktree();
    }

    @Test
    void aSignalEndsTheSetUpAndRemovesTheWorktree() throws Exception {
        setUpWith("echo $$ >" + folder + "/pid; echo started >" + folder + "/begun; exec sleep 600");
        Files.createFile(folder.resolve("begun"));
        Process process = reins.builder(run("true")).start();
        reins.awaitText("begun", "started");

        Reins.signal(process, "TERM");

        assertThat(reins.finish(process).json().get("exit_code").integer()).isEqualTo(143);
        assertThat(ProcessHandle.of(Long.parseLong(reins.read("pid").strip()))
                        .flatMap(it -> it.info().command()))
                .isEmpty();
        assertNoWorktree();
    }

    @Test
    void aRepositorysOwnSetUpRunsOnlyWhileThatTextIsAccepted() throws Exception {
        shell(work, "mkdir .reins; echo 'touch one.log' >.reins/setup; git add .reins; git commit -qm setup .reins");
        Reins.Result unasked = reins.run(run("true"));
        assertThat(unasked.err()).contains("reins worktree accept");
        assertThat(tree(unasked).resolve("one.log")).doesNotExist();
        assertThat(reins.run("worktree", "accept", "--cwd", work).exit()).isOne();

        assertThat(reins.run("worktree", "accept", "--cwd", work, "--yes").err())
                .contains("touch one.log");
        assertThat(tree(reins.run(run("true"))).resolve("one.log")).exists();

        shell(work, "echo 'touch two.log' >>.reins/setup; git commit -qm more .reins");
        assertThat(tree(reins.run(run("true")))).isDirectoryNotContaining("glob:**.log");
    }

    @Test
    void theBranchAndTheBaseCanBeNamed() throws Exception {
        shell(work, "git tag old; git commit -qam later");

        Reins.Result run = reins.run(ShellAgent.after(
                "run",
                "--worktree",
                "--name",
                "fix/it",
                "--base",
                "old",
                "--format",
                "json",
                "--cwd",
                work,
                "touch new"));

        assertThat(shell(tree(run), "git branch --show-current; git log --format=%s"))
                .isEqualTo("fix/it\nfirst\n");
        assertThat(reins.run("worktree", "merge", "fix/it", "--json").json().get("files"))
                .isEqualTo(Json.array("new"));
        assertThat(reins.run("run", "--worktree", "--name", "fix/it", "--cwd", work, "--demo", "hi")
                        .err())
                .contains("already exists");
        assertThat(reins.run("run", "--worktree", "--base", "nope", "--cwd", work, "--demo", "hi")
                        .err())
                .contains("no branch, tag or commit 'nope'");
        assertThat(reins.run("run", "--name", "x", "--demo", "hi").exit()).isEqualTo(2);
    }

    @Test
    void aTasksSetUpIsInNoPatchAndItsFailureIsNotTheAgents() throws Exception {
        Json task = Json.object("cwd", "work", "prompt", "cp port seen; echo findings >notes.log");
        Files.writeString(
                folder.resolve("tasks.jsonl"),
                task.with("id", "good")
                                .with("setup", "echo $REINS_PORT >port")
                                .with("check", "test $(cat seen) = $REINS_PORT")
                        + "\n" + task.with("id", "bad").with("setup", Json.array("sh", "-c", "echo broken; exit 4")));

        Reins.Result batch = reins.run(ShellAgent.after("batch", "tasks.jsonl"));

        List<Json> lines = batch.out().lines().map(Json::parse).toList();
        Json good = lines.getFirst();
        Json bad = lines.getLast();
        assertThat(good.get("status").string()).isEqualTo("succeeded");
        assertThat(Files.readString(Path.of(good.at("patch", "path").string())))
                .contains("b/seen")
                .doesNotContain("b/port");
        assertThat(Path.of(good.at("ignored", "path").string(), "notes.log")).hasContent("findings");
        assertThat(bad.at("error", "code").string()).isEqualTo("setup_failed");
        assertThat(Path.of(bad.at("setup", "log").string())).hasContent("broken");
        assertThat(batch.exit()).isEqualTo(8);
        assertNoWorktree();
        assertThat(reins.run("run", "--continue", "--cwd", work, "hi").err()).contains("no saved session to continue");
    }
}
