package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.pattern.CommandLine;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.Match;
import java.util.List;

/**
 * Command lines against rules; nothing is run. A rule for a line's first part never allows a second one, and a rule that
 * denies a command finds it however it is wrapped.
 */
public final class Commands {
    private static final CommandPattern ALLOWED = new CommandPattern("git status *", true);
    private static final CommandPattern DENIED = new CommandPattern("git push", false);
    private static final List<String> WORDS = List.of(
            " ",
            " ",
            "a",
            "-c",
            "'",
            "\"",
            "\\",
            "\n",
            "\\\n",
            ";",
            "&",
            "|",
            "(",
            ")",
            "<",
            ">",
            "<<",
            "<<-",
            "$",
            "$(",
            "${",
            "$'",
            "`",
            "{",
            "}",
            "[",
            "]",
            "*",
            "#",
            "=",
            "\t",
            "\r",
            "\u00a0",
            "2",
            "sh ",
            "env ",
            "xargs ",
            "eval ",
            "find -exec ",
            "function ",
            "case ",
            "git ",
            "ssh ");
    private static final List<String> SPELLINGS = List.of(
            "git push", "/usr/bin/git -C a push", "g\\it 'push'", "\"git\" pu\"\"sh", "git \\\npush", "A=1 git push");

    /** Each runs the commands that stand at {@code @}, or in one quoted word at {@code %}. */
    private static final List<String> WRAPPINGS = List.of(
            "a; @",
            "a && @",
            "a || @",
            "a | @",
            "a & @",
            "a\n@",
            "@ \na",
            "( @ )",
            "{ @\n}",
            "a $( @ )",
            "a \"$( @ )\"",
            "a <( @ )",
            "A=$( @ )",
            "a > $( @ )",
            "a ${A:-$( @ )}",
            "a $(( $( @ ) ))",
            "if a; then @\nfi",
            "for a in b; do @\ndone",
            "case a in a) @ ;; esac",
            "f() { @\n}; f",
            "a # b\n@",
            "a <<E\n$( @ )\nE\na",
            "a <<'E'\nb\nE\n@",
            "a $((1<<2))\n@",
            "sh -c %",
            "bash -lc %",
            "bash -o errexit -c %",
            "eval %",
            "env A=1 sh -c %",
            "sudo -u a sh -c %",
            "timeout 5 sh -c %",
            "xargs -n1 sh -c %",
            "find . -exec sh -c % \\;",
            "ssh a %",
            "trap % EXIT",
            "sh <<< %",
            "echo % | sh",
            "2>a sh -c %",
            "! time sh -c %");

    private Commands() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Dice dice = new Dice(input);
        String line = "git status " + dice.text(WORDS, 24);
        if (ALLOWED.grants(new CommandLine(line))) {
            assertThat(isOneCommand(line.replaceFirst("[ \t\n]+$", "")))
                    .as(line)
                    .isTrue();
        }

        String hidden = dice.pick(SPELLINGS);
        for (int left = dice.below(5); left > 0; left--) {
            String wrapping = dice.pick(WRAPPINGS);
            hidden = wrapping.contains("@")
                    ? wrapping.replace("@", hidden)
                    : wrapping.replace("%", "'" + hidden.replace("'", "'\\''") + "'");
        }
        assertThat(DENIED.occursIn(new CommandLine(hidden))).as(hidden).isNotEqualTo(Match.NO);

        CommandLine any = new CommandLine(dice.text(WORDS, 24));
        assertThat(DENIED.occursIn(any) == Match.NO && any.problem() != null).isFalse();
    }

    /** A second opinion, from the quoting rules of POSIX alone. */
    private static boolean isOneCommand(String line) {
        char quote = 0;
        char before = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quote == '\'') {
                quote = c == quote ? 0 : quote;
            } else if (c == '\\') {
                c = line.startsWith("\n", ++i) ? before : c;
            } else if (c == '`' || (before == '$' && c == '(') || (quote == 0 && ";&|()<>\n".indexOf(c) >= 0)) {
                return false;
            } else if (c == '"' || (c == '\'' && quote == 0)) {
                quote = quote == 0 ? c : 0;
            }
            before = c;
        }
        return quote == 0;
    }
}
