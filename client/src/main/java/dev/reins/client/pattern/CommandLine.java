package dev.reins.client.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line, as far as its text tells: each command in it, and those that shells and wrappers in it are
 * given to run. It takes any text, and its work has a fixed bound.
 */
public final class CommandLine {
    /** The most characters that are read, counting again those that a shell or a wrapper is handed. */
    private static final int BUDGET = 1 << 20;

    private static final String BLANKS = " \t\n";
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "csh", "tcsh");
    private static final Set<String> SYSTEM_FOLDERS =
            Set.of("", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/");
    private static final Set<String> FOREIGN =
            Set.of("alias", "cmd", "cmd.exe", "powershell", "powershell.exe", "pwsh");
    private static final Set<String> KEYWORDS =
            Set.of("!", "{", "if", "then", "elif", "else", "while", "until", "do", "coproc");
    private static final Set<String> WRAPPERS = Set.of(("builtin bunx busybox caffeinate command doas env exec ionice"
                    + " nice nocorrect noglob nohup npx parallel pkexec setsid stdbuf strace sudo time timeout trap"
                    + " unbuffer uvx watch xargs")
            .split(" ", -1));

    /** Wrappers that take a host, a user or a file before the command. */
    private static final Set<String> WRAPPERS_WITH_OPERAND =
            Set.of("chroot", "flock", "runuser", "script", "ssh", "su", "taskset");

    private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");

    /** Every command that may run, each starting with its program. */
    final List<List<ShellWord>> commands = new ArrayList<>();

    final List<ShellWord> redirects = new ArrayList<>();

    /** Those of the {@link #redirects} that are written to. */
    final List<ShellWord> outputs = new ArrayList<>();

    /** The line itself, or the script if the line only hands one to a system shell. */
    final String script;

    /** The words of {@link #script}, if it is one command with nothing but arguments. */
    final @Nullable List<ShellWord> simple;

    /** The commands of {@link #script}, if allow rules can grant them one by one; else none. */
    final List<CommandSequence.SequenceStep> steps;

    /** How many of {@link #commands} stand in the text itself. They come first. */
    final int written;

    private final Deque<String> scripts = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();
    private @Nullable String problem;
    private long spent;

    public CommandLine(String line) {
        String text = line.length() > BUDGET ? "" : trimmed(line);
        Lexer lexer = new Lexer(text);
        List<ShellWord> words = simple(lexer);
        if (words != null && isShellCall(words)) {
            text = trimmed(words.getLast().text());
            lexer = new Lexer(text);
            // A rule about the shell itself still applies.
            scripts.add(words.getFirst().program() + " " + words.get(1).text() + " :");
        }
        script = text;
        simple = simple(lexer);
        steps = CommandSequence.of(lexer);
        spent = line.length();
        add(lexer);
        written = commands.size();
        int opened = 0;
        while (spent <= BUDGET && (opened < commands.size() || !scripts.isEmpty())) {
            if (opened < commands.size()) {
                open(commands.get(opened++));
            } else {
                add(new Lexer(scripts.remove()));
            }
        }
        if (spent > BUDGET) {
            problem = "it is too long";
        }
    }

    /** Why there is no telling what it runs, or null if there is. */
    public @Nullable String problem() {
        return problem;
    }

    /** Whether a line is one command with these very words. Where they part matters: {@code sh -c a b} runs only {@code a}. */
    public static boolean consistsOf(String line, List<String> argv) {
        List<ShellWord> words = new Lexer(line).onlyCommand();
        return words != null && argv.equals(words.stream().map(ShellWord::text).toList());
    }

    /** The files of a patch that the line holds and applies. */
    public List<String> patchedFiles() {
        List<String> paths = new ArrayList<>();
        if (commands.stream().anyMatch(words -> words.getFirst().program().matches("apply_?patch"))) {
            paths.addAll(PatchPaths.ofApplyPatch(script));
        }
        if (commands.stream().anyMatch(words -> words.getFirst().program().equals("patch") || isGit(words, "apply"))) {
            paths.addAll(PatchPaths.ofUnifiedDiff(script));
        }
        return paths;
    }

    private static boolean isGit(List<ShellWord> words, String subcommand) {
        int at = words.getFirst().programKey().equals("git") ? Subcommands.position(words) : -1;
        return at > 0 && words.get(at).text().equals(subcommand);
    }

    /** Without the blanks around it. Any other kind of space is part of a word to a shell. */
    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && BLANKS.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (end > start && BLANKS.indexOf(text.charAt(end - 1)) >= 0 && !text.startsWith("\\", end - 2)) {
            end--;
        }
        return text.substring(start, end);
    }

    private static @Nullable List<ShellWord> simple(Lexer lexer) {
        List<ShellWord> words = lexer.onlyCommand();
        boolean plain =
                words != null && !words.getFirst().assigns() && words.stream().noneMatch(ShellWord::computed);
        return plain ? words : null;
    }

    private static boolean isShellCall(List<ShellWord> words) {
        String path = words.getFirst().text();
        return words.size() == 3
                && words.stream().allMatch(ShellWord::isLiteral)
                && words.getFirst().program().matches("(ba|z|da)?sh")
                && SYSTEM_FOLDERS.contains(path.substring(0, path.lastIndexOf('/') + 1))
                && words.get(1).text().matches("-l?c");
    }

    private void add(Lexer lexer) {
        note(lexer.problem);
        redirects.addAll(lexer.redirects);
        outputs.addAll(lexer.outputs);
        lexer.commands.forEach(this::add);
    }

    private void add(List<ShellWord> words) {
        int start = 0;
        while (start < words.size()) {
            ShellWord word = words.get(start);
            if (word.text().equals("function")) {
                start += 2;
            } else if (word.assigns() || KEYWORDS.contains(word.text())) {
                start++;
            } else {
                spent += words.size() - start;
                if (spent <= BUDGET) {
                    commands.add(List.copyOf(words.subList(start, words.size())));
                }
                return;
            }
        }
    }

    /** Finds what a command runs in its turn. */
    private void open(List<ShellWord> words) {
        ShellWord first = words.getFirst();
        String program = first.program();
        spent += first.text().length();
        if (first.text().chars().anyMatch(c -> c == ' ' || c == '\n')) {
            // A whole line in quotes, as wrappers take it, and as agents leave it when they cut off "bash -lc".
            run(first);
        } else if (!first.isLiteral() || first.text().contains("{}")) {
            note("the name of a program is only known when it runs");
        } else if (SHELLS.contains(program) || program.equals("source") || program.equals(".")) {
            shell(words);
        } else if (program.equals("eval")) {
            words.forEach(word -> note(word.isLiteral() ? null : "it runs text that is only known when it runs"));
            run(new ShellWord(
                    String.join(" ", words.stream().skip(1).map(ShellWord::text).toList()), ShellWord.ALL, false));
        } else if (program.equals("find")) {
            for (int i = 1; i < words.size() && spent <= BUDGET; i++) {
                if (FIND_ACTIONS.contains(words.get(i).text())) {
                    add(withUnknown(words.subList(i + 1, words.size())));
                }
            }
        } else if (WRAPPERS.contains(program) || WRAPPERS_WITH_OPERAND.contains(program)) {
            wrapper(program, program.equals("xargs") || program.equals("parallel") ? withUnknown(words) : words);
        } else if (program.equals("git")) {
            git(words);
        } else if (FOREIGN.contains(program)) {
            note("it uses " + program);
        }
    }

    /** Git runs commands in {@code submodule foreach}, {@code bisect run} and {@code rebase --exec}, and through an alias. */
    private void git(List<ShellWord> words) {
        int subcommand = Subcommands.position(words);
        for (int i = 1; i + 1 < words.size() && subcommand > 0 && spent <= BUDGET; i++) {
            String pair = words.get(subcommand).text() + " " + words.get(i).text();
            if (i < subcommand && words.get(i).text().regionMatches(true, 0, "alias.", 0, 6)) {
                note("it gives git an alias");
            } else if (pair.equals("submodule foreach") || pair.equals("bisect run")) {
                wrapper("git", words.subList(i, words.size()));
                return;
            } else if (pair.equals("rebase -x") || pair.equals("rebase --exec")) {
                run(words.get(i + 1));
            }
        }
    }

    private void shell(List<ShellWord> words) {
        boolean inline = false;
        boolean given = false;
        for (int i = 1; i < words.size(); i++) {
            ShellWord word = words.get(i);
            String text = word.text();
            if (text.matches("[-+][a-zA-Z]*[oO]")) {
                inline |= text.contains("c");
                i++;
            } else if (text.matches("--(version|help)")) {
                return;
            } else if (text.matches("-[a-zA-Z]*s[a-zA-Z]*|/dev/stdin") && !inline && !text.contains("c")) {
                break;
            } else if (text.matches("[-+][-a-zA-Z]*")) {
                inline |= text.matches("-[a-zA-Z]+|--command") && text.contains("c");
            } else if (inline) {
                run(word);
                return;
            } else {
                // A script in a file is a program like any other.
                add(words.subList(i, words.size()));
                given = true;
                if (!words.get(i - 1).text().startsWith("--")) {
                    return;
                }
            }
        }
        note(given ? null : "a shell reads its commands from its input");
    }

    /** Without knowing which options take a value, any word after an option may be that value or the program. */
    private void wrapper(String program, List<ShellWord> words) {
        boolean operandAhead = WRAPPERS_WITH_OPERAND.contains(program);
        boolean afterOption = false;
        boolean named = program.equals("xargs");
        for (int i = 1; i < words.size() && spent <= BUDGET; i++) {
            String text = words.get(i).text();
            if (program.equals("command") && text.equalsIgnoreCase("-v")) {
                return;
            } else if (text.startsWith("-")) {
                afterOption = !text.equals("--");
                if (text.contains(" ")) {
                    note("an option of " + program + " may hold a command");
                }
            } else if (ShellWord.UNKNOWN.equals(words.get(i)) && i == words.size() - 1) {
                note(named ? null : program + " takes its command from its input");
                return;
            } else if ((words.get(i).assigns() && !text.contains(" ")) || text.matches("[0-9.]+[smhd]?")) {
                afterOption = false;
            } else {
                add(words.subList(i, words.size()));
                named = true;
                if (words.get(i).assigns()) {
                    run(new ShellWord(text, ShellWord.ALL, false));
                } else if (!afterOption && !operandAhead) {
                    return;
                }
                operandAhead &= afterOption;
                afterOption = false;
            }
        }
    }

    private static List<ShellWord> withUnknown(List<ShellWord> words) {
        List<ShellWord> longer = new ArrayList<>(words);
        longer.add(ShellWord.UNKNOWN);
        return longer;
    }

    private void run(ShellWord word) {
        note(word.isLiteral() ? null : "it runs text that is only known when it runs");
        spent += word.text().length() + 1;
        // A substitution in the place of a program reads as itself again.
        if (seen.add(word.text())) {
            scripts.add(word.text());
        }
    }

    private void note(@Nullable String why) {
        problem = problem != null ? problem : why;
    }
}
