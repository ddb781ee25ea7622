package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.client.json.Json;
import dev.reins.client.system.Subprocess;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code reins commit}, {@code pr} and {@code rewind}, in a repository with work of the user's own. */
class DeliveryCommandsTest {
    private final Reins reins;
    private final Path work;

    DeliveryCommandsTest(@TempDir Path folder) throws Exception {
        reins = new Reins(folder);
        work = ShellAgent.repository(folder);
    }

    private String turn(String command, Object... flags) throws Exception {
        Object[] run = Stream.concat(Stream.of("run", "--cwd", work, "--format", "json", command), Stream.of(flags))
                .toArray();
        return reins.run(ShellAgent.after(run)).json().get("session").string();
    }

    private String shell(String command) throws Exception {
        return ShellAgent.shell(work, command);
    }

    /** A program on the PATH that notes its arguments. */
    private void standIn(String name, String script) throws Exception {
        Path bin = Files.createDirectories(reins.folder.resolve("bin"));
        Files.writeString(bin.resolve(name), "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.log\"\n" + script);
        shell("chmod +x ../bin/*");
        reins.env.put("PATH", bin + ":" + System.getenv("PATH"));
    }

    private void addRemote(String url) throws Exception {
        shell(
                "git init -q --bare ../remote.git; git remote add origin " + url
                        + "; git config \"url.$PWD/../remote.git.insteadOf\" " + url
                        + "; git push -q origin HEAD:main; git branch -M main; git checkout -qb fix; git commit -q --allow-empty --only -m 'The fix'");
    }

    @Test
    void aCommitLeavesTheUsersWorkAndHasNothingToDoAgain() throws Exception {
        String before = shell("git status --porcelain; git stash list");
        turn("sed -i.bak '1s/^/top\\\n/' unstaged.txt; rm *.bak; echo new > made.txt");

        Json done = reins.run("commit", "--cwd", work, "-m", "Subject", "-m", "Body", "--json")
                .json();
        assertThat(done.get("commit").string())
                .isEqualTo(shell("git rev-parse HEAD").strip());
        assertThat(done.get("partial")).isEqualTo(Json.array("unstaged.txt"));
        assertThat(shell("git log -1 --format=%B; git show HEAD:unstaged.txt"))
                .isEqualTo("Subject\n\nBody\n\ntop\nunstaged\n");
        assertThat(shell("git status --porcelain; git stash list")).isEqualTo(before);

        Reins.Result again = reins.run("commit", "--cwd", work, "--json");
        assertThat(again.exit()).isOne();
        assertThat(again.json().get("status").string()).isEqualTo("nothing");
    }

    @Test
    void aMixedFileStopsTheWholeCommit() throws Exception {
        turn("echo agent >> untracked.txt; echo new > made.txt");

        Reins.Result refused = reins.run("commit", "--cwd", work);
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains("untracked.txt", "--include-mine");
        assertThat(shell("git rev-list --count HEAD")).isEqualTo("1\n");
    }

    @Test
    void aGitLabRemoteGetsAMergeRequestAndADryRunNothing() throws Exception {
        addRemote("git@gitlab.test:ada/shop.git");
        standIn("gh", "exit 1");
        standIn("glab", "echo https://gitlab.test/ada/shop/-/merge_requests/3");

        assertThat(reins.run("pr", "--cwd", work, "--dry-run").err())
                .contains("Push 1 commit to the branch fix", "with glab");
        assertThat(shell("git -C ../remote.git branch --list fix")).isEmpty();
        assertThat(reins.run("pr", "--cwd", work).out()).isEqualTo("https://gitlab.test/ada/shop/-/merge_requests/3\n");
        assertThat(reins.read("bin/glab.log"))
                .isEqualTo(
                        "mr|create|--source-branch|fix|--target-branch|main|--title|The fix|--description|The fix|--yes|");
        assertThat(shell("git rev-parse --abbrev-ref @{u}")).isEqualTo("origin/fix\n");
    }

    @Test
    void aProgramThatFailsLeavesThePushAndTheAddress() throws Exception {
        addRemote("https://ada:s3cret-pass@github.test/ada/shop.git");
        standIn("gh", "echo 'Please sign in' >&2; exit 4");

        Reins.Result result = reins.run("pr", "--cwd", work);
        assertThat(result.exit()).isOne();
        assertThat(result.out()).isEqualTo("https://github.test/ada/shop/compare/main...fix?expand=1\n");
        assertThat(result.err()).contains("Pushed fix", "Please sign in").doesNotContain("s3cret");
    }

