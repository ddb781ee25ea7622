package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static dev.reins.changes.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.changes.RestoreResult.LeftFile;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is covered beyond the files that git lists in the workspace, and the bounds on that. */
class WiderCoverageTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    private String stored() {
        return project.sh(project.store, "git cat-file --batch-all-objects --batch");
    }

    @Test
    void smallIgnoredFilesComeBackAndTheirContentIsInNoDiff() throws IOException {
        project.commit("printf '.env*\\nlocal/\\nnode_modules/\\nmany/\\n' >.gitignore")
                .sh("""
                mkdir local node_modules many; echo secret | tee .env .env.test local/plan
                echo generated | tee node_modules/a many/{1..101}
                """);

        Changes changes =
                project.turn(ledger, "echo secret2 >.env; rm -r .env.test local node_modules many; echo 1 >a");

        assertThat(summary(changes))
                .containsExactly("MODIFIED .env", "DELETED .env.test", "ADDED a", "DELETED local/plan");
        for (Changes each : List.of(changes, ledger.changes())) {
            assertThat(TestProject.readable(each)).contains(".env").doesNotContain("+secret", "-secret");
            assertThat(project.patch(each)).content().contains("b/a").doesNotContain("secret", ".env");
        }
        assertThat(changes.uncovered()).extracting(UncoveredPath::path).containsExactly("many", "node_modules");
        assertThat(stored()).doesNotContain("generated");
        ledger.restore(UNDO);
        assertThat(project.sh("cat .env .env.test local/plan")).isEqualTo("secret\n".repeat(3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mv .env a", "cp .env copy", "mv local conf; echo more >>conf/key", "mv .env b; echo more >>b"})
    void anIgnoredFilesContentIsInNoDiffUnderAnotherName(String script) {
        project.commit("printf '/.env\\n/local/\\n' >.gitignore; echo 0 >a")
                .sh("mkdir local; echo secret | tee .env >local/key");

        Changes changes = project.turn(ledger, script);

        assertThat(changes.files()).isNotEmpty();
        assertThat(TestProject.readable(changes)).doesNotContain("+secret", "-secret");
    }

    @Test
    void aFileThatStopsBeingTrackedAndIsIgnoredIsWithheldFromThenOn() {
        project.commit("mkdir conf; echo secret >conf/key; echo key >.gitignore; git add -f conf/key");
        project.turn(ledger, "true");
        project.sh("git rm -q --cached conf/key; touch conf/other; git add conf/other");
        project.turn(ledger, "true");

        assertThat(TestProject.readable(project.turn(project.ledger("two"), "echo secret2 >conf/key")))
                .contains("conf/key")
                .doesNotContain("secret2");
    }

    @Test
    void anAdditionalDirectoryIsUndoneAndStaysOutOfThePatch() throws IOException {
        project.commit("echo 0 >a").sh("mkdir ../library; echo 0 >../library/b");
        Path library = project.root.resolve("library");
        ledger = Ledger.open(project.store, project.work, project.options(List.of(library), 1 << 20));

        Changes changes = project.turn(ledger, "echo 1 >a; echo there >../library/b");

        assertThat(summary(changes)).containsExactly("MODIFIED " + library + "/b", "MODIFIED a");
        assertThat(TestProject.readable(changes)).contains("+there");
        assertThat(project.patch(changes)).content().contains("b/a").doesNotContain("there");
        project.ledger().restore(UNDO);
        assertThat(project.sh("cat a ../library/b")).isEqualTo("0\n0\n");
    }

    @Test
    void aFileThatAToolNamesFirstIsCoveredWhereverItIs() {
        project.commit("printf 'node_modules/\\n.env\\n' >.gitignore")
                .sh("mkdir node_modules; echo secret | tee node_modules/a ../outside ../late; ln -s ../outside link");
        project.begin(ledger);
        project.edit(ledger, "node_modules/a", "echo 1 >node_modules/a");
        project.edit(ledger, "link", "echo 1 >link");
        project.edit(ledger, ".env", "echo secret >.env");
        project.sh("echo 1 >../late");
        Path late = project.root.resolve("late");
        Instant now = Instant.ofEpochSecond(0, project.changeTime("../late")).plusMillis(5);
        ledger.lookAt(List.of(late));
        ledger.toolRan("late", List.of(new ToolSpan(late, now, now, false, true)));

        Changes changes = ledger.endTurn();
        ledger.restore(UNDO);

        assertThat(changes.files()).hasSize(3).allMatch(FileChange::withheld);
        assertThat(changes.uncovered()).containsExactly(new UncoveredPath(late.toString(), Reason.NAMED_LATE));
        assertThat(project.sh("cat node_modules/a ../outside")).isEqualTo("secret\nsecret\n");
        assertThat(project.work.resolve(".env")).doesNotExist();
    }

    @Test
    void aFileMovedInFromElsewhereIsDeletedOnlyByName() {
        project.commit("echo 0 >a").sh("echo only >../moved; echo other >../far; mkdir ../dir; echo inner >../dir/x");

        // The last two commands are a move from another disk.
        Changes changes = project.turn(ledger, "mv ../moved ../dir .; cp -p a copy; cp -p ../far far; rm ../far");

        assertThat(summary(changes)).containsExactly("ADDED copy", "ADDED dir/x", "ADDED far", "ADDED moved");
        assertThat(ledger.restore(UNDO).left()).extracting(LeftFile::path).containsExactly("dir/x", "far", "moved");
        assertThat(project.sh("ls")).isEqualTo("a\ndir\nfar\nmoved\n");
        ledger.restore(UNDO.ofTurn(null, List.of("moved")));
        assertThat(project.work.resolve("moved")).doesNotExist();
    }

    @Test
    void aFileMovedInOverAnotherIsLeftAndANewIgnoredOneIsRemoved() {
        project.commit("echo 0 >a; echo .env >.gitignore").sh("echo only >../moved");

        project.turn(ledger, "mv ../moved a; echo secret >.env");

        assertThat(ledger.restore(UNDO).paths()).containsExactly(".env");
        assertThat(project.work.resolve("a")).hasContent("only");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rm -rf ~/work", "mv ~/work ~/elsewhere"})
    void aWorkspaceThatTheTurnRemovedComesBack(String script) throws IOException {
        project.commit("mkdir -p sub/deep; echo 0 | tee top sub/a sub/deep/b");
        Map<String, String> before = project.disk();
        ledger = Ledger.open(project.store, project.work.resolve("sub"), project.options());

        project.turn(ledger, script);
        ledger.restore(UNDO);

        assertThat(project.disk()).isEqualTo(before);
        ledger.restore(REDO);
        assertThat(project.sh("find . -type f")).isEmpty();
    }

    @Test
    void theBudgetTakesTheSmallestUntrackedFilesAndNamesTheRest() {
        project.commit("seq 200 >tracked")
                .sh("mkdir data; for i in 1 2 3 4 5; do seq $i 200 >data/$i; done; echo 0 >note; seq 999 >huge");
        // Each file counts as 2 KiB.
        ledger = Ledger.open(project.store, project.work, project.options(List.of(), 4096));
        ledger.prepare(SnapshotProgress.NONE);

        assertThat(ledger.leftOut())
                .containsExactly(
                        new UncoveredPath("4 entries of data/", Reason.OVER_BUDGET),
                        new UncoveredPath("huge", Reason.TOO_LARGE));
        Changes changes = project.turn(ledger, "rm tracked note data/1");
        assertThat(summary(changes)).containsExactly("DELETED note", "DELETED tracked");
        assertThat(changes.uncovered()).containsExactly(new UncoveredPath("data/1", Reason.OVER_BUDGET));
    }

    @Test
    void aFolderWithTooManyEntriesIsNotEvenListed() {
        project.sh("mkdir many; touch many/{1..1001} note");
        ledger = Ledger.open(project.store, project.work, project.options(List.of(), 1 << 20));

        ledger.prepare((done, total) -> assertThat(total).isOne());

        assertThat(ledger.leftOut()).containsExactly(new UncoveredPath("many", Reason.OVER_BUDGET));
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "notes"})
    void aHomeFolderThatIsARepositoryKeepsItsKeysToItself(String workspace) {
        project.commit("echo 0 >.profile").sh("mkdir .ssh notes; echo private >.ssh/id; echo 0 >notes/a");
        project.env.put("HOME", project.work.toString());
        ledger = Ledger.open(project.store, project.work.resolve(workspace), project.options());

        Changes changes = project.turn(ledger, "echo 1 | tee .profile notes/a");

        assertThat(summary(changes)).containsExactly(workspace.equals(".") ? "MODIFIED .profile" : "MODIFIED a");
        assertThat(stored()).doesNotContain("private");
    }
}
