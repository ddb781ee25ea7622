package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static dev.reins.changes.TestProject.others;
import static dev.reins.changes.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.changes.RestoreResult.LeftFile;
import dev.reins.changes.RestoreResult.RestoreStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributionTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    /** A script that replaces one line of a file in place. */
    private static String line(String file, int number, String text) {
        return "sed '%ds/.*/%s/' %s >~/edited; cat ~/edited >%s".formatted(number, text, file, file);
    }

    @Test
    void whatTheUserEditsAddsAndDeletesBetweenToolsIsLeftUntilItIsNamed() {
        project.commit("mkdir dir; for f in a b c dir/mine dir/gone; do echo 0 >$f; done");
        project.begin(ledger);
        project.user("echo mine >dir/mine; rm dir/gone");
        project.edit(ledger, "a", "echo 1 >a");
        project.command(ledger, "echo 1 >b; rm c; touch dir/made");
        project.user("echo mine >new");

        Changes changes = ledger.endTurn();

        assertThat(changes.files())
                .extracting(file -> file.author() + " " + file.path())
                .containsExactly("AGENT a", "INFERRED b", "INFERRED c", "INFERRED dir/made");
        assertThat(others(changes)).containsExactly("UNKNOWN dir/gone", "UNKNOWN dir/mine", "UNKNOWN new");
        assertThat(ledger.restore(UNDO.ofTurn(1, List.of("dir"))).paths()).containsExactly("dir/made");
        assertThat(ledger.restore(UNDO).left()).contains(new LeftFile("new", ChangeAuthor.UNKNOWN));
        assertThat(project.sh("cat a b c dir/* new")).isEqualTo("0\n0\n0\nmine\nmine\n");

        ledger.restore(UNDO.ofTurn(null, List.of("dir/mine")));
        assertThat(project.work.resolve("dir/mine")).hasContent("0");
        assertThat(ledger.unreportedReverts().getFirst().paths()).doesNotContain("dir/mine");
        ledger.restore(REDO);
        assertThat(project.work.resolve("dir/mine")).hasContent("mine");
    }

    @Test
    void theUsersLinesStayWhereverTheyFallAmongTheAgentsEditsOfOneFile() {
        project.commit("seq 11 >a");
        project.begin(ledger);
        project.user(line("a", 1, "before"));
        project.edit(ledger, "a", line("a", 3, "tool"));
        project.user(line("a", 5, "between"));
        project.command(ledger, line("a", 7, "command"));
        project.user(line("a", 9, "after"));

        Changes changes = ledger.endTurn();
        RestoreResult undone = ledger.restore(UNDO);

        assertThat(TestProject.readable(changes).lines().filter(each -> each.matches("\\+\\w+")))
                .containsExactly("+tool", "+command");
        assertThat(others(changes)).containsExactly("UNKNOWN a");
        assertThat(undone.merged()).containsExactly("a");
        assertThat(project.sh("xargs <a")).isEqualTo("before 2 3 4 between 6 7 8 after 10 11\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLineThatBothWroteStopsTheUndo(boolean agentAgain) {
        project.commit("seq 9 >a");
        project.begin(ledger);
        project.edit(ledger, "a", line("a", 1, "agent"));
        project.user(line("a", 1, "mine"));
        if (agentAgain) {
            project.edit(ledger, "a", line("a", 9, "agent"));
        }
        ledger.endTurn();

        assertThat(ledger.restore(UNDO).conflicts()).containsExactly("a");
        assertThat(project.work.resolve("a")).content().startsWith("mine\n");
    }

    @Test
    void anEditOfTheUsersThatACommandWipedOutComesBack() {
        project.commit("echo 0 >a");
        project.begin(ledger);
        project.user("echo mine >a; echo mine >new");
        project.command(ledger, "git checkout -q a; git clean -fq");
        ledger.endTurn();

        ledger.restore(UNDO);

        assertThat(project.sh("cat a new")).isEqualTo("mine\nmine\n");
    }

    @Test
    void aToolThatIsReportedAfterItsWriteStillOwnsIt() {
        project.commit("");
        project.begin(ledger);
        project.sh("echo 1 >named; echo 1 >commanded");
        Instant now = Instant.ofEpochSecond(0, project.changeTime("commanded")).plusMillis(300);
        Instant later = now.plusSeconds(30);
        ledger.toolRan("command", List.of(new ToolSpan(null, now, now, false, true)));
        ledger.toolRan("edit", List.of(new ToolSpan(project.work.resolve("named"), later, later, false, true)));

        assertThat(ledger.endTurn().files())
                .extracting(FileChange::author)
                .containsExactly(ChangeAuthor.INFERRED, ChangeAuthor.AGENT);
    }

    @Test
    void aFolderThatACommandRenamedComesBack() throws IOException {
        project.commit("mkdir -p old/deep; echo 0 >old/deep/a");
        var before = project.disk();
        project.begin(ledger);
        project.edit(ledger, "old/b", "echo 1 >old/b");
        project.command(ledger, "mv old new");

        assertThat(others(ledger.endTurn())).isEmpty();
        ledger.restore(UNDO);
        assertThat(project.disk()).isEqualTo(before);
    }

    @Test
    void aFolderThatTheUserRenamedStaysThoughACommandRunsBeforeTheNextScan() {
        project.commit("mkdir -p src/deep; echo 0 >src/deep/a");
        project.begin(ledger);
        project.user("mv src lib");
        project.age();
        TestProject.startCommand(ledger);
        project.age();

        assertThat(ledger.endTurn().files()).isEmpty();
    }

    @Test
    void aToolThatWritesNoFilesDoesNotClaimAnEarlierEdit() {
        project.commit("echo 0 >a");
        project.begin(ledger);
        project.user("echo mine >a");
        Instant later = Instant.now().plusSeconds(3);
        ledger.toolRan("read", List.of(new ToolSpan(project.work.resolve("a"), later, later, false, false)));

        assertThat(others(ledger.endTurn())).containsExactly("UNKNOWN a");
    }

    @Test
    void aPullAroundUncommittedWorkIsGitsAlone() {
        project.commit("seq 9 >before; seq 9 >during")
                .sh("git checkout -qb up; echo up | tee -a before >>during; git commit -qam up; git checkout -q main");
        project.sh(line("before", 1, "mine"));
        project.begin(ledger);
        project.user(line("during", 1, "mine"));
        project.command(ledger, "git stash -q; git merge -q up; git stash pop -q");

        assertThat(ledger.endTurn().files()).isEmpty();
    }

    @Test
    void theUsersEditOfALargeFileComesBackAfterACommandDiscardsIt() {
        project.commit("seq 100000 >large");
        ledger = Ledger.open(project.store, project.work, TestProject.options(project.env));
        project.begin(ledger);
        project.user("echo mine >>large");
        project.command(ledger, "git checkout -q .");
        ledger.endTurn();

        ledger.restore(UNDO);

        assertThat(project.work.resolve("large")).content().endsWith("mine\n");
    }

    @Test
    void aLargeFileThatKeepsChangingIsStoredOnlyAFewTimesAndStillAttributed() {
        project.commit("");
        ledger = Ledger.open(project.store, project.work, TestProject.options(project.env));
        project.begin(ledger);
        for (int i = 0; i < 8; i++) {
            project.command(ledger, "seq %d 100000 >large".formatted(i));
        }
        project.user("seq 100001 >mine");
        project.age();
        project.command(ledger, "true");

        Changes changes = ledger.endTurn();

        assertThat(summary(changes)).containsExactly("ADDED large");
        assertThat(others(changes)).containsExactly("UNKNOWN mine");
        assertThat(project.sh(project.store, "git cat-file --batch-all-objects --batch-check")
                        .lines())
                .hasSizeLessThan(7);
    }

    @Test
    void whatAnotherSessionWritesOrUndoesDuringACommandIsThatSessions() {
        project.commit("");
        Ledger second = project.ledger("two");
        Ledger third = project.ledger("three");
        project.turn(third, "echo 1 >undone");
        project.begin(ledger);
        TestProject.startCommand(ledger);
        project.sh("touch own");
        third.restore(UNDO);
        project.begin(second);
        project.edit(second, "named", "touch named");
        second.endTurn();
        project.begin(second);
        project.command(second, "touch commanded");

        Changes changes = ledger.endTurn();

        assertThat(summary(changes)).containsExactly("ADDED own");
        assertThat(others(changes))
                .containsExactly("OTHER_SESSION commanded", "OTHER_SESSION named", "OTHER_SESSION undone");
        assertThat(changes.shared()).isTrue();
        assertThat(summary(second.endTurn())).containsExactly("ADDED commanded");
        assertThat(project.turn(ledger, "true").shared()).isFalse();
        assertThat(project.root.resolve("data/shared/turns")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void filesThatFollowACheckoutStayOnTheNewBranch(String crlf) {
        project.commit("git config core.autocrlf " + crlf + "; seq 9 >edited; echo 0 >followed; echo 0 >removed")
                .sh("""
                        git checkout -qb other; seq 10 >edited; echo 1 >followed; git rm -q removed; echo 1 >added
                        git add -A; git commit -qm other; git checkout -q main
                        """);

        Changes changes = project.turn(ledger, "git checkout -q other; echo agent >>edited; touch made");
        ledger.restore(UNDO);

        assertThat(summary(changes)).containsExactly("MODIFIED edited", "ADDED made");
        assertThat(others(changes)).containsExactly("GIT added", "GIT edited", "GIT followed", "GIT removed");
        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @Test
    void theTurnsOwnCommitsAreItsWorkEvenUnderAPull() {
        project.commit("echo 0 >own; echo 0 >pulled")
                .sh("git clone -q . ../upstream; cd ../upstream; echo 1 >pulled; git commit -qam pulled");

        Changes changes =
                project.turn(ledger, "echo 1 >own; git commit -qam own; git pull -q --rebase ../upstream main");

        assertThat(summary(changes)).containsExactly("MODIFIED own");
        assertThat(others(changes)).containsExactly("GIT pulled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--no-ff -m merged"})
    void aCommitThatTheTurnMadeOnABranchAndMergedIsItsWork(String flags) {
        project.commit("echo 0 >a");

        Changes changes = project.turn(
                ledger,
                "git checkout -qb f; echo 1 >a; git commit -qam a; git checkout -q main; git merge -q f " + flags);

        assertThat(summary(changes)).containsExactly("MODIFIED a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--rebase", "--no-rebase --no-edit"})
    void pulledLinesStayInAFileThatTheAgentChangedToo(String flags) {
        project.commit("seq 9 >a").sh("git clone -q . ../upstream; cd ../upstream; echo up >>a; git commit -qam up");
        project.begin(ledger);
        project.edit(ledger, "a", line("a", 1, "agent"));
        project.command(ledger, "git commit -qam own; git pull -q %s ../upstream main".formatted(flags));
        ledger.endTurn();

        ledger.restore(UNDO);

        assertThat(project.sh("xargs <a")).isEqualTo("1 2 3 4 5 6 7 8 9 up\n");
    }

    @Test
    void withNoReflogAnOlderCommitIsStillGits() {
        project.commit("git config core.logAllRefUpdates false; echo 0 >a").sh("""
                git checkout -qb other; echo 1 >a; GIT_COMMITTER_DATE=2020-01-01T00:00 git commit -qam other; git checkout -q main""");

        assertThat(others(project.turn(ledger, "git checkout -q other"))).containsExactly("GIT a");
    }

    @Test
    void uncommittedWorkThatACheckoutDestroyedComesBack() {
        project.commit("echo 0 >a")
                .sh("git checkout -qb other; echo 1 >a; git commit -qam other; git checkout -q main; echo mine >a");

        project.turn(ledger, "git checkout -qf other");
        ledger.restore(UNDO);

        assertThat(project.work.resolve("a")).hasContent("mine");
    }

    @Test
    void aPersonSeesInferredFilesBeforeTheyAreReverted() {
        project.commit("");
        project.begin(ledger);
        project.edit(ledger, "named", "touch named");
        project.command(ledger, "touch one two");
        ledger.endTurn();
        RestoreRequest asking = new RestoreRequest(RestoreRequest.Direction.UNDO, null, List.of(), false, true);

        RestoreResult seen = ledger.restore(asking);

        assertThat(seen.status()).isEqualTo(RestoreStatus.UNCONFIRMED);
        assertThat(seen.inferred()).containsExactly("one", "two");
        assertThat(project.sh("ls")).isEqualTo("named\none\ntwo\n");
        assertThat(ledger.restore(asking.ofTurn(1, List.of("one"))).status()).isEqualTo(RestoreStatus.DONE);
        assertThat(ledger.restore(asking.confirmed(seen)).paths()).containsExactly("named", "two");
        assertThatThrownBy(() -> ledger.restore(UNDO.ofTurn(null, List.of("one"))))
                .hasMessageContaining("No turn has");
    }
}
