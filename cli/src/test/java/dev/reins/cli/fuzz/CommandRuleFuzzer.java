package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.pattern.AllowedCommands;
import dev.reins.client.pattern.CommandLine;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.MatchResult;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Command lines against rules; nothing is run. An allow rule grants no line that has anything but its own commands, and a
 * rule that denies a command finds it however it is wrapped.
 */
public final class CommandRuleFuzzer {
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
    private static final AllowedCommands SEQUENCES = new AllowedCommands(List.of(ALLOWED), "./in"::equals);

    /** What allow rules take between and after commands, and near misses. Each {@code @} is random text. */
    private static final List<String> JOINTS = List.of(
            " && git status ",
            " || git status ",
            "; git status ",
            " | git status ",
            "\ngit status ",
            " && (git status ",
            ")",
            " 2>&1",
            " >/dev/null",
            " &>/dev/null",
            " >a",
            " && cd in",
            " && cd ..",
            " <<'E'\n@\nE\n",
            " <<E\n@\nE\n",
            " \"$(cat <<'E'\n@\nE\n)\"",
            " \"$(cat <<'E'\n@\nE@)\"",
            " $(cat <<'E'\n@\nE\n)",
            "@",
            "@");

    private static final Pattern TEXT =
            Pattern.compile("(?s)\\$\\(cat <<'E'\n(?:(?!E\n|E[^\n]*\\))[^\n]*+\n)*+E\n[ \t\n]*\\)");
    private static final Pattern REDIRECT = Pattern.compile(
            "(?:>&[12]|(?:&?>>?|<)[ \t]*/dev/null|<<(-?)[ \t]*(?:'([\\w.-]+)'|\"([\\w.-]+)\"|\\\\([\\w.-]+)))(?![^ \t\n;&|()<>])");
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

    private CommandRuleFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        FuzzInput fuzz = new FuzzInput(input);
        String line = "git status " + fuzz.text(WORDS, 24);
        if (ALLOWED.grants(new CommandLine(line))) {
            assertThat(isOneCommand(line.replaceFirst("[ \t\n]+$", "")))
                    .as(line)
                    .isTrue();
        }

        StringBuilder sequence = new StringBuilder("git status ");
        for (int left = fuzz.below(6); left > 0; left--) {
            sequence.append(fuzz.pick(JOINTS).replace("@", fuzz.text(WORDS, 6)));
        }
        if (SEQUENCES.granting(new CommandLine(sequence.toString())) != null) {
            assertThat(commandsOf(sequence.toString()))
                    .as(sequence.toString())
                    .allMatch(command -> command.matches("(?s)[ \t]*(git[ \t]+status([ \t].*)?|cd[ \t]+in)?[ \t]*"));
        }

        String hidden = fuzz.pick(SPELLINGS);
        for (int left = fuzz.below(5); left > 0; left--) {
            String wrapping = fuzz.pick(WRAPPINGS);
            hidden = wrapping.contains("@")
                    ? wrapping.replace("@", hidden)
                    : wrapping.replace("%", "'" + hidden.replace("'", "'\\''") + "'");
        }
        assertThat(DENIED.occursIn(new CommandLine(hidden))).as(hidden).isNotEqualTo(MatchResult.NO);

        CommandLine any = new CommandLine(fuzz.text(WORDS, 24));
        assertThat(DENIED.occursIn(any) == MatchResult.NO && any.problem() != null)
                .isFalse();
    }

    /** A second opinion on a longer line: its commands without their quotes, and as a further one whatever else it has. */
    private static List<String> commandsOf(String line) {
        StringBuilder commands = new StringBuilder();
        StringBuilder documents = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            Matcher text = TEXT.matcher(line).region(i, line.length());
            Matcher redirect = REDIRECT.matcher(line).region(i, line.length());
            if (quote == '\'' && c != quote) {
                commands.append(c);
            } else if (c == '\\' && i + 1 < line.length()) {
                commands.append(line.charAt(++i) == '\n' ? "" : line.charAt(i));
            } else if ((c == '"' || c == '\'') && (quote == 0 || quote == c)) {
                quote = quote == 0 ? c : 0;
            } else if (quote == '"' && text.lookingAt()) {
                i = text.end() - 1;
            } else if (c == '`' || c == '$') {
                commands.append("\0an expansion");
            } else if (quote != 0) {
                commands.append(c);
            } else if (redirect.lookingAt()) {
                if (commands.toString().matches("(?s).*[ \t\0][012]")) {
                    commands.setLength(commands.length() - 1);
                }
                for (int group = 2; group <= 4; group++) {
                    String tabs = "-".equals(redirect.group(1)) ? "\t*" : "";
                    documents.append(
                            redirect.group(group) == null
                                    ? ""
                                    : "(?>(?:[^\n]*\n)*?" + tabs + Pattern.quote(redirect.group(group))
                                            + "(?:\n|[ \t\n]*\\z))");
                }
                // Dash ends the command at the & of &>.
                commands.append(c == '&' ? '\0' : ' ');
                i = redirect.end() - 1;
            } else if (c == '\n') {
                Matcher bodies =
                        Pattern.compile(documents.toString()).matcher(line).region(i + 1, line.length());
                boolean ended = bodies.lookingAt();
                commands.append(ended ? "\0" : "\0an open document");
                i = ended ? bodies.end() - 1 : i;
                documents.setLength(0);
            } else if (line.startsWith("&&", i)) {
                commands.append('\0');
                i++;
            } else {
                commands.append(";|()".indexOf(c) >= 0 ? "\0" : "&<>".indexOf(c) >= 0 ? "\0an operator" : c);
            }
        }
        return List.of((commands + (quote == 0 ? "" : "\0an open quote")).split("\0", -1));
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
