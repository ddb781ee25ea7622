package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as unmerged, and the ways out of a conflict. The file {@code a} starts with the lines 1 to 9. */
class WorktreeMergeTest {
    /** A shell function that replaces one line of {@code a}. */
    private static final String LINE =
            "line() { awk -v n=$1 -v t=\"$2\" '{print NR==n ? t : $0}' a >~/t; cat ~/t >a; }\n";

    private TestProject project;
    private Worktree worktree;

    @BeforeEach
    void makeWorktree(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch).commit("seq 9 >a; echo old >b");
        worktree = Worktree.create(
                project.work, null, project.root.resolve("data/tree"), "reins/one", project.env, planned -> {});
    }

    private void agent(String script) {
        project.sh(worktree.path(), LINE + script);
    }

    private void user(String script) {
        project.sh(LINE + script);
    }

    private Worktree.BroughtBack merge() {
        return merge(Worktree.Resolution.NONE);
    }

    private Worktree.BroughtBack merge(Worktree.Resolution resolution) {
        return worktree.bringBack(Worktree.MergeOptions.PLAIN.with(resolution), null);
    }

    private Worktree.BroughtBack mergeCommits(Worktree.Resolution resolution) {
        return worktree.bringBack(new Worktree.MergeOptions(resolution, true, false), null);
    }

    private String a() {
        return project.sh("cat a").strip().replace('\n', ' ');
    }

    private void conflictOnLineFive() {
        user("line 5 'timeout = 30'");
        agent("line 5 'retries = 4'; line 9 nine; echo new >c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git restore .; git clean -fdq",
                "git stash -uq",
                "git add .; git commit -qm take; git revert --no-edit HEAD",
                "git add .; git commit -qm take; git reset -q --hard HEAD~",
                "git checkout -qb other; git add .; git commit -qm take; git checkout -q main"
            })
    void workThatLeftTheCheckoutAgainIsUnmerged(String discard) {
        agent("line 1 one; echo new >c; rm b; git add .; git commit -qm work");
        merge();
        assertThat(worktree.unmerged().isEmpty()).isTrue();

        user(discard);

        assertThat(worktree.unmerged().files()).containsExactly("a", "b", "c");
        assertThat(worktree.unmerged().commits()).hasSize(1);
        assertThat(merge().files()).containsExactly("a", "b", "c");
        assertThat(a()).isEqualTo("one 2 3 4 5 6 7 8 9");
    }

    @Test
    void oneRevertedPlaceIsUnmergedWhileAnEditedOneStaysTheUsers() {
        agent("line 1 'say hello'; line 9 nine");
        merge();
        user("line 1 'say hello twice'");
        assertThat(worktree.unmerged().isEmpty()).isTrue();

        user("line 9 9");

        assertThat(worktree.unmerged().files()).containsExactly("a");
        assertThat(merge().conflicts()).isEmpty();
        assertThat(a()).isEqualTo("say hello twice 2 3 4 5 6 7 8 nine");
    }

    @Test
    void mergedLinesThatTheUserRewroteAreNoConflictButKeepTheDropAsking() {
        agent("line 1 one");
        merge();
        user("line 1 mine");
        agent("echo new >c");

        Worktree.BroughtBack second = merge();

        assertThat(second.files()).containsExactly("c");
        assertThat(second.superseded()).containsExactly("a");
        assertThat(worktree.unmerged().files()).containsExactly("a");
        assertThat(merge(Worktree.Resolution.OURS).resolved()).containsExactly("a");
        assertThat(a()).startsWith("mine 2");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void mergedLinesThatWereCommittedMayBeRewrittenFreely() {
        agent("line 1 one");
        merge();
        user("git commit -qam take; line 1 mine");

        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void anEditBesideDiscardedWorkDoesNotPassForIt() {
        agent("line 1 one");
        merge();
        user("git restore .; line 2 mine");

        assertThat(worktree.unmerged().files()).containsExactly("a");
        assertThat(merge().conflicts()).containsExactly("a");
    }

    @Test
    void theWorktreeCanChangeOrTakeBackWhatWasMerged() {
        agent("line 1 one; echo new >c; chmod +x b");
        merge();
        agent("line 1 uno; rm c; chmod -x b");

        assertThat(merge().files()).containsExactly("a", "b", "c");
        assertThat(a()).startsWith("uno 2");
        assertThat(project.sh("git status --porcelain")).isEqualTo(" M a\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"git revert --no-edit HEAD", "git reset -q --hard HEAD~"})
    void aRebaseDoesNotMakeTheUsersCommitsTheWorktreesWork(String takeBack) {
        agent("echo one >c; git add .; git commit -qm one");
        merge();
        user("git add .; git commit -qm take; echo debug >b; git commit -qam mine");
        agent("git rebase -q main; echo two >d; git add .; git commit -qm two");
        user(takeBack);

        assertThat(merge().files()).containsExactly("d");
        assertThat(project.work.resolve("b")).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git clone -q . ../other; (cd ../other; echo debug >b; git commit -qam x); git pull -q ../other main",
                "git checkout -qb side; echo debug >b; git commit -qam x; git checkout -q main; git cherry-pick -x side"
            })
    void commitsThatTheUserPulledOrPickedAndThenResetDoNotComeBack(String take) {
        agent("echo one >c; git add .; git commit -qm one");
        user(take);
        agent("git rebase -q main");
        user("git reset -q --hard HEAD~");

        assertThat(merge().files()).containsExactly("c");
    }

    @ParameterizedTest
    @CsvSource({"HEAD~, true, 5", "HEAD~2, true, 5", "HEAD~, line 5 five, five", "HEAD~2, line 5 five, five"})
    void aResetAfterARebaseLeavesTheWorktreeJustItsOwnWork(String commit, String further, String fifth) {
        agent("line 1 one; echo new >c; git add .; git commit -qm one");
        merge();
        user("git add .; git commit -qm take; line 9 debug; echo debug >b; git commit -qam mine");
        agent("git rebase -q main; " + further);
        user("git reset -q --hard " + commit);

        assertThat(merge().conflicts()).isEmpty();

        assertThat(a()).isEqualTo("one 2 3 4 " + fifth + " 6 7 8 9");
        assertThat(project.sh("cat b c")).isEqualTo("old\nnew\n");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void theWorktreesCommitsStayItsWorkWhenTheUserResetsAMergeOfThem() {
        agent("line 1 one; git commit -qam one");
        user("git merge -q --no-ff --no-edit reins/one");
        agent("git rebase -q main");
        user("git reset -q --hard HEAD~");

        assertThat(merge().files()).containsExactly("a");
    }

    @Test
    void aWorktreeWhoseRebaseHasStoppedIsNotMerged() {
        agent("line 1 one; git commit -qam one");
        user("line 1 mine; git commit -qam mine");
        agent("git rebase -q main >/dev/null 2>&1 || true");

        assertThatThrownBy(this::merge).hasMessageContaining("under way in " + worktree.path());
        assertThat(a()).startsWith("mine 2");
    }

    @Test
    void aRebaseKeepsWhatAnUncommittedMergeBrought() {
        agent("line 1 one; git commit -qam one");
        user("line 9 nine; git commit -qam mine");
        merge();
        agent("git rebase -q main; line 1 uno");

        assertThat(merge().conflicts()).isEmpty();
        assertThat(a()).isEqualTo("uno 2 3 4 5 6 7 8 nine");
    }

    @Test
    void commitsThatTheUserSquashedAreMerged() {
        agent("line 1 one; git commit -qam one; line 9 nine; git commit -qam two");
        user("git merge -q --squash reins/one; git commit -qm both; line 5 mine");

        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void aMergeThatAnEarlierReleaseNotedInARefStillCounts() {
        agent("""
                line 1 one; git add .
                git update-ref refs/reins/brought-back/reins/one $(git commit-tree -p HEAD -m x $(git write-tree))
                git reset -q; line 1 uno
                """);
        user("line 1 one");

        assertThat(merge().conflicts()).isEmpty();
        assertThat(a()).startsWith("uno 2");
        worktree.drop(false);
        assertThat(project.sh("git for-each-ref refs/reins")).isEmpty();
    }

    @Test
    void aConflictComesWithItsLines() {
        conflictOnLineFive();

        assertThat(merge().conflictDetails())
                .containsExactly(new Worktree.Conflict(
                        "a",
                        "both changed it",
                        List.of(new Worktree.ConflictLines(
                                5, List.of("timeout = 30"), List.of("5"), List.of("retries = 4")))));
        assertThat(merge().conflicts()).containsExactly("a");
        assertThat(project.work.resolve("c")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "OURS, timeout = 30",
        "THEIRS, retries = 4",
        "MARKERS, <<<<<<< checkout timeout = 30 ======= retries = 4 >>>>>>> worktree"
    })
    void aResolutionSettlesTheConflictForGoodAndBringsTheRest(Worktree.Resolution resolution, String fifth) {
        conflictOnLineFive();

        assertThat(merge(resolution).resolved()).containsExactly("a");

        assertThat(a()).isEqualTo("1 2 3 4 " + fifth + " 6 7 8 nine");
        assertThat(project.work.resolve("c")).exists();
        user("line 1 mine");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true | timeout = 30\\nretries = 4",
                "true | retries = 4\\ntimeout = 30",
                "true | timeout = 30, retries = 4",
                "false | timeout = 30\\nretries = 4",
                "false | timeout = 30, retries = 4"
            })
    void linesThatWereCombinedByHandInEitherPlaceAreAccepted(boolean inCheckout, String combined) {
        conflictOnLineFive();
        merge();
        project.sh(inCheckout ? project.work : worktree.path(), LINE + "line 5 '" + combined + "'");

        assertThat(merge().conflicts()).isEmpty();

        assertThat(a()).isEqualTo("1 2 3 4 " + combined.replace("\\n", " ") + " 6 7 8 nine");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a\\nb | A\\nb | a | A | A2\\nb",
                "a\\nb | a\\nB | a | a | a\\nB2",
                "f(a, b) | g(a, b) | f(a) | g(a) | g(a, c)",
                "a < b | a < c | a <= b | a <= c | a < d",
                "a\\nb | a\\nB | a\\n  b | a\\n  B | a\\nC",
                "x | user | agent | user_agent | user_own"
            })
    void aRemovalASignOrAnIndentIsCombinedOnceItIsThere(
            String base, String mine, String theirs, String combined, String lacking) {
        String write = "printf '%s\\n' >c";
        user(write.formatted(base) + "; git add .; git commit -qm base; " + write.formatted(mine));
        agent("git rebase -q main; " + write.formatted(theirs));
        assertThat(merge().conflicts()).containsExactly("c");
        user(write.formatted(lacking));
        assertThat(merge().conflicts()).containsExactly("c");

        user(write.formatted(combined));

        assertThat(merge().conflicts()).isEmpty();
        assertThat(project.work.resolve("c")).hasContent(combined.replace("\\n", "\n"));
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void whateverTakesThePlaceOfMarkersSettlesTheConflict() {
        conflictOnLineFive();
        merge(Worktree.Resolution.MARKERS);

        user("seq 9 >a; line 5 'attempts = 5'; line 9 nine");

        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void aCombinationThatIsThrownAwayIsAConflictAgain() {
        conflictOnLineFive();
        user("git commit -qam mine");
        merge();
        user("line 5 'timeout = 30, retries = 4'");
        merge();
        user("git restore .");

        assertThat(merge().conflicts()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({
        "true, timeout = 60",
        "true, timeout = 30; retries = 5",
        "false, retries = 4; timeout = 31",
        "false, <<<<<<< checkout\\ntimeout = 30\\n=======\\nretries = 4\\n>>>>>>> worktree"
    })
    void anEditThatLacksPartOfTheOtherSideOrHasMarkersIsNoCombination(boolean inCheckout, String edit) {
        conflictOnLineFive();
        merge();
        project.sh(inCheckout ? project.work : worktree.path(), LINE + "line 5 '" + edit + "'");

        assertThat(merge().conflicts()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"OURS, b:mine bin:mine d:mine", "THEIRS, bin:theirs d/x:theirs", "MARKERS, b:mine bin:mine d:mine"})
    void conflictsWithoutLinesAreSettledWhole(Worktree.Resolution resolution, String files) {
        user("echo mine >b; printf 'mine\\0' >bin; echo mine >d");
        agent("rm b; printf 'theirs\\0' >bin; mkdir d; echo theirs >d/x; line 1 one");
        assertThat(merge().conflicts()).containsExactly("b", "bin", "d");

        merge(resolution);

        assertThat(project.sh(
                        "for f in b bin d d/x; do if [ -f $f ]; then echo $f:$(tr -d '\\0' <$f); fi; done | xargs"))
                .isEqualTo(files + "\n");
        assertThat(a()).startsWith("one");
        assertThat(worktree.unmerged().files())
                .isEqualTo(resolution == Worktree.Resolution.MARKERS ? List.of("b", "bin", "d/x") : List.of());
    }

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