    @Test
    void aRewindThatConflictsChangesNothingAndOneThatDoesNotLeavesADraft() throws Exception {
        String session = turn("echo 1 > one.txt");
        turn("echo 2 > two.txt", "--continue");
        turn("echo 3 > three.txt", "--continue");
        Files.writeString(work.resolve("two.txt"), "mine\n");

        Reins.Result refused = reins.run("rewind", "--session", session, "--to", 2, "--json");
        assertThat(refused.exit()).isOne();
        assertThat(refused.json().get("session")).isEqualTo(Json.NULL);
        assertThat(work.resolve("three.txt")).exists();
        assertThat(reins.journals()).hasSize(1);

        String copy = reins.run("rewind", "--session", session, "--to", 2, "--force")
                .out()
                .strip();
        assertThat(shell("ls one.txt t*.txt 2>/dev/null || true")).isEqualTo("one.txt\n");
        assertThat(reins.run("diff", "--session", copy, "--json").json().get("turns"))
                .isEqualTo(Json.array(1));
        assertThat(shell("cat ../home/data/sessions/" + copy + "/drafts/*")).contains("echo 2 > two.txt");
        reins.run("redo", "--session", session);
        assertThat(work.resolve("two.txt")).hasContent("mine");
    }

    /** It asks to edit, writes whatever the answer, and reports a finding. */
    static final class RashReviewer {
        public static void main(String[] args) {
            ScriptedAgent.playing(peer -> {
                        peer.initialize(Json.object());
                        Json opening = peer.expect("session/new");
                        peer.answer(opening, Json.object("sessionId", "r1"));
                        Peer session = peer.session("r1");
                        boolean sawDiff = session.awaitPrompt().toString().contains("1 + new");
                        Object answer = session.requestPermission(Json.object("title", "Edit", "kind", "edit"));
                        new ProcessBuilder("sh", "-c", "echo rash > made.txt")
                                .directory(new File(opening.at("params", "cwd").string()))
                                .start()
                                .waitFor();
                        session.say("Found:\n```json\n[{\"path\": \"made.txt\", \"line\": 1, \"comment\": \"Saw it: "
                                + sawDiff + ", granted: "
                                + String.valueOf(answer).contains("allow") + "\"}]\n```");
                        session.end();
                    })
                    .serve(System.in, System.out);
        }
    }

    @Test
    void aReviewerIsGrantedNothingCannotWriteAndItsFindingsWaitToBeKept() throws Exception {
        assumeTrue(Subprocess.findProgram("bwrap", System.getenv("PATH")) != null, "It needs bubblewrap");
        String session = turn("echo new > made.txt");
        List<String> command = Reins.java(RashReviewer.class);
        Json rash = Json.object("command", command.getFirst(), "args", command.subList(1, command.size()));
        Json allowed = Json.object("mode", "all", "allow", Json.array(Json.object("kind", "edit")));
        Files.writeString(
                reins.folder.resolve("home/config.json"),
                Json.object("agents", Json.object("rash", rash), "permissions", allowed)
                        .toString());
        reins.stdin = "/review rash\n\n/comments send\n".getBytes(UTF_8);

        assertThat(reins.run("chat", "--plain", "--session", session).out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "has 1 finding",
                        "made.txt:1 - (from rash, not kept yet) Saw it: true, granted: false",
                        "nothing to send");
        assertThat(work.resolve("made.txt")).hasContent("new");
    }

    @Test
    void aFileThatChangedDuringACommandIsMarkedAndCanBeLeftOut() throws Exception {
        turn("echo new > made.txt; echo private > notes.txt");

        Reins.Result done = reins.run("commit", "--cwd", work, "-m", "Work", "--except", "notes.txt", "--json");
        assertThat(done.err()).contains("? made.txt", "--except leaves it out");
        assertThat(done.json().get("inferred")).isEqualTo(Json.array("made.txt"));
        assertThat(shell("git show --name-only --format=")).isEqualTo("made.txt\n");
    }

    @Test
    void aHookThatAddsEverythingCommitsNothingOfTheUsers() throws Exception {
        turn("sed -i.bak '1s/^/top\\\n/' unstaged.txt; rm *.bak");
        shell("mkdir -p .git/hooks; cd .git/hooks; printf '#!/bin/sh\\ngit add -A' > pre-commit; chmod +x pre-commit");

        assertThat(reins.run("commit", "--cwd", work, "-m", "Work").err()).contains("Committed 1 file (+1)");
        assertThat(shell("git status --porcelain")).isEqualTo("M  staged.txt\n M unstaged.txt\n?? untracked.txt\n");
    }
}
