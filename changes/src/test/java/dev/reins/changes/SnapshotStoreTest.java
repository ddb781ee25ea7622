package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotStoreTest {
    private TestProject project;
    private Ledger ledger;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    @Test
    void theStoreIsPrivateAndWholeWithoutTheRepositoryAndTheOtherStores() throws IOException {
        project.commit("for i in $(seq 20); do echo $i >$i; done");
        project.turn(ledger, "echo secret >s");
        project.sh("rm s");
        Map<String, String> before = project.disk();
        project.turn(project.ledger("two"), "rm -rf .git *");
        assertThat(project.sh("find ../data -type f ! -perm 600 -o -type d ! -perm 700"))
                .isEmpty();

        project.sh("cp -r ../data/two ../backup; rm -rf ../data");
        Path backup = project.root.resolve("backup");
        Ledger.open(backup, project.work, project.options()).restore(UNDO);

        assertThat(project.disk()).isEqualTo(before);
        assertThat(project.sh(backup, "git cat-file --batch-all-objects --batch"))
                .contains("\n20\n")
                .doesNotContain("secret");
    }

    @Test
    void contentIsStoredOnceWhateverSessionsBranchesAndWorktreesHoldIt() {
        String files = "for i in $(seq 250); do head -c 900 /dev/urandom >$i; done";
        project.commit(files).sh("git checkout -qb other; " + files + "; git commit -qam other");
        for (int i = 0; i < 4; i++) {
            project.sh("git checkout -q " + (i % 2 == 0 ? "main" : "other") + "; git worktree add -q --detach ../tree"
                    + i);
            for (Path folder : List.of(project.work, project.root.resolve("tree" + i))) {
                try (Ledger idle = Ledger.open(
                        project.root.resolve("data/" + i + folder.getFileName()), folder, project.options())) {
                    project.turn(idle, "true");
                }
            }
        }

        assertThat(packsOnDisk()).isEqualTo(2);
        project.sh("rm -r ../data/[0-3]*");
        PackPool.removeUnused(project.root.resolve("data/shared"));
        assertThat(project.sh("find ../data -type f ! -name lock")).isEmpty();
    }

    private int packsOnDisk() {
        return Integer.parseInt(
                project.sh("find ../data -name '*.pack' -exec ls -i {} + | awk '{print $1}' | sort -u | wc -l")
                        .strip());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewWorktreeReadsOnlyTheFilesThatDifferFromAnothers(boolean noted) throws IOException {
        project.commit("""
                mkdir -p dir/deep other; for i in $(seq 50); do echo $i | tee dir/$i dir/deep/$i >dir.$i; done; ln -s 1 dir/link
                chmod +x dir/2; echo 1 | tee dir/edited dir/private other/dirty; echo a >dir/filtered""");
        project.sh("echo 2 >other/dirty");
        project.age();
        ledger.prepare(SnapshotProgress.NONE);
        project.sh("""
                git config filter.upper.smudge 'tr a-z A-Z'; git config filter.upper.clean 'tr A-Z a-z'
                mkdir -p .git/info; echo 'filtered filter=upper' >.git/info/attributes
                git worktree add -q ../tree
                """);
        Path tree = project.root.resolve("tree");
        if (noted) {
            Ledger.noteCheckout(tree, project.options());
        }
        project.sh(tree, "echo 2 >dir/edited; chmod 600 dir/private; echo 3 >dir/deep/new");
        project.age();
        project.sh(tree, "git update-index -q --refresh || true; touch ../work/.git/worktrees/tree/index");
        Map<String, String> before = TestProject.disk(tree);
        Ledger there = Ledger.open(project.root.resolve("data/two"), tree, project.options());

        there.prepare((done, total) -> assertThat(total).isLessThan(10));
        project.turn(there, "rm -r ../tree/*");
        there.restore(UNDO);

        assertThat(TestProject.disk(tree)).isEqualTo(before).containsEntry("dir/filtered", "100644 A\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for f in $(find . -name '*.pack'); do truncate -s 20 $f; done",
                "for f in $(find . -name '*.pack'); do touch -r $f time; printf junk | dd of=$f bs=1 seek=99 conv=notrunc; touch -r time $f; done",
                "for f in $(find . -name '*.idx'); do : >$f; done",
                "find . -name '*.pack' -delete",
                "for f in $(find . -name '*.manifest'); do echo junk >>$f; done"
            })
    void damageReachesNeitherALaterSessionNorALaterTurn(String damage) throws IOException {
        project.commit("for i in $(seq 80); do head -c 999 /dev/urandom >$i; done");
        project.turn(ledger, "true");
        Map<String, String> before = project.disk();
        project.age();
        project.sh(project.root.resolve("data"), damage);

        for (Ledger next : List.of(project.ledger("two"), ledger)) {
            project.turn(next, "rm *");
            next.restore(UNDO);
            assertThat(project.disk()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aDamagedLineCostsAtMostItsOwnTurn(int line) {
        project.commit("");
        List.of("a", "b", "c").forEach(name -> project.turn(ledger, "touch " + name));
        project.sh("sed -i.old '%ds/^./x/' ../data/one/steps.jsonl".formatted(line));

        Ledger reopened = project.ledger();
        for (int i = 0; i < 3; i++) {
            reopened.restore(UNDO);
        }

        assertThat(reopened.damagedLines()).isOne();
        assertThat(project.sh("ls")).isEqualTo(line == 3 ? "a\n" : line == 5 ? "b\n" : "");
    }

    @Test
    void aCopyHasTheTurnsUpToItsOwnAndOutlivesTheOriginal() {
        project.commit("");
        List.of("a", "b", "c").forEach(name -> project.turn(ledger, "echo 1 >" + name));
        Ledger copy = project.ledger("two");

        copy.inherit(project.store, 2);
        project.sh("rm -r ../data/one ../data/shared");

        assertThat(TestProject.summary(copy.changes())).containsExactly("ADDED a", "ADDED b");
        copy.restore(UNDO);
        assertThat(project.sh("ls")).isEqualTo("a\nc\n");
        copy.restore(REDO);
        assertThat(project.work.resolve("b")).hasContent("1");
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

        assertThatThrownBy(() -> ledger.restore(UNDO))
                .isInstanceOf(ChangesException.class)
                .hasMessageContaining("damaged");
        assertThat(project.disk()).isEqualTo(after);
    }

    @Test
    void saysWhenTheWorkspaceOrGitIsMissing() {
        project.sh("touch a; mkdir ../bin; cp $(command -v setsid || command -v true) ../bin");
        Ledger noGit =
                Ledger.open(project.store, project.work, TestProject.options(Map.of("PATH", project.root + "/bin")));
        assertThatThrownBy(() -> noGit.prepare(SnapshotProgress.NONE)).hasMessageContaining("git is not installed");

        project.sh(project.root, "rm -r work");
        assertThatThrownBy(() -> ledger.prepare(SnapshotProgress.NONE)).hasMessageContaining("work does not exist");
    }
}
