package dev.reins.changes;

import static dev.reins.changes.TestProject.UNDO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.changes.FileChange.ChangeKind;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    @Test
    void theUsersRepositoryIsNeverWrittenAndNoneOfItsProgramsRun() throws IOException {
        project.commit("echo 1 >a; echo 1 >b").sh("""
                echo 2 >a; git stash -q; echo 3 >a; git add a; echo 4 >a; echo 2 >b; printf 'x\\r\\n$Id$\\n' >new
                echo '* text ident filter=spy diff=spy' >.gitattributes
                """);
        String status = project.sh("git status --porcelain");
        project.sh("""
                printf '#!/bin/sh\\ntouch ~/ran\\n' >~/spy; chmod +x ~/spy; cp .git/config ~/config
                for key in core.fsmonitor filter.spy.clean filter.spy.smudge diff.external; do git config $key ~/spy; done
                git config core.fileMode false; git config core.autocrlf true; git config --global diff.noprefix true
                """);
        Map<String, String> repository = TestProject.disk(project.work.resolve(".git"));
        Map<String, String> files = project.disk();
        project.env.put("GIT_DIR", "/nowhere");
        ledger = project.ledger();
        project.env.remove("GIT_DIR");

        Changes changes = project.turn(ledger, "echo agent >a; chmod +x b; rm new");
        assertThat(TestProject.summary(changes)).containsExactly("MODIFIED a", "MODE b", "DELETED new");
        assertThat(project.patch(changes)).content().startsWith("diff --git a/a b/a\n");
        ledger.restore(UNDO);

        assertThat(project.disk()).isEqualTo(files);
        assertThat(TestProject.disk(project.work.resolve(".git"))).isEqualTo(repository);
        assertThat(project.root.resolve("ran")).doesNotExist();
        assertThat(project.sh("cp ~/config .git/config; git status --porcelain"))
                .isEqualTo(status);
    }

    @Test
    void namesEachKindOfChange() throws IOException {
        project.commit("seq 20 >moved; seq 3 >edited; echo x >linked; echo x >secret; printf '\\0a' >image");

        Changes changes = project.turn(
                ledger, "mv moved é; seq 2 5 >edited; ln -sf edited linked; chmod 600 secret; printf '\\0b' >image");

        assertThat(changes.files())
                .containsExactly(
                        change(ChangeKind.MODIFIED, "edited", null, 0100644, 0100644, false, 2, 1),
                        change(ChangeKind.MODIFIED, "image", null, 0100644, 0100644, true, 0, 0),
                        change(ChangeKind.TYPE, "linked", null, 0100644, 0120000, false, 1, 1),
                        change(ChangeKind.MODE, "secret", null, 0100644, 0100600, false, 0, 0),
                        change(ChangeKind.RENAMED, "é", "moved", 0100644, 0100644, false, 0, 0));
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        changes.only(changes.files().subList(1, 5)).writeReadable(shown);
        assertThat(shown.toString(UTF_8))
                .contains("rename to é", "Binary files", "new mode 100600")
                .doesNotContain("a/edited");
    }

    private static FileChange change(
            ChangeKind kind, String path, String oldPath, int from, int to, boolean binary, int added, int removed) {
        return new FileChange(
                kind, path, oldPath, from, to, binary, added, removed, false, ChangeAuthor.INFERRED, false, false);
    }

    @Test
    void aSubfolderCoversItsRepositoryByEveryIgnoreRuleAndGivesAPatchForThat() throws IOException {
        project.commit("mkdir -p sub/out; echo 1 >sub/out/tracked; echo 1 >top").sh("""
                echo out/ >.gitignore; mkdir -p .git/info; echo '*.info' >.git/info/exclude
                echo '*.global' >~/ignore; git config --global core.excludesFile ~/ignore
                """);
        ledger = Ledger.open(project.store, project.work.resolve("sub"), project.options());

        Changes changes =
                project.turn(ledger, "echo 2 >top; cd sub; touch a.info a.global out/new; echo 2 >out/tracked");

        assertThat(changes.files())
                .extracting(file -> file.path() + (file.withheld() ? " withheld" : ""))
                .containsExactly("../top", "a.global withheld", "a.info withheld", "out/new withheld", "out/tracked");
        assertThat(changes.uncovered()).isEmpty();
        project.patch(changes);
        assertThat(project.sh("git apply -R ~/patch; cat top sub/out/tracked; git apply ~/patch; cat top"))
                .isEqualTo("1\n1\n2\n");
        ledger.restore(UNDO.ofTurn(null, List.of("../top")));
        assertThat(project.sh("cat top sub/out/tracked")).isEqualTo("1\n2\n");
    }

    @Test
    void worksInNoRepositoryAndLeavesOutItsOwnFolders() {
        project.sh("echo '*.log' >.gitignore");
        LedgerOptions options = new LedgerOptions(
                LedgerOptions.Purpose.UNDO,
                List.of(),
                1000,
                1 << 20,
                List.of(project.work.resolve("data")),
                null,
                project.env,
                Clock.systemUTC());
        ledger = Ledger.open(project.work.resolve("data/store"), project.work, options);
        assertThat(Ledger.inRepository(project.work)).isFalse();

        assertThat(TestProject.summary(project.turn(ledger, "touch a a.log data/journal; git init -q")))
                .containsExactly("ADDED a");
        assertThat(TestProject.summary(project.turn(ledger, "touch b"))).containsExactly("ADDED b");
        assertThat(Ledger.inRepository(project.work)).isTrue();
    }

    @Test
    void coversALinkedWorktreeAndAWorkspaceThatItsRepositoryIgnores() {
        project.commit("echo scratch >.gitignore; mkdir scratch").sh("git worktree add -q ../linked");
        for (String folder : List.of("../linked", "scratch")) {
            ledger = Ledger.open(
                    project.root.resolve("data/" + folder.length()), project.work.resolve(folder), project.options());
            assertThat(TestProject.summary(project.turn(ledger, "touch " + folder + "/a")))
                    .containsExactly("ADDED a");
        }
    }

    @Test
    void coversTheFilesOfSubmodulesAndNestedRepositoriesByTheirOwnRules() {
        project.commit(
                "git init -q module; (cd module; echo 1 >a; echo '*.o' >.gitignore; git add .; git commit -qm x)");

        Changes changes =
                project.turn(ledger, "echo 2 >module/a; touch module/a.o; git init -q clone; echo 1 >clone/b");

        assertThat(TestProject.summary(changes)).containsExactly("ADDED clone/b", "MODIFIED module/a");
        assertThat(changes.uncovered()).containsExactly(new UncoveredPath("clone/.git", Reason.REPOSITORY));
        ledger.restore(UNDO);
        assertThat(project.sh("cat module/a; ls -A clone")).isEqualTo("1\n.git\n");
    }

    @Test
    void whatIsNotCoveredIsNamedAndNeverUndone() {
        project.commit("for f in big shrinks vanishes; do seq 1000 >$f; done; echo 1 >grows");

        Changes changes = project.turn(ledger, "echo 1 >shrinks; seq 1000 >grows; rm vanishes; mkfifo pipe; touch new");

        assertThat(TestProject.summary(changes)).containsExactly("ADDED new");
        assertThat(ledger.restore(UNDO).uncovered())
                .containsExactly(
                        new UncoveredPath("grows", Reason.TOO_LARGE),
                        new UncoveredPath("pipe", Reason.SPECIAL),
                        new UncoveredPath("shrinks", Reason.TOO_LARGE),
                        new UncoveredPath("vanishes", Reason.TOO_LARGE));
        assertThat(project.sh("ls")).isEqualTo("big\ngrows\npipe\nshrinks\n");
    }

    @Test
    void anUnreadableFileIsNamedAndAReadOnlyFolderIsRestored() throws IOException {
        project.commit(
                        "mkdir closed fixed; echo 1 >closed/a; echo 1 >fixed/a; echo 1 >locked; touch probe; chmod 555 fixed")
                .sh("chmod 0 probe");
        assumeTrue(!Files.isReadable(project.work.resolve("probe")), "root reads everything");

        Changes changes = project.turn(ledger, "chmod 0 locked closed; echo 2 >fixed/a");

        assertThat(changes.uncovered())
                .containsExactly(
                        new UncoveredPath("closed", Reason.UNREADABLE), new UncoveredPath("locked", Reason.UNREADABLE));
        assertThat(ledger.restore(UNDO).paths()).containsExactly("fixed/a");
        assertThat(project.sh("cat fixed/a; ls -ld fixed | cut -c1-10")).isEqualTo("1\ndr-xr-xr-x\n");
    }

    @Test
    void aChangeOfIgnoreRulesNeitherAddsNorDeletesAFile() throws IOException {
        project.commit("printf '.env\\nbuild/\\n' >.gitignore; echo key >.env; mkdir build; echo 1 >build/out")
                .sh("mkdir notes; echo 1 >notes/a; echo 1 >notes/b");
        Map<String, String> before = project.disk();

        Changes changes = project.turn(ledger, "echo notes >.gitignore; echo 2 >notes/b");

        assertThat(TestProject.summary(changes)).containsExactly("MODIFIED .gitignore", "MODIFIED notes/b");
        ledger.restore(UNDO);
        assertThat(project.disk()).isEqualTo(before);
    }

    @Test
    void theOnlyCopyOfAnUncoveredFileIsNotDeletedForHavingMoved() {
        project.commit(
                "printf '/.env\\n/build/\\n' >.gitignore; echo key >.env; mkdir build; echo 1 >build/out; echo 1 >a");

        Changes changes = project.turn(ledger, "mv .env env.txt; mv build dist; mv a b");

        assertThat(TestProject.summary(changes)).containsExactly("RENAMED b", "RENAMED env.txt");
        assertThat(changes.uncovered()).contains(new UncoveredPath("dist", Reason.MOVED_IN));
        assertThat(TestProject.readable(changes)).doesNotContain("key");
        ledger.restore(UNDO);
        assertThat(project.sh("cat a dist/out .env")).isEqualTo("1\n1\nkey\n");
    }

    @Test
    void aGeneratedFileIsNamedIfTheTurnDeletesOrHidesIt() {
        project.commit("echo '*.o' >.gitignore; echo code >b.o");

        // The new file is likely to get the deleted one's inode.
        Changes cleaned = project.turn(ledger, "git clean -fdxq; echo 1 >new; touch a.o");
        Changes hidden = project.turn(ledger, "echo hidden.log >>.gitignore; touch hidden.log");

        assertThat(TestProject.summary(cleaned)).containsExactly("ADDED new");
        assertThat(cleaned.uncovered()).containsExactly(new UncoveredPath("b.o", Reason.IGNORED));
        assertThat(hidden.uncovered()).containsExactly(new UncoveredPath("hidden.log", Reason.IGNORED));
    }

    @Test
    void whateverGitCommandsTheTurnRunsTheFilesComeBack() throws IOException {
        project.commit("echo 0 >a; echo 0 >b").sh("""
                echo staged >a; git add a; echo unstaged >a; echo untracked >u
                """);
        Map<String, String> before = project.disk();
        for (String script : List.of(
                "git stash -qu; git stash clear; git gc -q --prune=now",
                "git clean -fdq; git reset -q --hard",
                "echo 2 >a; git add -A; git commit -qm agent",
                "echo junk >.git/index; rm a")) {
            assertThat(project.turn(ledger, script).files()).as(script).isNotEmpty();
            ledger.restore(UNDO);
            assertThat(project.disk()).as(script).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void followsRulesThatChangeBetweenTurnsHoweverMuchIsTracked(int tracked) {
        project.commit("for i in $(seq %d); do : >$i; done; echo '*.o' >.gitignore".formatted(tracked))
                .sh("mkdir -p .git/info a/b; echo shown >.git/info/exclude; touch shown hidden kept a/b/c");
        ledger.prepare(SnapshotProgress.NONE);
        project.sh("echo hidden >.git/info/exclude");

        Changes changes =
                project.turn(ledger, "echo 1 | tee shown hidden a/b/c a/b/d.o forced.o; rm kept; git add -f forced.o");

        assertThat(TestProject.summary(changes))
                .containsExactly(
                        "MODIFIED a/b/c", "ADDED forced.o", "MODIFIED hidden", "DELETED kept", "MODIFIED shown");
        assertThat(changes.files())
                .filteredOn(FileChange::withheld)
                .extracting(FileChange::path)
                .containsExactly("hidden");
        assertThat(changes.uncovered()).isEmpty();
    }

    @Test
    void coversASubmoduleThatIsNotCheckedOut() {
        project.commit("git init -q module; git -C module commit -q --allow-empty -m x")
                .sh("rm -rf module/.git; echo 0 >module/a");

        Changes changes = project.turn(ledger, "echo 1 >module/a; mkdir module/dir; touch module/dir/b");

        assertThat(TestProject.summary(changes)).containsExactly("MODIFIED module/a", "ADDED module/dir/b");
    }

    @Test
    void takesGitSettingsFromTheEnvironmentButNoOtherRepositoryOrIndex() {
        project.commit("echo 0 >a").sh("echo '*.tmp' >~/ignore");
        Map<String, String> env = new HashMap<>(project.env);
        env.putAll(Map.of(
                "GIT_CONFIG_COUNT",
                "1",
                "GIT_CONFIG_KEY_0",
                "core.excludesFile",
                "GIT_CONFIG_VALUE_0",
                project.root + "/ignore",
                "GIT_WORK_TREE",
                project.root.toString(),
                "GIT_INDEX_FILE",
                project.root + "/index",
                "GIT_OBJECT_DIRECTORY",
                project.root + "/objects",
                "GIT_EXTERNAL_DIFF",
                "false",
                "GIT_DEFAULT_HASH",
                "sha256"));
        ledger = Ledger.open(project.store, project.work, TestProject.options(env));

        assertThat(TestProject.summary(project.turn(ledger, "echo 1 >a; touch b.tmp")))
                .containsExactly("MODIFIED a");
    }

    @Test
    void thePatchAppliesWhereGitConvertsLineEnds() throws IOException {
        project.commit("git config core.autocrlf true; printf '1\\r\\n2\\r\\n' >a");

        project.patch(project.turn(ledger, "printf '1\\r\\ntwo\\r\\n' >a"));
        ledger.restore(UNDO);

        assertThat(project.sh("cat a; git apply ~/patch 2>/dev/null; cat a")).isEqualTo("1\r\n2\r\n1\r\ntwo\r\n");
    }

    @Test
    void seesNewFilesInFoldersThatHeldNothingToCoverAndKeepsThoseFolders() throws IOException {
        project.commit("echo '*.log' >.gitignore; mkdir -p empty/deeper logs; touch logs/a.log");
        Map<String, String> before = project.disk();

        Changes changes = project.turn(ledger, "touch empty/deeper/a logs/b; mkdir -p new/folder; touch new/folder/c");

        assertThat(changes.files()).hasSize(3);
        ledger.restore(UNDO);
        assertThat(project.disk()).isEqualTo(before);
    }

    @Test
    void seesAnEditThatKeepsTheSizeAndTheTime() throws IOException {
        project.commit("echo 0 >a");
        Path file = project.work.resolve("a");
        FileTime time = Files.getLastModifiedTime(file);
        for (int turn = 1; turn < 4; turn++) {
            ledger.beginTurn(turn, SnapshotProgress.NONE);
            TestProject.startCommand(ledger);
            Files.setLastModifiedTime(Files.writeString(file, turn + "\n"), time);
            assertThat(TestProject.summary(ledger.endTurn())).containsExactly("MODIFIED a");
        }
    }

    @Test
    void seesChangesDeepInFoldersThatAreOtherwiseUntouched() {
        project.commit("mkdir -p x/y/z l/in r/in; echo 0 | tee x/y/z/a x/y/b; echo l >l/in/a; echo r >r/in/a");

        Changes changes = project.turn(ledger, """
                touch -r x/y/z/a ~/time; echo 1 >x/y/z/a; touch -r ~/time x/y/z/a; chmod +x x/y/b
                mv l swap; mv r l; mv swap r
                """);

        assertThat(TestProject.summary(changes))
                .containsExactly("MODIFIED l/in/a", "MODIFIED r/in/a", "MODE x/y/b", "MODIFIED x/y/z/a");
    }

    @Test
    void filesThatVanishOrShrinkWhileBeingReadAreTakenAsTheyAre() {
        project.commit("echo 1 >a; echo 1 >b; seq 9 >c");
        ledger.beginTurn(1, (done, total) -> project.sh("rm -f b; echo 1 >c"));

        assertThat(ledger.endTurn().files()).isEmpty();
    }
}
