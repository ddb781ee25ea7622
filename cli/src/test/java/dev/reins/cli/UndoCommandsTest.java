package dev.reins.cli;

import static dev.reins.cli.ShellAgent.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndoCommandsTest {
    private static final String STATE = """
            git --no-optional-locks status --porcelain; cksum < .git/index; git for-each-ref; git stash list
            find . -name .git -prune -o -type f -print | sort | xargs -I{} sh -c 'ls -l "$1" | cut -c1-10; cksum "$1"' - {}
            """;

    @TempDir
    Path folder;

    private Reins reins;
    private Path work;

    @BeforeEach
    void prepare() throws Exception {
        reins = new Reins(folder);
        work = ShellAgent.repository(folder);
    }

    private Json turn(String command, String... more) throws Exception {
        List<Object> args = new ArrayList<>(List.of("run", "--format", "json", "--cwd", work, command));
        args.addAll(List.of(more));
        Reins.Result result = reins.run(ShellAgent.after(args.toArray()));
        assertThat(result.exit()).as(result.err()).isZero();
        return result.json();
    }

    private static List<String> paths(Json changes) {
        return changes.get("files").items().stream()
                .map(file -> file.get("kind").string() + " " + file.get("path").string())
                .toList();
    }

    @Test
    void aTurnsPatchAppliesAndItsUndoLeavesTheUsersWorkAsItWas() throws Exception {
        String before = shell(work, STATE);
        Json result = turn(
                "printf 'a\\0\\377' > bin; rm staged.txt; mv untracked.txt moved.txt; chmod +x kept.txt;"
                        + " printf 'caf\\351\\r\\n' >> unstaged.txt; echo x > build.log",
                "--trace",
                work.resolve("trace.jsonl").toString());
        shell(work, "rm build.log trace.jsonl");
        String after = shell(work, STATE);
        String id = result.get("session").string();

        assertThat(paths(result.get("changes")))
                .containsExactly(
                        "added bin",
                        "mode kept.txt",
                        "renamed moved.txt",
                        "deleted staged.txt",
                        "modified unstaged.txt");
        assertThat(reins.builder("diff", "--session", id)
                        .redirectOutput(folder.resolve("turn.patch").toFile())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(reins.run("undo", "--session", id).err()).contains("Reverted 6 files of turn 1");
        assertThat(shell(work, STATE)).isEqualTo(before);
        shell(work, "git apply ../turn.patch");
        assertThat(shell(work, STATE)).isEqualTo(after);
    }

    @Test
    void aFileChangedSinceStopsAnUndoUnlessForcedAndRedoBringsItBack() throws Exception {
        String id =
                turn("echo agent > a.txt; echo agent > b.txt").get("session").string();
        Files.writeString(work.resolve("a.txt"), "mine");

        Reins.Result stopped = reins.run("undo", "--session", id);
        assertThat(stopped.exit()).isOne();
        assertThat(stopped.err()).contains("a.txt has changed since turn 1", "--force");
        assertThat(work.resolve("b.txt")).exists();

        assertThat(reins.run("undo", "--cwd", work, "--force").exit()).isZero();
        assertThat(work.resolve("a.txt")).doesNotExist();
        assertThat(reins.run("redo", "--session", id, "--json").json().get("status"))
                .isEqualTo(Json.of("done"));
        assertThat(work.resolve("a.txt")).hasContent("mine");
    }

    @Test
    void theAgentIsToldOnceOfARevertAndEditsBetweenTurnsAreNotItsOwn() throws Exception {
        String id = turn("echo 1 > a.txt; echo 1 > b.txt").get("session").string();
        Files.writeString(work.resolve("mine.txt"), "mine");
        reins.run("undo", "--session", id, "a.txt");

        assertThat(turn("echo 2 > c.txt", "--session", id).get("text").string())
                .contains("reverted", "a.txt", "turn 1 (your previous turn)")
                .doesNotContain("b.txt");
        assertThat(turn("true", "--session", id).get("text").string()).isEqualTo("Ran it.");
        assertThat(paths(reins.run("diff", "--session", id, "--json").json()))
                .containsExactly("added b.txt", "added c.txt");
        assertThat(reins.run("diff", "--session", id, "--turn", "1", "--stat").out())
                .contains("a.txt  added, +1, reverted", "2 files (+2)");
        assertThat(reins.run("sessions", "export", id).out()).contains("c.txt\n\n## Agent");
    }

    @Test
    void aTurnThatTheJournalLostKeepsItsNumberAndOneWithNoSnapshotsIsNotPassedOver() throws Exception {
        String id = turn("echo 1 > a.txt").get("session").string();
        Path journal = reins.journals().getFirst();
        byte[] firstTurn = Files.readAllBytes(journal);
        turn("echo 2 > b.txt", "--session", id);
        Files.write(journal, firstTurn);
        turn("echo 3 > c.txt", "--session", id);

        assertThat(reins.run("activity", "--session", id, "--json").json().items())
                .filteredOn(act -> act.get("type").string().matches("prompt|change"))
                .map(act -> act.get("turn") + " " + act.get("text").string())
                .containsExactly("1 echo 1 > a.txt", "1 a.txt", "2 b.txt", "3 echo 3 > c.txt", "3 c.txt");

        Path off = Files.writeString(folder.resolve("off.json"), "{\"snapshots\": {\"mode\": \"off\"}}");
        turn("echo 4 > d.txt", "--session", id, "--config", off.toString());
        Reins.Result refused = reins.run("undo", "--session", id);
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains("Turn 4 has no snapshots", "undo turn 3");
        assertThat(work.resolve("c.txt")).exists();
    }

    @Test
    void theTrailFlagsWhatNoPermissionAccountsFor() throws Exception {
        String id = turn("ask a.txt: echo 1 > a.txt; echo 1 > b.txt", "--approve", "all")
                .get("session")
                .string();
        turn("ask c.txt: echo 2 > c.txt", "--session", id);
        turn("echo 3 > d.txt", "--session", id);

        assertThat(reins.run("activity", "--session", id, "--json").json().items())
                .filteredOn(act -> act.get("type").string().matches("change|permission"))
                .map(act -> act.get("turn") + " " + act.get("text").string() + " "
                        + act.get("by").string(act.get("reason").string("accounted for")))
                .containsExactly(
                        "1 Edit a.txt policy",
                        "1 a.txt accounted for",
                        "1 b.txt changed although nothing was asked about it",
                        "2 Edit c.txt nobody",
                        "2 c.txt changed although that was refused",
                        "3 d.txt changed although nothing was asked");
        assertThat(reins.run("activity", "--session", id).out())
                .contains("Turn 3", "prompt      echo 3 > d.txt", "granted by the approval mode", "Flagged: 3 files");
    }

    @Test
    void aForkKeepsTheOriginalsTrailAndHearsOfItsReverts() throws Exception {
        String id = turn("echo 1 > a.txt").get("session").string();
        reins.run("undo", "--session", id);
        Json fork = turn("true", "--session", id, "--context-fork");
        turn("echo 2 > later.txt", "--session", id);

        assertThat(fork.get("text").string()).contains("reverted", "a.txt");
        assertThat(reins.run("activity", "--session", fork.get("session").string())
                        .out())
                .contains("a.txt · added, +1, reverted: changed although")
                .doesNotContain("later.txt");
    }

    @Test
    void whatTheBudgetLeavesOutIsNamedWhateverTheFormat() throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("config.json"),
                "{\"snapshots\": {\"max_untracked_mb\": 0.1}}");
        Files.write(work.resolve("data.bin"), new byte[200_000]);

        assertThat(reins.run(ShellAgent.after("run", "--format", "json", "--cwd", work, "true"))
                        .err())
                .contains("data.bin (over the budget for untracked files)", "snapshots.max_untracked_mb");
    }

    @Test
    void whatTheUserSavesBetweenTwoCallsWithOneIdStaysAndNoExportHasAnIgnoredFile() throws Exception {
        Files.writeString(work.resolve(".gitignore"), ".env\n");
        Files.writeString(work.resolve(".env"), "first\nsecond\nthird\n");
        String id = reins.run(EditAgent.after("run", "--approve", "all", "--format", "json", "--cwd", work, "go"))
                .json()
                .get("session")
                .string();

        for (String format : List.of("md", "html", "jsonl")) {
            assertThat(reins.run("sessions", "export", id, "--format", format).out())
                    .contains(".env")
                    .doesNotContain("third");
        }
        reins.run("undo", "--session", id);
        assertThat(work.resolve(".env")).hasContent("first\nmine\nthird");
    }

    /** Edits the first and the last line of .env, and plays the user who changes the second while it asks again. */
    static final class EditAgent {
        private EditAgent() {}

        static Object[] after(Object... args) {
            return Stream.of(List.of(args), List.of("--"), Reins.java(EditAgent.class))
                    .flatMap(List::stream)
                    .toArray();
        }

        public static void main(String[] args) {
            ScriptedAgent.playing(EditAgent::play).serve(System.in, System.out);
        }

        private static void play(Peer agent) throws IOException {
            agent.open();
            Path file = Path.of(agent.cwd(), ".env");
            for (String line : List.of("first", "third")) {
                String old = Files.readString(file);
                Json diff = Json.object(
                        "type", "diff", "path", file.toString(), "oldText", old, "newText", old.replace(line, "agent"));
                Json call = Json.object(
                        "toolCallId", "same", "title", "Edit .env", "kind", "edit", "content", Json.array(diff));
                agent.update("tool_call", call.with("status", "pending"));
                agent.requestPermission(call);
                Files.writeString(file, old.replace(line, "agent"));
                agent.update("tool_call_update", Json.object("toolCallId", "same", "status", "completed"));
                // A served write waits until Reins has looked at the edit.
                agent.result("fs/write_text_file", Json.object("path", agent.cwd() + "/other", "content", line));
                long written = System.nanoTime();
                await().until(() -> System.nanoTime() - written > 50_000_000);
                Files.writeString(file, Files.readString(file).replace("second", "mine"));
            }
            agent.end();
            agent.linger();
        }
    }

    @Test
    void aMovedWorkspaceCanBeUndoneAndKeepsItsApprovals() throws Exception {
        String id = turn("ask a.txt: echo 1 > a.txt", "--approve", "all")
                .get("session")
                .string();
        work = Files.move(work, folder.resolve("moved"));

        assertThat(reins.run("undo", "--session", id).err()).contains("is gone", "--cwd");
        reins.run("undo", "--session", id, "--cwd", work);
        assertThat(work.resolve("a.txt")).doesNotExist();
        turn("true", "--session", id);
        assertThat(reins.run("activity", "--cwd", Files.createDirectory(work.resolve("below")))
                        .out())
                .contains("a.txt · added")
                .doesNotContain("Flagged");
        assertThat(reins.run("diff", "--session", id, "1").err()).contains("no file 1", "--turn");
    }

    @Test
    void aTurnThatWasKilledCanBeUndone() throws Exception {
        Process run = reins.builder(ShellAgent.after("run", "--cwd", work, "echo 1 > a.txt; sleep 20"))
                .start();
        reins.awaitText("work/a.txt", "1");
        reins.awaitText(
                folder.relativize(reins.journals().getFirst().resolveSibling("snapshots/steps.jsonl"))
                        .toString(),
                "begin");
        reins.awaitText(
                folder.relativize(reins.journals().getFirst().resolveSibling("snapshots/scratch/turn/evidence.jsonl"))
                        .toString(),
                "spans");
        List<ProcessHandle> agent = run.descendants().toList();
        run.destroyForcibly().waitFor();
        agent.forEach(ProcessHandle::destroyForcibly);
        String id = reins.journals().getFirst().getParent().getFileName().toString();
        assertThat(reins.journals().getFirst()).content().contains("session/prompt");

        Reins.Result diff = reins.run("diff", "--session", id, "--stat");
        assertThat(diff.out()).contains("a.txt");
        assertThat(diff.err()).contains("did not see a turn end");
        reins.run("undo", "--session", id, "--force");
        assertThat(work.resolve("a.txt")).doesNotExist();
    }

    @Test
    void outsideGitThereAreSnapshotsUnlessTheSettingsSayOtherwise() throws Exception {
        work = Files.createDirectory(folder.resolve("plain"));
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("config.json"), "{\"snapshots\": \"git\"}");
        Json off = turn("echo 1 > a.txt");
        assertThat(off.get("changes").isNull()).isTrue();
        Reins.Result refusal = reins.run("diff", "--session", off.get("session").string());
        assertThat(refusal.exit()).isOne();
        assertThat(refusal.err()).contains("not in a git repository", "always");

        Files.writeString(folder.resolve("home/config.json"), "{\"snapshots\": {\"max_file_mb\": 1}}");
        Reins.Result on =
                reins.run(ShellAgent.after("run", "--cwd", work, "echo 2 > a.txt; head -c 2000000 /dev/zero > big"));
        assertThat(on.err()).contains("Changed 1 file (+1 −1): a.txt", "big (over the size limit)");
    }
}
