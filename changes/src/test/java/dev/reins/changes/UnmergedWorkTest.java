package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as unmerged, after whatever the user did to the checkout. */
class UnmergedWorkTest extends WorktreeFixture {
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
}
