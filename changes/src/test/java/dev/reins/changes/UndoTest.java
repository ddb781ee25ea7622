package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.changes.RestoreResult.RestoreStatus;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndoTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    @Test
    void repeatedUndoWalksBackAndRedoWalksForward() {
        project.commit("echo 0 >a");
        project.turn(ledger, "echo 1 >a");
        project.turn(ledger, "echo 2 >a");
        project.turn(ledger, "true");

        assertThat(List.of(ledger.restore(UNDO).turn(), ledger.restore(UNDO).turn()))
                .containsExactly(2, 1);
        assertThat(ledger.restore(UNDO).status()).isEqualTo(RestoreStatus.NOTHING);
        assertThat(project.work.resolve("a")).hasContent("0");
        assertThat(List.of(ledger.restore(REDO).turn(), ledger.restore(REDO).turn()))
                .containsExactly(1, 2);
        assertThat(ledger.restore(REDO).status()).isEqualTo(RestoreStatus.NOTHING);
        assertThat(project.work.resolve("a")).hasContent("2");
    }

    @Test
    void aStoreThatIsRemovedStartsOverAtTheNextTurn() throws IOException {
        project.commit("echo 0 >a");
        project.turn(ledger, "echo 1 >a");
        ledger.beginTurn(2, SnapshotProgress.NONE);
        PrivateFiles.deleteTree(project.store);
        assertThatThrownBy(ledger::endTurn).hasMessageContaining("were removed");

        ledger.beginTurn(3, SnapshotProgress.NONE);
        TestProject.startCommand(ledger);
        project.sh("echo 3 >a");
        ledger.endTurn();
        assertThat(Ledger.lastTurn(project.store)).isEqualTo(3);
        assertThat(ledger.restore(UNDO).turn()).isEqualTo(3);
        assertThat(project.work.resolve("a")).hasContent("1");
    }

    @Test
    void aLaterEditStopsEverythingAndWhatForceOverwritesComesBackWithRedo() throws IOException {
        project.commit("echo 0 >a; echo 0 >b; echo 0 >c; echo 0 >other");
        project.turn(ledger, "echo 1 >a; echo 1 >b; echo 1 >c");
        project.sh("seq 2 100001 >a; echo 0 >c; echo mine >other");
        Map<String, String> mine = project.disk();

        assertThat(ledger.restore(UNDO))
                .isEqualTo(new RestoreResult(
                        RestoreStatus.CONFLICTS,
                        1,
                        List.of("a", "b", "c"),
                        List.of("a"),
                        List.of(),
                        List.of("a", "b", "c"),
                        List.of(),
                        List.of(),
                        false));
        assertThat(project.disk()).isEqualTo(mine);
        ledger.restore(UNDO.forced(true));
        assertThat(project.sh("cat a b c other")).isEqualTo("0\n0\n0\nmine\n");

        project.sh("echo again >b");
        assertThat(ledger.restore(REDO).conflicts()).containsExactly("b");
        ledger.restore(REDO.forced(true));
        assertThat(project.sh("wc -l <a | tr -d ' '; cat b c")).isEqualTo("100000\n1\n1\n");
    }

    @Test
    void whatAForcedRedoOverwritesComesBackWithUndo() {
        project.commit("echo 0 >a");
        project.turn(ledger, "echo 1 >a");
        ledger.restore(UNDO);
        project.sh("echo mine >a");

        ledger.restore(REDO.forced(true));
        ledger.restore(UNDO);

        assertThat(project.work.resolve("a")).hasContent("mine");
        assertThat(ledger.turns().getFirst().undoable()).isZero();
    }

    @Test
    void aFolderThatAForcedRedoClearedAwayComesBackWithUndo() throws IOException {
        project.commit("");
        project.turn(ledger, "echo 1 >a");
        ledger.restore(UNDO);
        project.sh("mkdir -p a/deep; echo mine >a/deep/b");
        Map<String, String> mine = project.disk();

        assertThat(ledger.restore(REDO.forced(true)).conflicts()).contains("a/deep/b");
        assertThat(project.work.resolve("a")).hasContent("1");
        ledger.restore(UNDO);

        assertThat(project.disk()).isEqualTo(mine);
        assertThat(ledger.restore(UNDO.ofTurn(1, List.of())).status()).isEqualTo(RestoreStatus.NOTHING);
    }

    @Test
    void aFileThatIsSavedWhileAnUndoRunsIsNotOverwritten() throws IOException {
        project.commit("echo 0 >a");
        project.turn(ledger, "echo 1 >a");
        try (FileRestorer restore = new FileRestorer(project.work, new SnapshotStore(project.store, project.env))) {
            assertThat(restore.plan(new StepLog(project.store, Clock.systemUTC())
                            .refresh()
                            .toUndo(1)))
                    .isEmpty();
            project.sh("echo mine >a");

            assertThatThrownBy(restore::apply).hasMessage("a changed meanwhile");
        }
        assertThat(project.sh("ls -A; cat a")).isEqualTo(".git\na\nmine\n");
    }

    @Test
    void neverWritesThroughALinkThatReplacedAFolder() throws IOException {
        project.commit("mkdir dir; echo 0 >dir/a");
        project.turn(ledger, "echo 1 >dir/a; echo 1 >dir/b");
        project.sh("mv dir ../outside; ln -s ../outside dir");
        Map<String, String> linked = project.disk();

        assertThat(ledger.restore(UNDO).conflicts()).contains("dir");
        ledger.restore(UNDO.forced(true));

        assertThat(project.sh("cat dir/* ../outside/*")).isEqualTo("0\n1\n1\n");
        ledger.restore(REDO);
        assertThat(project.disk()).isEqualTo(linked);
    }

    @Test
    void theUsersFilesInAFolderThatTheTurnMadeAreKept() throws IOException {
        project.commit("echo 0 >swapped");
        project.turn(ledger, "rm swapped; mkdir swapped made; touch swapped/a made/a");
        project.sh("echo mine >made/mine; echo mine >swapped/mine");
        Map<String, String> mine = project.disk();

        assertThat(ledger.restore(UNDO).conflicts()).containsExactly("swapped/mine");
        ledger.restore(UNDO.forced(true));
        assertThat(project.sh("cat swapped made/*")).isEqualTo("0\nmine\n");
        ledger.restore(REDO);
        assertThat(project.disk()).isEqualTo(mine);
    }

    @Test
    void filesAreRevertedAndKeptOneByOne() {
        project.commit("seq 9 >old; echo 0 >a");
        project.turn(ledger, "mv old new; echo 1 >a; mkdir dir; touch dir/x dir/y");

        assertThat(ledger.restore(UNDO.ofTurn(1, List.of("new"))).paths()).containsExactly("new", "old");
        ledger.restore(UNDO.ofTurn(1, List.of("dir/x")));
        ledger.restore(UNDO.ofTurn(1, List.of("./dir/")));
        assertThat(project.sh("ls")).isEqualTo("a\nold\n");
        ledger.restore(REDO.ofTurn(1, List.of("dir/x")));

        assertThat(ledger.changes(1).files())
                .filteredOn(FileChange::reverted)
                .extracting(FileChange::path)
                .containsExactly("dir/y", "new");
        assertThat(TestProject.summary(ledger.changes())).containsExactly("MODIFIED a", "ADDED dir/x");
        assertThatThrownBy(() -> ledger.restore(UNDO.ofTurn(1, List.of("a", "typo"))))
                .hasMessageContaining("typo");
        assertThatThrownBy(() -> ledger.restore(UNDO.ofTurn(7, List.of()))).hasMessageContaining("turn 7");
    }

    @Test
    void theSessionsChangesLeaveOutWhatOnlyTheUserEdited() {
        project.commit("echo 0 >a; echo 0 >mine");
        project.turn(ledger, "echo 1 >a; touch passing");
        project.sh("echo 1 >mine");
        project.turn(ledger, "echo 2 >>a; rm passing");

        Changes session = ledger.changes();

        assertThat(TestProject.summary(session)).containsExactly("MODIFIED a");
        assertThat(List.of(session.linesAdded(), session.linesRemoved())).containsExactly(2, 1);
    }

    @Test
    void theSessionsChangesLeaveOutALineThatTheUserEditedBetweenTurns() throws IOException {
        project.commit("seq 40 >a");
        project.turn(ledger, "sed -i.old 2s/.*/first/ a; rm a.old");
        project.sh("sed -i.old 20s/.*/mine/ a; rm a.old");
        project.turn(ledger, "sed -i.old 39s/.*/second/ a; rm a.old");

        project.patch(ledger.changes());

        assertThat(project.sh("git apply -R ~/patch; git diff -U0 | grep '^[-+][^-+]'"))
                .isEqualTo("-20\n+mine\n");
    }

    @Test
    void undoAndRedoKeepLaterEditsToOtherLines() {
        project.commit("seq 9 >a");
        project.turn(ledger, "{ echo agent; seq 2 9; } >a");
        project.sh("echo mine >>a; chmod 600 a");

        assertThat(ledger.restore(UNDO).merged()).containsExactly("a");
        assertThat(project.sh("xargs <a; ls -l a | cut -c1-10")).isEqualTo("1 2 3 4 5 6 7 8 9 mine\n-rw-------\n");
        assertThat(ledger.changes().files()).isEmpty();
        assertThat(ledger.restore(UNDO).status()).isEqualTo(RestoreStatus.NOTHING);

        project.sh("echo more >>a");
        ledger.restore(REDO);
        assertThat(project.sh("xargs <a")).isEqualTo("agent 2 3 4 5 6 7 8 9 mine more\n");
        assertThat(ledger.changes().linesAdded()).isOne();
        ledger.restore(UNDO);
        assertThat(project.sh("xargs <a")).isEqualTo("1 2 3 4 5 6 7 8 9 mine more\n");
    }

    @Test
    void theAgentIsToldOnlyWhatDiffersFromWhatItKnows() {
        project.commit("");
        project.turn(ledger, "touch a");
        ledger.restore(UNDO);
        ledger.restore(REDO);
        assertThat(ledger.unreportedReverts()).isEmpty();

        ledger.restore(UNDO);
        assertThat(project.ledger().unreportedReverts()).containsExactly(new UnreportedRevert(1, true, List.of("a")));
        ledger.markReported();
        assertThat(project.ledger().unreportedReverts()).isEmpty();
        ledger.restore(REDO);
        assertThat(ledger.unreportedReverts()).containsExactly(new UnreportedRevert(1, false, List.of("a")));
    }

    @Test
    void nothingIsRestoredDuringATurnButAnotherLedgerMayRead() {
        project.commit("");
        project.turn(ledger, "touch a");
        ledger.beginTurn(2, SnapshotProgress.NONE);

        assertThatThrownBy(() -> ledger.restore(UNDO)).hasMessageContaining("a turn is running");
        Ledger reader = project.ledger();
        assertThat(TestProject.summary(reader.changes())).containsExactly("ADDED a");
        assertThat(reader.openTurn()).hasValue(2);
        ledger.endTurn();
        assertThat(reader.turns()).hasSize(2);
    }
}
