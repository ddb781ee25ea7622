package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.changes.CommitPlan.MixedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommitTest {
    private final TestProject project;
    private final Ledger ledger;

    CommitTest(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch).commit("seq 1 12 > a.txt; echo b > b.txt; echo .env > .gitignore");
        ledger = project.ledger();
    }

    private CommitPlan plan() {
        return ledger.planCommit(MixedFiles.LEAVE_OUT, List.of());
    }

    private void commit() {
        CommitPlan.CommitResult result = plan().commit("Work", false);
        assertThat(result.commit()).as(result.output()).isNotNull();
    }

    /** The changed lines that a command of git's prints. */
    private String lines(String command) {
        return project.sh("git " + command + " -U0 | grep '^[-+]' | grep -v '^[-+][-+]' || true")
                .replace('\n', ' ')
                .strip();
    }

    @Test
    void theUsersStagedAndUnstagedWorkStaysAlsoInTheAgentsFile() {
        project.user(
                "sed -i 's/^1$/staged/' a.txt; echo more >> b.txt; git add -A; sed -i 's/^4$/before/' a.txt; echo u > u.txt");
        project.turn(ledger, "sed -i 's/^5$/agent/' a.txt; echo new > new.txt; echo noise > .env");
        project.user("sed -i 's/^6$/after/' a.txt; echo mine >> new.txt");
        String files = project.sh("cat *.txt");

        assertThat(plan().partial()).containsExactly("a.txt", "new.txt");
        assertThat(plan().omitted()).containsExactly(new CommitPlan.OmittedFile(".env", "ignored by git"));
        commit();

        assertThat(lines("show")).isEqualTo("-5 +agent +new");
        assertThat(lines("diff --cached")).isEqualTo("-1 +staged +more");
        assertThat(lines("diff")).isEqualTo("-4 +before -6 +after +mine");
        assertThat(project.sh("cat *.txt")).isEqualTo(files);
        assertThat(plan().files()).isEmpty();
        assertThat(plan().mixed()).isEmpty();
    }

    @Test
    void whatTheUserTookBackByHandIsNotCommitted() {
        project.turn(
                ledger, "sed -i 's/^2$/two\\nstray\\nthree/; s/^9$/nine/' a.txt; echo c > b.txt; echo gone > gone.txt");
        project.user("sed -i '/stray/d; s/nine/9/' a.txt; git checkout -q b.txt; rm gone.txt");
        commit();

        assertThat(lines("show")).isEqualTo("-2 +two +three");
        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sed -i s/^5$/mine/ a.txt              | sed -i s/mine/agent/ a.txt | true                       | a.txt
            true                                  | sed -i s/^5$/agent/ a.txt  | sed -i s/agent/mine/ a.txt | a.txt
            seq 3 > mine.txt                      | echo agent >> mine.txt     | true                       | mine.txt
            sed -i s/^5$/mine/ a.txt; git add a.txt | sed -i s/mine/agent/ a.txt | true                     | a.txt
            seq 3 > mine.txt                      | mv mine.txt moved.txt      | true                       | moved.txt
            """)
    void aFileInWhichBothChangedTheSameLinesIsCommittedOnlyOnRequest(
            String before, String turn, String after, String path) {
        project.user(before);
        project.turn(ledger, turn);
        project.user(after);

        assertThat(plan().mixed()).containsExactly(path);
        assertThat(plan().files()).isEmpty();
        ledger.planCommit(MixedFiles.INCLUDE, List.of()).commit("Both", false);
        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "sed -i s/^1$/mine/ a.txt"})
    void aSecondCommitHoldsOnlyWhatCameAfterTheFirst(String mine) {
        project.user(mine);
        String own = lines("diff");
        project.turn(ledger, "sed -i 's/^5$/first/' a.txt; echo one > new.txt");
        commit();
        project.turn(ledger, "sed -i 's/^first$/second/' a.txt; echo two > new.txt");
        commit();
        assertThat(lines("show")).isEqualTo("-first +second -one +two");

        ledger.restore(TestProject.UNDO);
        commit();
        assertThat(lines("show")).isEqualTo("-second +first -two +one");
        assertThat(lines("diff HEAD")).isEqualTo(own);
    }

    @Test
    void whatTheAgentStagedOrCommittedItselfIsNoWorkOfTheUsers() {
        project.turn(ledger, "sed -i 's/^5$/first/' a.txt; git commit -qam own; echo one > b.txt; git add b.txt");
        project.turn(ledger, "sed -i 's/^first$/second/' a.txt; echo two > b.txt");
        commit();

        assertThat(lines("show")).isEqualTo("-first +second -b +two");
        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @Test
    void renamesModesLinksBinariesAndOddNamesAreCommitted() {
        project.turn(ledger, """
                mkdir d; mv a.txt d/a.txt; chmod +x b.txt; ln -s b.txt link; printf 'a\\0b' > data
                echo x > ':(top)é *.txt'; : > empty""");
        commit();

        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @Test
    void lineEndsAreConvertedAsGitAddWould() {
        project.user("git config core.autocrlf true; rm a.txt; git checkout -q a.txt; sed -i 's/^1\\r/mine\\r/' a.txt");
        project.turn(ledger, "sed -i 's/^5\\r/agent\\r/' a.txt");
        commit();

        assertThat(lines("show")).isEqualTo("-5 +agent");
        assertThat(lines("diff")).isEqualTo("-1 +mine");
    }

    @Test
    void aHookSeesOnlyTheCommitAndItsRefusalChangesNothing() {
        project.user("""
                echo more >> b.txt; git add b.txt; mkdir -p .git/hooks
                printf '#!/bin/sh\\ngit diff --cached --name-only; test -f .git/fine' > .git/hooks/pre-commit
                chmod +x .git/hooks/pre-commit""");
        project.turn(ledger, "echo agent >> a.txt");
        String before = project.sh("git status --porcelain; git rev-parse HEAD");

        assertThat(plan().commit("Work", false))
                .isEqualTo(new CommitPlan.CommitResult(null, "a.txt", List.of(), List.of()));
        assertThat(project.sh("git status --porcelain; git rev-parse HEAD")).isEqualTo(before);
    }

    @Test
    void aHookThatFormatsIsReportedAndLeavesTheIndexClean() {
        project.user("""
                mkdir -p .git/hooks; printf '#!/bin/sh\\nsed -i s/agent/AGENT/ a.txt; git add a.txt' > .git/hooks/pre-commit
                chmod +x .git/hooks/pre-commit""");
        project.turn(ledger, "echo agent >> a.txt");

        assertThat(plan().commit("Work", false).alteredByHook()).containsExactly("a.txt");
        assertThat(project.sh("git status --porcelain")).isEmpty();
    }

    @Test
    void theUsersIdentityAndSigningApply() {
        project.env.put("GIT_AUTHOR_NAME", "From Variable");
        project.user("""
                printf '#!/bin/sh\\ncat >/dev/null; printf "\\\\n[GNUPG:] SIG_CREATED \\\\n" >&2; echo signature' > ../sign; chmod +x ../sign
                git config commit.gpgSign true; git config gpg.program "$HOME/sign"
                """);
        Ledger own = project.ledger("signed");
        project.turn(own, "echo agent >> a.txt");
        own.planCommit(MixedFiles.LEAVE_OUT, List.of()).commit("# Work\n\nWhy", false);

        assertThat(project.sh("git cat-file commit HEAD"))
                .contains("author From Variable", "gpgsig signature", "# Work\n\nWhy");
    }

    @Test
    void aPlanIsRefusedOnceHeadHasMoved() {
        project.turn(ledger, "echo agent >> a.txt");
        CommitPlan early = plan();
        project.user("echo more >> b.txt; git commit -qm mine b.txt");

        assertThatThrownBy(() -> early.commit("Work", false)).hasMessageContaining("HEAD has moved");
    }

    @Test
    void theFirstCommitOfARepositoryCanBeMadeFromASubfolder() {
        project.user("rm -rf .git; git init -q; mkdir sub");
        Ledger inner = Ledger.open(project.root.resolve("data/inner"), project.work.resolve("sub"), project.options());
        project.turn(inner, "echo in > sub/in.txt; echo up > up.txt");
        inner.planCommit(MixedFiles.LEAVE_OUT, List.of()).commit("First", false);

        assertThat(project.sh("git ls-tree -r --name-only HEAD; git diff --cached --name-only"))
                .isEqualTo("sub/in.txt\nup.txt\n");
    }

    @Test
    void workOnTheBaseIsPushedToANewBranchAndAPushIsNeverForced() {
        project.user("git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -q origin main");
        assertThatThrownBy(() -> BranchPush.plan(project.work, null, null, project.env))
                .hasMessageContaining("commit the work first");
        project.user(
                "git config remote.origin.push '+refs/heads/*:refs/heads/*'; git commit -q --allow-empty -m 'Fix: the bug!'");
        BranchPush push = BranchPush.plan(project.work, null, null, project.env);

        assertThat(push.branch()).matches("reins/fix-the-bug-\\p{XDigit}{7}");
        assertThat(push.push(project.env, false).status()).isZero();
        project.user("git commit -q --amend --allow-empty -m Rewritten");
        assertThat(BranchPush.plan(project.work, push.branch(), null, project.env)
                        .push(project.env, false)
                        .status())
                .isOne();
        assertThat(project.sh("git -C ../remote.git for-each-ref --format='%(subject)'"))
                .isEqualTo("first\nFix: the bug!\n");
        assertThatThrownBy(() -> BranchPush.plan(project.work, "main", null, project.env))
                .hasMessageContaining("cannot be the branch");
    }

    @Test
    void whatOnlyTheIndexHasOutlastsACommitThatIncludesTheUsersChanges() {
        project.user("echo s > b.txt; git add b.txt; echo b > b.txt");
        project.turn(ledger, "echo agent > b.txt");
        ledger.planCommit(MixedFiles.INCLUDE, List.of()).commit("Both", false);

        assertThat(project.sh("git show HEAD:b.txt :b.txt")).isEqualTo("agent\ns\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sed -i s/^2$/two/ a.txt | sed -i s/^9$/mine1/ a.txt | sed -i s/mine1/mine2/ a.txt | a.txt
            printf a > new.txt      | printf '\\nmine\\n' >> new.txt | echo b >> new.txt      | new.txt
            true                    | echo mine >> a.txt        | mv a.txt moved.txt          | a.txt moved.txt
            """)
    void aLaterTurnDoesNotCarryTheUsersLinesIntoTheCommit(String first, String between, String second, String mixed) {
        project.turn(ledger, first);
        project.user(between);
        project.turn(ledger, second);

        assertThat(String.join(" ", plan().mixed())).isEqualTo(mixed);
        assertThat(plan().files()).isEmpty();
    }

    @Test
    void aSecondTryAfterTheUserDiscardedTheFirstIsTheAgentsAlone() {
        project.turn(ledger, "sed -i s/^2$/first/ a.txt");
        project.user("git checkout -q a.txt");
        project.turn(ledger, "sed -i s/^2$/second/ a.txt");
        commit();

        assertThat(lines("show")).isEqualTo("-2 +second");
    }

    @Test
    void whatIsStagedWhileAHookRunsStaysStaged() {
        project.user("""
                mkdir -p .git/hooks; printf '#!/bin/sh\\nunset GIT_INDEX_FILE; sed -i s/^1$/mine/ a.txt; git add a.txt' > .git/hooks/pre-commit
                chmod +x .git/hooks/pre-commit""");
        project.turn(ledger, "echo agent >> a.txt");
        commit();

        assertThat(lines("show") + " " + lines("diff --cached")).isEqualTo("+agent -1 +mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "sed -i s/^1$/mine/ a.txt"})
    void aFileIsNoLongerMixedOnceTheUserHasCommittedTheirRewrite(String mine) {
        project.turn(ledger, "sed -i s/^5$/agent/ a.txt");
        project.user("sed -i s/agent/rewritten/ a.txt; git commit -qam Mine; " + mine);
        project.turn(ledger, "sed -i s/^10$/later/ a.txt");

        commit();
        assertThat(lines("show")).isEqualTo("-10 +later");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mv", "git mv"})
    void aRenameOfAFileWithTheUsersWorkIsLeftOutWhole(String rename) {
        project.user("sed -i s/^1$/mine/ a.txt");
        project.turn(ledger, rename + " a.txt moved.txt; echo c > b.txt");

        assertThat(plan().mixed()).containsExactly("a.txt", "moved.txt");
        assertThat(plan().files()).containsExactly(new CommitPlan.CommittedFile("b.txt", null, 1, 1));
    }

    @Test
    void aFileCanBeLeftOutAndAWrongNameIsRefused() {
        project.turn(ledger, "mv a.txt moved.txt; mkdir notes; echo mine > notes/todo");

        assertThat(plan().inferred()).containsExactly("a.txt", "moved.txt", "notes/todo");
        assertThat(ledger.planCommit(MixedFiles.LEAVE_OUT, List.of("notes/")).files())
                .containsExactly(new CommitPlan.CommittedFile("moved.txt", "a.txt", 0, 0));
        assertThatThrownBy(() -> ledger.planCommit(MixedFiles.LEAVE_OUT, List.of("todo")))
                .hasMessageContaining("has changed no todo");
    }

    @Test
    void aLineOfTheUsersThatWasRevertedAndRedoneIsStillTheirs() {
        project.turn(ledger, "sed -i s/^5$/agent/ a.txt");
        project.user("sed -i s/^11$/mine/ a.txt");
        ReviewScope scope =
                new ReviewScope.OfWorktree(project.sh("git rev-parse HEAD").strip());
        ChangeReview review = ledger.review(scope);
        String version = review.version(review.changes().files().getFirst());
        for (var direction : List.of(RestoreRequest.Direction.UNDO, RestoreRequest.Direction.REDO)) {
            ledger.restoreLines(new LineRequest(direction, scope, "a.txt", version, List.of(11), List.of(11)));
        }

        commit();
        assertThat(lines("show")).isEqualTo("-5 +agent");
        assertThat(plan().files()).isEmpty();
    }

    private void hook(String name, String script) {
        project.user("mkdir -p .git/hooks; cd .git/hooks; printf '#!/bin/sh\\n%s\\n' '" + script + "' > " + name
                + "; chmod +x " + name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git add -A                                      | -5 +agent
            sed -i s/agent/AGENT/ a.txt; git add -u         | -5 +AGENT
            sed -i s/after/AFTER/ a.txt; git add a.txt      | -5 +agent
            echo made > made.txt; git add -A                | -5 +agent +made
            """)
    void whatAHookAddsOfTheUsersWorkIsNotCommitted(String script, String committed) {
        hook("pre-commit", script);
        hook("commit-msg", "echo Checked >> $1");
        project.user("sed -i s/^1$/staged/ a.txt; git add a.txt; echo more >> b.txt; echo u > u.txt");
        project.turn(ledger, "sed -i s/^5$/agent/ a.txt");
        project.user("sed -i s/^10$/after/ a.txt");

        commit();

        assertThat(lines("show")).isEqualTo(committed);
        assertThat(project.sh("git rev-list --count HEAD; git log -1 --format=%B"))
                .containsOnlyOnce("Checked")
                .startsWith("2\nWork");
        assertThat(lines("diff --cached")).isEqualTo("-1 +staged");
        assertThat(lines("diff")).isEqualToIgnoringCase("-10 +after +more");
        assertThat(project.sh("git ls-files --others")).isEqualTo("u.txt\n");
    }

    @Test
    void aCommitWithTheUsersWorkThatCannotBeAmendedIsTakenBack() {
        hook("pre-commit", "git add -A; git config commit.gpgsign true; git config gpg.program false");
        project.user("echo more >> b.txt");
        project.turn(ledger, "echo agent >> a.txt");
        String before = project.sh("git status --porcelain; git rev-parse HEAD");

        assertThatThrownBy(this::commit).hasMessageContaining("a hook added changes of yours");
        assertThat(project.sh("git status --porcelain; git rev-parse HEAD")).isEqualTo(before);
    }
}
