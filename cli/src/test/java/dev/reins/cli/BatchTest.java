package dev.reins.cli;

import static dev.reins.cli.ShellAgent.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BatchTest {
    private static final String STATE =
            "cksum .git/index; git --no-optional-locks status --porcelain; git diff-files -p; git for-each-ref; git worktree list";

    @TempDir
    Path folder;

    private Reins reins;
    private Path work;
    private String before;

    @BeforeEach
    void prepare() throws Exception {
        reins = new Reins(folder);
        work = ShellAgent.repository(folder);
        Files.createDirectory(work.resolve("sub"));
        before = shell(work, STATE);
    }

    private static Json task(String id, String prompt) {
        return Json.object("id", id, "prompt", prompt, "cwd", "work");
    }

    private void write(Object... lines) throws Exception {
        List<String> texts = new ArrayList<>();
        for (Object line : lines) {
            texts.add(line.toString());
        }
        Files.writeString(folder.resolve("tasks.jsonl"), "\uFEFF" + String.join("\r\n", texts));
    }

    private static Map<String, Json> byId(Reins.Result run) {
        return run.out()
                .lines()
                .map(Json::parse)
                .collect(Collectors.toMap(line -> line.get("id").string(), line -> line));
    }

    private static String patch(Json result) {
        return result.at("patch", "path").string();
    }

    @Test
    void everyBadLineIsNamedBeforeAnythingStarts() throws Exception {
        Json good = task("good", "hello").with("agent", "demo");
        write(
                good,
                "",
                good,
                good.with("id", "b").with("chek", "true"),
                good.with("id", "c").with("agent", Json.array("demo", "nobody")),
                good.with("id", "d").with("cwd", "gone"),
                good.with("id", "e").with("cwd", "."),
                "{\"id\": \"f\",",
                good.with("id", "g").with("check", Json.array("test", 1)),
                good.with("id", "h").with("prompt", null),
                task("i", "hello"),
                good.with("id", "j")
                        .with(
                                "cwd",
                                Files.createDirectory(work.resolve("old.log")).toString()));
        Reins.Result run = reins.run("batch", "tasks.jsonl", "--offline");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .containsSubsequence(
                        "10 bad lines",
                        "line 3: The id \"good\" is that of line 1",
                        "line 4: A task has no key \"chek\"",
                        "line 5: ",
                        "nobody",
                        "line 6: ",
                        "does not exist",
                        "line 7: ",
                        "not in a git repository",
                        "line 8: Not JSON",
                        "line 9: \"check\"",
                        "line 10: \"prompt\" is missing",
                        "line 11: It has no \"agent\"",
                        "line 12: ",
                        "ignores that folder");
        assertThat(folder.resolve("home/data/batches")).doesNotExist();
    }

    @Test
    void workThatHasNoPatchStaysInItsWorktreeThroughTheNextRun() throws Exception {
        String block = "for d in '" + folder + "'/home/data/batches/*/*/task-*; do mkdir $d/changes.patch; done";
        Object[] command = ShellAgent.after("batch", "tasks.jsonl");
        write(task("one", "echo precious > made.txt; " + block));
        Reins.Result run = reins.run(command);
        write(task("one", "true"));
        Reins.Result next = reins.run(command);

        assertThat(byId(run).get("one").at("error", "code").string()).isEqualTo("patch");
        assertThat(next.exit()).isZero();
        assertThat(run.err()).containsPattern("reins worktree merge \\w+");
        String id = run.err().replaceFirst("(?s).*reins worktree merge (\\w+).*", "$1");
        assertThat(reins.run("worktree", "merge", id).exit()).isZero();
        assertThat(work.resolve("made.txt")).hasContent("precious");
    }

    @Test
    void commitsThatNoPatchHoldsKeepTheirWorktree() throws Exception {
        write(task("one", "echo 1 > a.txt; git add a.txt; git commit -qm aside; git checkout -q --detach HEAD~"));

        assertThat(reins.run(ShellAgent.after("batch", "tasks.jsonl")).err()).contains("lacks commits", "aside");
        assertThat(shell(work, "git log --branches --format=%s")).contains("aside");
    }

    @Test
    void eachTaskGivesAPatchAndARerunRepeatsOnlyWhatIsUnfinishedChangedOrLost() throws Exception {
        String odd = "../a b\033[2J";
        Json above = task(odd, "echo 1 > in.txt; echo 2 > ../above.txt; git add -A ..; git commit -qm work")
                .with("cwd", "work/sub")
                .with("check", "test -f in.txt && echo junk > by-product");
        Json wrong =
                task("wrong", "echo 3 > c.txt").with("check", Json.array("grep", "four; exit 0", "c.txt", "no.txt"));
        Json stuck = task("stuck", "true").with("check", "sleep 600").with("check_timeout", "200ms");
        Json refused = task("refused", "ask d.txt: true");
        write(above, wrong, stuck, refused);
        Object[] command = ShellAgent.after("batch", "tasks.jsonl", "--jobs", 4);
        Reins.Result run = reins.run(command);
        Map<String, Json> first = byId(run);

        assertThat(run.exit()).isOne();
        assertThat(run.err()).containsOnlyOnce("lacks your uncommitted work").doesNotContain("\033");
        assertThat(run.err()).containsPattern("refused .* failed: .*a request was declined");
        assertThat(first.get(odd).get("status").string()).isEqualTo("succeeded");
        assertThat(shell(work, "git apply --numstat " + patch(first.get(odd))))
                .isEqualTo("1\t0\tabove.txt\n1\t0\tsub/in.txt\n");
        String saved = first.get(odd).get("session").string();
        assertThat(reins.run("diff", "--session", saved).out())
                .isEqualTo(Files.readString(Path.of(patch(first.get(odd)))));
        assertThat(reins.run("activity", "--session", saved).out()).contains("above.txt · added");
        assertThat(folder.resolve("home/data/sessions/" + saved + "/snapshots/steps.jsonl"))
                .content()
                .containsOnlyOnce("\"begin\"")
                .contains("\"purpose\":\"patch\"");
        assertThat(first.get("wrong").at("error", "code").string()).isEqualTo("check_failed");
        assertThat(first.get("wrong").at("check", "output").string()).contains("no.txt");
        assertThat(first.get("stuck").at("check", "timed_out").isTrue()).isTrue();
        assertThat(shell(work, STATE)).isEqualTo(before);
        assertThat(reins.run(
                                "diff",
                                "--session",
                                first.get("wrong").get("session").string())
                        .out())
                .contains("+3");

        Files.delete(Path.of(patch(first.get(odd))));
        write(above, wrong, stuck.with("check", "true"), refused);
        Files.writeString(folder.resolve("home/config.json"), "{\"permissions\": {\"allow\": [{\"kind\": \"edit\"}]}}");
        Map<String, Json> second = byId(reins.run(command));

        assertThat(second.get("wrong")).isEqualTo(first.get("wrong").with("skipped", true));
        assertThat(second.get(odd).at("patch", "sha256"))
                .isEqualTo(first.get(odd).at("patch", "sha256"));
        assertThat(Path.of(patch(second.get(odd)))).exists();
        assertThat(second.get("stuck").at("check", "passed").isTrue()).isTrue();
        assertThat(second.get("refused").get("declined").items()).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRerunAfterAHardKillStopsTheOrphansAndClearsTheWorktrees() throws Exception {
        String once =
                "test -f %1$s/pid || { trap '' TERM; rm .git; echo $$ > %1$s/pid; exec sleep 600; }".formatted(folder);
        write(task("done", "echo 1 > a.txt"), task("cut", once));
        Object[] command = ShellAgent.after("batch", "tasks.jsonl");
        Process killed = reins.builder(command).start();
        try {
            reins.awaitText("pid", "\n");
            Reins.Result rival = reins.run(command);
            assertThat(rival.exit()).isOne();
            assertThat(rival.err()).contains("Another Reins is running tasks.jsonl");
            // Its watchdog would stop the orphans before the rerun can.
            List<ProcessHandle> watchdogs = killed.children()
                    .filter(child -> child.info().commandLine().orElse("").endsWith("agent-watchdog"))
                    .toList();
            assertThat(watchdogs).hasSize(1);
            watchdogs.getFirst().destroyForcibly();
        } finally {
            killed.destroyForcibly().waitFor();
        }
        ProcessHandle orphan =
                ProcessHandle.of(Long.parseLong(reins.read("pid").strip())).orElseThrow();
        try {
            Reins.Result again = reins.run(command);

            assertThat(again.exit()).isZero();
            assertThat(byId(again).get("done").get("skipped").isTrue()).isTrue();
            assertThat(byId(again).get("cut").get("skipped").isTrue()).isFalse();
            assertThat(orphan.info().command()).isEmpty();
            assertThat(shell(work, STATE)).isEqualTo(before);
            assertThat(folder.resolve("home/data/worktrees")).isEmptyDirectory();
        } finally {
            orphan.destroyForcibly();
        }
    }

    @Test
    void anInterruptStillGivesEachTaskItsLine() throws Exception {
        write(task("running", "slow"), task("waiting", "hello"));
        Process process = reins.builder("batch", "tasks.jsonl", "--demo").start();
        reins.awaitText("err", "running (demo) started");
        Reins.signal(process, "TERM");
        Reins.Result run = reins.finish(process);

        assertThat(run.exit()).isEqualTo(143);
        assertThat(byId(run).values())
                .map(line -> line.get("status").string())
                .containsExactly("interrupted", "interrupted");
        assertThat(byId(run).get("waiting").fields().keySet())
                .isEqualTo(byId(run).get("running").fields().keySet());
        assertThat(shell(work, STATE)).isEqualTo(before);
    }

    @Test
    void severalAgentsAreComparedOnATerminal() throws Exception {
        List<String> java = Reins.java(ShellAgent.class);
        Json shellAgent = Json.object("command", java.getFirst(), "args", java.subList(1, java.size()));
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("config.json"),
                Json.object("agents", Json.object("handy", shellAgent)).toString());
        String commit = shell(work, "git rev-parse HEAD").strip();
        write(task("one", "seq 3 > a.txt; git -C %s commit -qm meanwhile".formatted(work))
                .with("check", "test -f a.txt"));
        reins.terminals = "2";
        Reins.Result run = reins.run("batch", "tasks.jsonl", "--offline", "--agent", "handy", "--agent", "demo");

        assertThat(run.out().lines())
                .map(Json::parse)
                .map(line ->
                        line.get("agent").string() + " " + line.get("status").string())
                .containsExactlyInAnyOrder("handy succeeded", "demo failed");
        assertThat(run.out().lines()).allMatch(line -> line.contains(commit));
        assertThat(run.err())
                .containsPattern("one +demo +waiting")
                .containsPattern("handy +1 of 1 +1 of 1 .* 1 file \\(\\+3\\)")
                .containsPattern("demo +0 of 1 +0 of 1 .* none");
    }
}
