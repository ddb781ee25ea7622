package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a merge writes, and what it leaves as it was. */
class WorktreeMergeTest extends WorktreeFixture {
    @Test
    void aPlainMergeChangesNeitherTheIndexNorAnyRef() {
        agent("line 1 one; git commit -qam one; echo new >c");
        String state = "cksum .git/index; git for-each-ref; git count-objects";
        String before = project.sh(state);

        assertThat(merge().files()).containsExactly("a", "c");

        assertThat(project.sh(state)).isEqualTo(before);
    }

    @Test
    void keptCommitsAreFastForwardedAndTheRestStaysAsItWas() {
        agent("line 1 one; git commit -qam one; echo new >c");
        user("line 9 mine; echo staged >b; git add b");

        assertThat(mergeCommits(Worktree.Resolution.NONE).commits())
                .singleElement()
                .asString()
                .endsWith(" one");

        assertThat(project.sh("git rev-parse HEAD")).isEqualTo(project.sh("git rev-parse reins/one"));
        assertThat(project.sh("git status --porcelain")).isEqualTo(" M a\nM  b\n?? c\n");
        assertThat(a()).isEqualTo("one 2 3 4 5 6 7 8 mine");
    }

    @Test
    void keptCommitsGetAMergeCommitWhoseConflictsAreSettled() {
        conflictOnLineFive();
        user("git commit -qam mine");
        agent("git add .; git commit -qm theirs");
        assertThat(mergeCommits(Worktree.Resolution.NONE).conflicts()).containsExactly("a");

        mergeCommits(Worktree.Resolution.THEIRS);

        assertThat(project.sh("git status --porcelain; git log -1 --format=%s; git log -1 --format=%s HEAD^2"))
                .isEqualTo("Merge branch 'reins/one'\ntheirs\n");
        assertThat(a()).isEqualTo("1 2 3 4 retries = 4 6 7 8 nine");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"line 9 staged; git add a", "touch .git/refs/heads/main.lock"})
    void commitsThatCannotBeKeptLeaveAllAsItWas(String obstacle) throws IOException {
        agent("line 1 one; echo new >c; git add .; git commit -qm one");
        user(obstacle);
        Map<String, String> before = project.disk();
        String state = project.sh("git rev-parse HEAD; git ls-files --stage");

        assertThatThrownBy(() -> mergeCommits(Worktree.Resolution.NONE)).isInstanceOf(ChangesException.class);

        assertThat(project.disk()).isEqualTo(before);
        assertThat(project.sh("git rev-parse HEAD; git ls-files --stage")).isEqualTo(state);
        assertThat(worktree.unmerged().files()).containsExactly("a", "c");
    }

    @Test
    void anInterruptThatComesOnceFilesAreWrittenLetsTheMergeFinish() throws Exception {
        agent("for i in $(seq 100 399); do echo $i >f$i; done");
        FutureTask<Worktree.BroughtBack> merging = new FutureTask<>(this::merge);
        Thread thread = Thread.ofPlatform().start(merging);
        while (Files.notExists(project.work.resolve("f100")) && thread.isAlive()) {
            Thread.onSpinWait();
        }

        thread.interrupt();

        assertThat(merging.get().files()).hasSize(300);
        assertThat(project.disk()).isEqualTo(TestProject.disk(worktree.path()));
        assertThat(worktree.stateFolder()).isDirectoryNotContaining("glob:**/scratch-*");
    }

    @Test
    void theDiffIsAPatchOfWhatAMergeWouldWrite() throws IOException {
        agent("line 1 one; printf '\\0\\1' >bin; mv b moved");
        user("line 9 mine");
        Files.write(project.root.resolve("patch"), worktree.diff(List.of(), Worktree.DiffFormat.PATCH));
        assertThat(new String(worktree.diff(List.of("bin"), Worktree.DiffFormat.STAT), UTF_8))
                .contains("bin", "1 file changed");

        user("git apply ~/patch");

        assertThat(a()).isEqualTo("one 2 3 4 5 6 7 8 mine");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
        assertThat(worktree.diff(List.of(), Worktree.DiffFormat.PATCH)).isEmpty();
    }

    /** On a disk that ignores letter case this is a test of that. On any other, the outcome has to be the same. */
    @Test
    void aRenameInLetterCaseTakesTheUsersEditsAlong() {
        agent("mv a tmp; mv tmp A");
        user("line 9 mine");

        assertThat(merge().conflicts()).isEmpty();

        assertThat(project.sh("ls; tail -1 A")).isEqualTo("A\nb\nmine\n");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void aFileThatGitOnlyStoppedTrackingIsNotDeleted() {
        agent("git rm -q --cached b; echo b >.gitignore");

        assertThat(merge().files()).containsExactly(".gitignore");
    }
}
