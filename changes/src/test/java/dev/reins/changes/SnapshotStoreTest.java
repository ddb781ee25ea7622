package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotStoreTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    @Test
    void theStoreIsPrivateAndOutlivesTheRepositoryAndItsSeed() throws IOException {
        project.commit("for i in $(seq 20); do echo $i >$i; done");
        project.turn(ledger, "echo secret >s");
        project.sh("rm s");
        Path second = project.root.resolve("data/two");
        Ledger seeded = Ledger.open(second, project.work, project.options(), project.store);
        Map<String, String> before = project.disk();

        project.turn(seeded, "rm -rf .git *");

        assertThat(Files.isSameFile(second.resolve("base"), project.store.resolve("base")))
                .isTrue();
        project.sh("rm -rf ../data/one");
        Ledger.open(second, project.work, project.options(), null).undo(false);
        assertThat(project.disk()).isEqualTo(before);
        assertThat(project.sh(second, "git cat-file --batch-all-objects --batch"))
                .contains("\n20\n")
                .doesNotContain("secret");
        assertThat(project.sh("find ../data -type f ! -perm 600 -o -type d ! -perm 700"))
                .isEmpty();
    }

    @Test
    void aDamagedSeedIsPassedOver() {
        project.commit("echo 0 >a");
        ledger.prepare(SnapshotProgress.NONE);
        project.sh("echo junk >>../data/one/base");
        Ledger seeded = Ledger.open(project.root.resolve("data/two"), project.work, project.options(), project.store);

        project.turn(seeded, "rm a");
        seeded.undo(false);

        assertThat(project.work.resolve("a")).hasContent("0");
    }

    @Test
    void theFirstSnapshotReportsProgressAndCanBeInterrupted() {
        project.commit("touch a b c");
        assertThatThrownBy(() ->
                        ledger.prepare((done, total) -> Thread.currentThread().interrupt()))
                .hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();

        List<String> heard = new ArrayList<>();
        ledger.prepare((done, total) -> heard.add(done + "/" + total));

        assertThat(heard).containsExactly("1/3", "2/3", "3/3");
    }

    @Test
    void aDamagedStoreChangesNoFile() throws IOException {
        project.commit("echo 0 >a");
        project.turn(ledger, "echo 1 >a; touch b");
        Map<String, String> after = project.disk();
        project.sh("rm ../data/one/objects/pack/*");

        assertThatThrownBy(() -> ledger.undo(false))
                .isInstanceOf(ChangesException.class)
                .hasMessageContaining("damaged");
        assertThat(project.disk()).isEqualTo(after);
    }

    @Test
    void turnsThatOverlapInTimeAndPlaceBothSaySo() {
        project.commit("mkdir left right");
        Ledger left =
                Ledger.open(project.root.resolve("data/left"), project.work.resolve("left"), project.options(), null);
        Ledger right =
                Ledger.open(project.root.resolve("data/right"), project.work.resolve("right"), project.options(), null);

        left.beginTurn(1, SnapshotProgress.NONE);
        assertThat(project.turn(right, "true").shared()).isFalse();
        assertThat(project.turn(ledger, "true").shared()).isTrue();
        assertThat(left.endTurn().shared()).isTrue();

        project.sh("echo '{\"pid\":'$$',\"started\":1,\"workspace\":\"/\"}' >../data/turns/dead.turn");
        assertThat(project.turn(ledger, "true").shared()).isFalse();
        assertThat(project.root.resolve("data/turns")).isEmptyDirectory();
    }

    @Test
    void anUndoDuringAnotherSessionsTurnMakesThatTurnShared() {
        project.commit("");
        project.turn(ledger, "touch a");
        Ledger other = Ledger.open(project.root.resolve("data/two"), project.work, project.options(), null);

        other.beginTurn(1, SnapshotProgress.NONE);
        ledger.undo(false);

        assertThat(other.endTurn().shared()).isTrue();
    }

    @Test
    void saysWhenTheWorkspaceOrGitIsMissing() {
        project.sh("mkdir ../bin; cp $(command -v setsid || command -v true) ../bin");
        Ledger noGit = Ledger.open(
                project.store, project.work, TestProject.options(Map.of("PATH", project.root + "/bin")), null);
        assertThatThrownBy(() -> noGit.prepare(SnapshotProgress.NONE)).hasMessageContaining("git is not installed");

        project.sh(project.root, "rmdir work");
        assertThatThrownBy(() -> ledger.prepare(SnapshotProgress.NONE)).hasMessageContaining("work does not exist");
    }
}
