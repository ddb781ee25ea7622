package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways out of a conflict. */
class WorktreeConflictTest extends WorktreeFixture {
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
}
