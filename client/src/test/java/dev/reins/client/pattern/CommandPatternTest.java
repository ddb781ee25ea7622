package dev.reins.client.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandPatternTest {
    private static boolean grants(String pattern, String line) {
        return new CommandPattern(pattern, true).grants(new CommandLine(line));
    }

    private static MatchResult occurs(String pattern, String line) {
        return new CommandPattern(pattern, false).occursIn(new CommandLine(line));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git status",
                "  git\tstatus\n",
                "'git' \"status\"",
                "bash -lc 'git status'",
                "/bin/sh -c \"git status\""
            })
    void aCommandIsGrantedHoweverItIsSpelled(String line) {
        assertThat(grants("git status", line)).isTrue();
        assertThat(grants("git status *", line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"git status -s", "git status '; rm x'", "git status src/*.java", "git status '$(x)'"})
    void onlyALastStarGrantsFurtherArguments(String line) {
        assertThat(grants("git status", line)).isFalse();
        assertThat(grants("git status *", line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git status; rm x",
                "git status;",
                "git status && rm x",
                "git status || rm x",
                "git status | sh",
                "git status &",
                "git status\nrm x",
                "git status \rrm x",
                "git status > x",
                "git status 2>>x",
                "git status < x",
                "git status <<< x",
                "git status $(rm x)",
                "git status \"`rm x`\"",
                "git status <(rm x)",
                "git status $X",
                "git status ${X:=y}",
                "git status $'\\x41'",
                "git status # x",
                "git status '",
                "(git status)",
                "X=1 git status",
                "sudo git status",
                "./git status",
                "git statusx",
                "git -c a=b status",
                "GIT status",
                "git",
                "git sta*",
                "\u2003git status",
                "git status\u2003",
                "git\u00a0status",
                "sh -c 'git status; rm x'",
                "sh -c 'git status' x",
                "./sh -c 'git status'",
                "sh -c \"git status $X\"",
                ""
            })
    void nothingRidesOnAnAllowedCommand(String line) {
        assertThat(grants("git status", line)).isFalse();
        assertThat(grants("git status *", line)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"make | tail, true", "make | tail; rm x, false", "make | tail -1, false", "make, false"})
    void aCompoundPatternGrantsJustItsOwnText(String line, boolean granted) {
        assertThat(grants("make | tail", line)).isEqualTo(granted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm",
                "ls; rm x",
                "ls && rm x",
                "ls | rm x",
                "ls\nrm x",
                "(rm x)",
                "{ rm x; }",
                "echo $(rm x)",
                "echo \"`rm x`\"",
                "cat <(rm x)",
                "A=$(rm x)",
                "A=1 rm x",
                ">log rm x",
                "/bin/rm x",
                "\\rm x",
                "r''m x",
                "RM x",
                "! rm x",
                "if a; then rm x; fi",
                "for f in a; do rm $f; done",
                "case a in a) rm x;; esac",
                "f() { rm x; }",
                "function f { rm x; }",
                "sh -c 'rm x'",
                "bash -euo pipefail -c 'ls; rm x'",
                "bash -lc \"sh -c 'rm x'\"",
                "eval 'rm x'",
                "sudo -u root rm x",
                "env -i A=1 rm x",
                "timeout -s KILL 5 rm x",
                "nohup nice -n 5 rm x",
                "ls | xargs -n 1 rm",
                "xargs -I {} rm {}",
                "find . -exec rm {} \\;",
                "find . -exec sh -c 'rm x' \\;",
                "command rm x",
                "busybox rm x",
                "ssh host 'rm x'",
                "su me -c 'rm x'",
                "trap 'rm x' EXIT",
                "'ls; rm x'",
                "cat <<E\n$(rm x)\nE",
                "rm x; echo '"
            })
    void aDeniedProgramIsFoundWhereverItRuns(String line) {
        assertThat(occurs("rm", line)).isEqualTo(MatchResult.YES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$A x",
                "$(echo rm) x",
                "/bin/r? x",
                "{rm,x}",
                "$'\\x72m' x",
                "echo rm x | sh",
                "sh <<E\nrm x\nE",
                "sh -c \"$A\"",
                "eval $A",
                "source <(echo rm x)",
                "echo rm x | . /dev/stdin",
                "echo rm x | xargs env",
                "echo rm x | parallel",
                "find . -exec {} x \\;",
                "env -S'rm x'",
                "alias a=rm",
                "pwsh -c 'rm x'",
                "echo 'a"
            })
    void aLineThatHidesWhatItRunsIsInDoubt(String line) {
        assertThat(occurs("rm", line)).isEqualTo(MatchResult.MAYBE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo rm",
                "rmdir x",
                "git commit -m 'a; rm x'",
                "ls # rm x",
                "cat <<'E'\nrm x\nE",
                "command -v rm",
                "echo $HOME",
                "[ -f x ] && make",
                "sh build.sh",
                ". venv/bin/activate && pytest",
                "ls | xargs",
                "parallel -j4 gzip",
                "sudo echo rm",
                "find . -exec wc {} +"
            })
    void aMentionOfAProgramIsNoUseOfIt(String line) {
        assertThat(occurs("rm", line)).isEqualTo(MatchResult.NO);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            git push         → git -C x push origin      → YES
            git push *       → git push                  → YES
            git push         → git pull                  → NO
            git push         → git $A                    → MAYBE
            git push         → git -C x "$A"             → MAYBE
            git push         → git commit -m "$(cat x)"  → NO
            git push         → git add *                 → NO
            git push --force → git push $A               → MAYBE
            git push --force → git push a --force=b      → YES
            rm -rf           → rm -fr x                  → YES
            rm -rf           → rm -f x -r                → YES
            rm -rf           → rm -f x                   → NO
            rm keys          → rm old "$A"               → MAYBE
            rm keys          → rm keys/                  → YES
            rm *.pem         → rm a b.pem                → YES
            mkfs*            → mkfs.ext4 x               → YES
            curl | sh        → curl x | sudo sh          → YES
            curl | sh        → curl x                    → NO
            bash             → bash -lc ls               → YES
            """)
    void deniedArgumentsCountInAnyOrder(String pattern, String line, MatchResult match) {
        assertThat(occurs(pattern, line)).isEqualTo(match);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            rm -rf                  → rm --recursive --force x              → YES
            rm -rf                  → rm -Rf x                              → YES
            rm -rf                  → rm x --rec --f                        → YES
            rm -rf                  → rm -vvvvvRf x                         → YES
            rm -rf                  → sudo /bin/rm -R --force x             → YES
            rm --recursive --force  → rm -fR x                              → YES
            rm -rf*                 → rm -fr x                              → YES
            rm -rf                  → rm --recursive x                      → NO
            rm -rf                  → rm --force --verbose x                → NO
            rm -rf                  → rm "-$A" x                            → MAYBE
            rm -rf /                → rm -rf /tmp/x                         → NO
            rm -rf build/           → rm -fr ./Build                        → YES
            git push -f             → git push origin --force               → YES
            git push --force        → git push -uf origin a                 → YES
            git push --force        → git push origin +main                 → YES
            git push --force        → git push --force-with-lease           → NO
            git push --force        → git push --follow-tags                → NO
            git push --force*       → git push --force-with-lease           → YES
            git push --force*       → git push -f                           → YES
            git push --force-with-lease → git push --force-w=a              → YES
            git push --force-with-lease → git push --force                  → NO
            git push --delete       → git push origin :old                  → YES
            git push origin main    → git push origin HEAD:refs/heads/main  → YES
            git push --no-verify    → git push -n                           → NO
            git commit --no-verify  → git commit -anm x                     → YES
            git commit --no-verify  → git commit -mnew                      → NO
            git clean -fd           → git clean -d --force -x               → YES
            git clean -f            → git clean -n -efoo                    → NO
            git reset --hard        → git reset --har HEAD~                 → YES
            git reset --hard        → git reset --help                      → NO
            git checkout -f         → git checkout --force a                → YES
            git checkout -f         → git checkout -bfix                    → NO
            git checkout -- .       → git checkout a -- ./                  → YES
            git branch -D           → git branch --delete --force a         → YES
            git branch -D           → git branch -d a                       → NO
            git branch --delete -f  → git branch -D a                       → YES
            chmod -R 777            → chmod 777 --recursive a               → YES
            chmod -R                → chmod -r a                            → NO
            chown --recursive       → chown -hR a b                         → YES
            cp -r                   → cp --archive a b                      → YES
            mv --force              → mv -vf a b                            → YES
            sed -i                  → sed --in-place=.bak s/a/b/ c          → YES
            sed --in-place          → sed -Ei.bak s/a/b/ c                  → YES
            curl -X POST            → curl --request=POST a                 → YES
            curl --request POST     → curl -sXPOST a                        → YES
            curl -XPOST             → curl -X GET a                         → NO
            kill -9                 → kill -s KILL 1                        → YES
            kill -9                 → kill -TERM 1                          → NO
            npm install -g          → npm i --global a                      → YES
            docker rm -f            → docker container rm --force a         → YES
            kubectl delete --force  → kubectl delete -f a.yaml              → NO
            find -delete            → find . -depth -name let               → NO
            """)
    void aDeniedOptionIsKnownInEachOfItsForms(String pattern, String line, MatchResult match) {
        assertThat(occurs(pattern, line)).isEqualTo(match);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            git push        → git stash push -m wip                 → NO
            git push        → git --no-pager -C a stash push        → NO
            git push        → git log --grep push                   → NO
            git push        → git -C push status                    → NO
            git push        → git commit -m push                    → NO
            git push:*      → git stash push                        → NO
            git push*       → git stash push                        → NO
            git push        → git -C stash push                     → YES
            git push        → git -c a=b --git-dir stash -P push    → YES
            git push        → git stash push && env A=1 git push    → YES
            git push        → git subtree push --prefix a           → YES
            git push        → git submodule foreach 'git push'      → YES
            git push        → git rebase -x 'git push' main         → YES
            git push        → git -c alias.p=push p                 → MAYBE
            git push        → git -C $A stash push                  → MAYBE
            git stash push  → git stash push                        → YES
            git stash push  → git push                              → NO
            git main        → git checkout main                     → YES
            npm publish     → npm view publish                      → NO
            npm publish     → npm --workspace view publish          → YES
            npm install     → npm -g i a                            → YES
            pnpm add        → pnpm --filter web install a           → YES
            npm install     → npm -g ls                             → NO
            cargo publish   → cargo +nightly test publish           → NO
            docker push     → docker image push a                   → YES
            kubectl secrets → kubectl get secrets                   → YES
            """)
    void aDeniedSubcommandCountsOnlyWhereItIsOne(String pattern, String line, MatchResult match) {
        assertThat(occurs(pattern, line)).isEqualTo(match);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            git push:*          → git push               → true  → YES
            git push:*          → git push origin main   → true  → YES
            git push:*          → git pushed             → false → NO
            git:*               → git status             → true  → YES
            /bin/rm:*           → rm x                   → false → YES
            git:*               → gitk                   → false → NO
            rm -rf:*            → rm --force -r x        → false → YES
            npm run test:*      → npm run test -- -w     → true  → YES
            npm run test:*      → npm run test:unit      → true  → YES
            npm run test:*      → npm run testing        → false → NO
            curl https://a.b/:* → curl https://a.b/c     → false → YES
            """)
    void aColonAndAStarStandForFurtherArguments(String pattern, String line, boolean granted, MatchResult match) {
        assertThat(grants(pattern, line)).isEqualTo(granted);
        assertThat(occurs(pattern, line)).isEqualTo(match);
    }

    @ParameterizedTest
    @ValueSource(strings = {"git push: *", "git push:**", "git: *"})
    void aColonAndAStarThatAreMistypedStillStopTheCommand(String pattern) {
        assertThat(occurs(pattern, "git push origin")).isEqualTo(MatchResult.YES);
    }

    @ParameterizedTest
    @CsvSource({
        "*secret*, cat a/secret.txt",
        "git * main, git push origin main",
        "* --force, npm i --force",
        "*rm -rf*, rm -rf x"
    })
    void aWildcardInADeniedCommandSpansWords(String pattern, String line) {
        assertThat(occurs(pattern, line)).isEqualTo(MatchResult.YES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"git 'a", "git:* status", "git * status", "git*", "# a", "A=1"})
    void aPatternThatWouldNotDoWhatItSeemsToIsRefused(String pattern) {
        assertThatIllegalArgumentException().isThrownBy(() -> new CommandPattern(pattern, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            git status -s       → git status -s · git status *
            bash -lc 'npm test' → npm test · npm test *
            npm run build       → npm run build
            sudo make           → sudo make
            rm -rf x            → rm -rf x
            make | tail         → make | tail · make · tail
            cd a && git log -3  → cd a && git log -3 · cd a · cd a * · git log -3 · git log *
            git add *.c         → git add *
            """)
    void aSuggestionNeverOpensTheDoorToAnyProgram(String line, String patterns) {
        assertThat(String.join(" · ", CommandPattern.suggest(new CommandLine(line))))
                .isEqualTo(patterns);
    }
}
