package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.wire.WindowChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands for sessions that outlive a window, each a process of its own beside a real host. */
class BackgroundTest {
    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void prepare() {
        reins = new Reins(folder);
    }

    private String start(Object... args) throws Exception {
        Reins.Result started =
                reins.run(Stream.concat(Stream.of("start"), Stream.of(args)).toArray());
        assertThat(started.exit()).as(started.err()).isZero();
        assertThat(started.out()).matches("\\p{XDigit}{16}\n");
        return started.out().strip();
    }

    private Json awaitState(String state) {
        return await().atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .until(
                        () -> reins.run("ps", "--json").json(),
                        rows -> rows.toString().contains("\"state\":\"" + state))
                .items()
                .getFirst();
    }

    private void program(String name, String script) throws IOException {
        Path bin = Files.createDirectories(folder.resolve("bin"));
        Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script + "\n")
                .toFile()
                .setExecutable(true);
        reins.env.put("PATH", bin + ":" + System.getenv("PATH"));
    }

    @Test
    void aNamedTaskInAWorktreeAsksIsApprovedAndIsMerged() throws Exception {
        Path work = ShellAgent.repository(folder);
        program("notify-send", "echo \"$@\" >> " + folder.resolve("notified"));
        String id = start(
                ShellAgent.after("--cwd", work, "--worktree", "--name", "fix", "ask new.txt: echo made > new.txt"));

        Json row = awaitState("waiting");
        assertThat(List.of("id", "name", "branch", "doing"))
                .map(key -> row.get(key).string())
                .containsExactly(id, "fix", "fix", "Edit new.txt");
        reins.awaitText("notified", "fix needs your answer");
        assertThat(reins.run("wait", "fix", "--timeout", "0.1").exit()).isEqualTo(4);
        assertThat(reins.run("start", "--demo", "--name", "fix", "hello").exit())
                .isEqualTo(2);
        reins.terminals = "2";
        assertThat(reins.run("usage").err()).contains("The session fix waits for your answer");
        reins.terminals = "";

        assertThat(reins.run("approve", "fix").out()).contains("asks to edit", "new.txt");
        assertThat(reins.run("wait", "fix", "--json")
                        .json()
                        .items()
                        .getFirst()
                        .get("text")
                        .string())
                .isEqualTo("Ran it.");
        assertThat(reins.run("approve", "fix").exit()).isEqualTo(1);
        assertThat(awaitState("idle").at("changes", "files").integer()).isEqualTo(1);
        assertThat(reins.run("logs", "fix").out())
                .isEqualTo(
                        "> ask new.txt: echo made > new.txt\n? Edit new.txt · allowed in a shell\n▸ Shell\n✓ Shell\nRan it.\n· Changed 1 file (+1): new.txt\n");

        assertThat(reins.run("worktree", "merge", "fix").exit()).isZero();
        assertThat(work.resolve("new.txt")).hasContent("made");
        assertThat(reins.run("worktree", "drop", "fix").exit()).isZero();
        assertThat(Reins.hasEnded(row.get("pid").integer())).isTrue();
        assertThat(reins.run("send", "fix", "touch mine.txt").err()).contains("has been dropped");
        assertThat(work.resolve("mine.txt")).doesNotExist();
    }

    @Test
    void aLiveSessionIsUndoneFromAnotherShellAndSendResumesItInItsMode() throws Exception {
        Path work = ShellAgent.repository(folder);
        String id = start(ShellAgent.after("--cwd", work, "--approve", "all", "echo one > a.txt"));
        assertThat(reins.run("wait", id).exit()).isZero();

        assertThat(reins.run("undo", "--session", id).exit()).isZero();
        assertThat(work.resolve("a.txt")).doesNotExist();
        assertThat(reins.run("sessions", "--json")
                        .json()
                        .items()
                        .getFirst()
                        .get("state")
                        .string())
                .isEqualTo("idle");
        assertThat(reins.run("sessions", "search", "echo", "--cwd", work, "--json")
                        .json()
                        .items())
                .hasSize(1);
        assertThat(reins.run("sessions", "search", "echo", "--cwd", folder.resolve("home"), "--json")
                        .json()
                        .items())
                .isEmpty();

        reins.run("stop", id);
        assertThat(reins.run("send", id, "ask b.txt: echo two > b.txt").err()).contains("--approve all");
        assertThat(reins.run("wait", id).exit()).isZero();
        assertThat(work.resolve("b.txt")).hasContent("two");
    }

    @ParameterizedTest
    @CsvSource({
        "REFUSES, --approve=ask, 5",
        "CRASHES, --approve=ask, 1",
        "CANCELLABLE, --idle-timeout=3, 4",
        "COSTLY, --max-cost=2, 5"
    })
    void waitGivesTheExitCodeOfRunAlsoAfterTheHostHasEnded(TestAgent agent, String flag, int code) throws Exception {
        Reins.Result run = reins.run("run", flag, "--format", "json", "go", agent);
        String id = start(flag, "go", agent);

        assertThat(List.of(run.exit(), reins.run("wait", id).exit())).containsOnly(code);
        reins.run("stop", id);
        assertThat(reins.run("wait", id).exit()).isEqualTo(code);
        assertThat(reins.run("wait", run.json().get("session").string()).exit()).isEqualTo(code);
    }

    @Test
    void aSessionIsResumedWhileItsHostIdlesAndOnceByTwoCommandsAtATime() throws Exception {
        String id = start("--demo", "/echo one");
        reins.run("wait", id);
        assertThat(start("--session", id, "--name", "again", "/echo two")).isEqualTo(id);
        reins.run("wait", "again");
        reins.run("stop", "again");

        List<Process> senders = List.of(
                reins.builder("send", id, "/echo three").start(),
                reins.builder("send", id, "/echo four").start());

        assertThat(senders).map(sender -> sender.onExit().join().exitValue()).containsExactly(0, 0);
        assertThat(reins.run("wait", id).exit()).isZero();
        assertThat(reins.run("logs", id).out().lines()).contains("one", "two", "three", "four");
    }

    @Test
    void aPromptThatAStopHasHeldIsNamedAndFailsNoLaterWork() throws Exception {
        String id = start("--demo", "slow");
        reins.run("send", id, "/echo held");
        reins.run("stop", id);
        assertThat(reins.run("wait", id).exit()).isEqualTo(130);

        reins.run("send", id, "/echo later");
        Reins.Result waited = reins.run("wait", id);

        assertThat(waited.exit()).isZero();
        assertThat(waited.err()).contains("holds 1 prompt");
    }

    @Test
    void aPromptThatIsSentWhileTheAgentStartsFollowsTheFirst() throws Exception {
        program(
                "late",
                "until [ -e go ]; do sleep 0.05; done; exec " + String.join(" ", Reins.java(Main.class))
                        + " demo-agent");
        Process first = reins.builder("start", "--name", "late", "/echo first", "--", "late")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        awaitState("starting");
        Process second = reins.builder("send", "late", "/echo second")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> awaitState("starting").get("windows").integer() == 2);

        Files.createFile(folder.resolve("go"));

        assertThat(List.of(
                        first.waitFor(),
                        second.waitFor(),
                        reins.run("wait", "late").exit()))
                .containsOnly(0);
        assertThat(reins.run("logs", "late").out().lines()).containsSubsequence("first", "second");
    }

    @Test
    void aFailureToOpenIsTheExitCodeAndLeavesNothing() throws Exception {
        Reins.Result signedOut = reins.run("start", "go", TestAgent.SIGNED_OUT);

        assertThat(signedOut.exit()).isEqualTo(3);
        assertThat(signedOut.out()).isEmpty();
        assertThat(signedOut.err()).contains("reins login");
        assertThat(reins.run("start", "--demo", "--model", "none", "hello").exit())
                .isEqualTo(2);
        assertThat(reins.run("start", "--timeout", "0.2", "go", "--", "sleep", "60")
                        .exit())
                .isEqualTo(4);
        assertThat(reins.run("start", "go", "--", "no-such-program").exit()).isEqualTo(1);
        assertThat(folder.resolve("home/live")).isEmptyDirectory();
    }

    @Test
    void aKilledHostLeavesNoRowAndNoProcess() throws Exception {
        String id = start("go", TestAgent.CANCELLABLE);
        reins.awaitText("home/data/sessions/" + id + "/journal.jsonl", "working");

        ProcessHandle.of(awaitState("working").get("pid").integer())
                .orElseThrow()
                .destroyForcibly();

        await().atMost(Duration.ofSeconds(30))
                .until(() -> reins.read("pids").lines().map(Long::valueOf).allMatch(Reins::hasEnded));
        assertThat(reins.run("ps", "--json").json().items()).isEmpty();
        assertThat(folder.resolve("home/live")).isEmptyDirectory();
        Reins.Result waited = reins.run("wait", id);
        assertThat(waited.exit()).isEqualTo(1);
        assertThat(waited.err()).contains("cut off");
    }

    @Test
    void aRunIsListedTakesNoPromptAndIsStopped() throws Exception {
        Process run = reins.builder("run", "go", TestAgent.CANCELLABLE)
                .redirectOutput(folder.resolve("answer").toFile())
                .redirectErrorStream(true)
                .start();
        reins.awaitText("answer", "working");
        String id = awaitState("working").get("id").string();

        assertThat(reins.run("send", id, "more").exit()).isEqualTo(2);
        assertThat(reins.run("stop", id).exit()).isZero();

        assertThat(run.waitFor()).isEqualTo(130);
        assertThat(reins.run("wait", id).exit()).isEqualTo(130);
    }

    @Test
    void anAgentCannotApproveEvenWithoutItsEnvironmentAndAHookCan() throws Exception {
        String id = start("--demo", "permission");
        awaitState("waiting");
        String variables = "REINS_HOME=" + folder.resolve("home") + " CLASSPATH=" + ClassArchive.SHARED.classPath();
        program("approve", "exec env " + variables + " " + String.join(" ", Reins.java(Main.class)) + " approve " + id);
        String tries = "approve; echo $? > codes; env -i REINS_IN_HOOK=1 bin/approve; echo $? >> codes";

        assertThat(reins.run("wait", start(ShellAgent.after(tries))).exit()).isZero();
        assertThat(reins.read("codes")).isEqualTo("2\n2\n");

        Files.writeString(
                folder.resolve("home/config.json"),
                "{\"hooks\": {\"turn_ended\": [{\"command\": \"approve\", \"timeout_ms\": 60000}]}}");
        start("--demo", "/echo done");
        assertThat(reins.run("wait", id).exit()).isZero();
    }

    @Test
    void aHostOfAnotherVersionIsFollowedAndStopped() throws Exception {
        String id = start("--demo", "permission");
        awaitState("waiting");
        Path list = PrivateFiles.list(folder.resolve("home/live")).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .findFirst()
                .orElseThrow();
        // The host writes its list no more once it waits with no window.
        await().atMost(Duration.ofSeconds(30))
                .until(() -> Files.readString(list).contains("\"windows\":0"));
        Files.writeString(
                list, Files.readString(list).replace("\"protocol\":" + WindowChannel.PROTOCOL, "\"protocol\":0"));

        assertThat(reins.run("approve", id).err()).contains("is held by Reins");
        Process attached = reins.builder("attach", id, "--plain")
                .redirectOutput(folder.resolve("followed").toFile())
                .redirectErrorStream(true)
                .start();
        reins.awaitText("followed", "Waiting for your answer");
        assertThat(reins.run("stop", id).exit()).isZero();

        assertThat(attached.waitFor()).isZero();
        assertThat(reins.read("followed")).contains("is held by Reins", "> permission");
    }
}
