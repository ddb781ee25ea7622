package dev.reins.client.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In the lines, ⏎ is a line feed. The workspace is /w. */
class AllowedCommandsTest {
    private static boolean isGranted(String text) {
        CommandLine line = new CommandLine(text.replace('⏎', '\n'));
        Set<CommandPattern> granting = new AllowedCommands(
                        Stream.of(
                                        "git status *",
                                        "git commit:*",
                                        "head *",
                                        "make",
                                        "printf *",
                                        "CI=1 npm test",
                                        "pushd *")
                                .map(pattern -> new CommandPattern(pattern, true))
                                .toList(),
                        path -> !path.startsWith("~")
                                && Path.of("/w").resolve(path).normalize().startsWith("/w"))
                .granting(line);
        return granting != null;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git status && make",
                "git status || make; make⏎⏎make;",
                "git status |⏎ head -3 &&⏎ make",
                "bash -lc 'make && git status'",
                "make 2>&1 | head",
                "make >/dev/null 2>&1",
                "make 2> /dev/null >>/dev/null </dev/null",
                "make>/dev/null",
                "make &>/dev/null && make >&2",
                "cd sub && make",
                "cd /w/sub; make",
                "cd -- 'a b' && make && cd ../c && make | head && cd .. && make",
                "(cd sub && make) 2>&1 | head",
                "cd sub && CI=1 npm test 2>&1",
                "git commit -F - <<'E'⏎$(rm x) `rm x` it's⏎E",
                "head <<-\"E\" | git commit -F - && make⏎\trm x⏎\tE⏎make",
                "git commit -m \"$(cat <<'EOF'⏎Fix `parse` (it's $HOME)⏎⏎rm x; $(rm x)⏎EOF⏎)\"",
                "git commit -m \"$(cat <<'EOF'⏎1) One⏎2) Two⏎EOF⏎   )\" && git status",
                "git commit -m \"$(cat <<\\EOF⏎Call f(\"$(a) ${b} `c`\")⏎EOF⏎)\" -m \"$(cat <<'EOF'⏎b⏎EOF⏎)\""
            })
    void aLineIsGrantedWhenEachOfItsCommandsIs(String line) {
        assertThat(isGranted(line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "make && rm x",
                "make | sh",
                "make; make install",
                "make & make",
                "make &&",
                "make ;; make",
                "make |& head",
                "make # ; rm x",
                "make && git status $X",
                "make && git status \"$(make)\"",
                "make && head <(make)",
                "make && X=1 make",
                "PATH=.; make",
                "printf -v PATH .; make",
                "head {PATH}>/dev/null; make",
                "head \\⏎{PATH}\\⏎>/dev/null; make",
                "make() (head); make",
                "((make))",
                "(make) rm",
                "(make",
                "if make; then make; fi",
                "make >out",
                "make >&out",
                "make 2>&1x",
                "make >/dev/null/../../etc/a",
                "make >/dev/nullx",
                "make <secret",
                "make 12>/dev/null",
                "make '2'>/dev/null",
                "head &>/dev/null rm x",
                ">/dev/null; make",
                "head <<E⏎$(rm x)⏎E",
                "head <<E⏎a⏎E",
                "head <<'E' >out⏎a⏎E",
                "head <<'E'⏎a⏎E⏎rm x",
                "head <<'E'⏎a",
                "git commit -m $(cat <<'E'⏎a --amend⏎E⏎)",
                "git commit -m \"$(cat <<E⏎$(rm x)⏎E⏎)\"",
                "git commit -m \"$(cat <<'E'⏎a⏎E⏎rm x⏎)\"",
                "git commit -m \"$(cat <<'E'; rm x⏎a⏎E⏎)\"",
                "git commit -m \"$(cat secret <<'E'⏎a⏎E⏎)\"",
                "git commit -m \"$(cat <<'E'⏎a⏎E⏎)$(rm x)\"",
                "git commit -m \"$(cat <<'E'⏎a⏎E⏎)\"; rm x",
                "git commit -m \"$(cat <<'E'⏎E)\"; rm x; : \"⏎E⏎)\"",
                "git commit -m \"$(cat <<'E'⏎a) `rm x`⏎E⏎)\"",
                "git commit -m \"$(cat <<'E'⏎it's⏎E⏎)\" -m ')\"; rm x #'",
                "git commit -m \"$(cat <<'E'⏎$')\\'⏎E⏎)\" ')\"; rm x #'",
                "git commit -m \"$(cat <<'EF'⏎E\\⏎F⏎rm x⏎EF⏎)\""
            })
    void nothingElseRidesAlong(String line) {
        assertThat(isGranted(line)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cd ..",
                "cd /etc",
                "cd",
                "cd -",
                "cd ''",
                "cd ~/a",
                "cd $A",
                "cd .*",
                "cd a b",
                "cd a && cd ../..",
                "cd missing; cd ..",
                "make || cd a && cd ..",
                "(make) || cd a && cd ..",
                "make | cd a && cd ..",
                "(cd a) && cd ..",
                "cd a && make; cd ..",
                "pushd /etc && cd a"
            })
    void aCdThatMayLeaveTheWorkspaceNeedsARule(String start) {
        assertThat(isGranted(start + " && make")).isFalse();
    }

    @Test
    void aHugeWordWithManyRedirectsIsReadOnce() {
        assertThat(isGranted("head {" + "a".repeat(400_000) + " >&2".repeat(100_000)))
                .isTrue();
    }

    @Test
    void theTextOfAQuotedHereDocumentIsTheArgumentThatDenyRulesSee() {
        CommandPattern denied = new CommandPattern("git commit --no-verify", false);
        String line = "git commit \"$(cat <<'E'\n%s\nE\n)\"";
        assertThat(denied.occursIn(new CommandLine(line.formatted("Fix it")))).isEqualTo(MatchResult.NO);
        assertThat(denied.occursIn(new CommandLine(line.formatted("-n")))).isEqualTo(MatchResult.YES);
    }
}
