package dev.reins.client.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line as a sequence of commands that allow rules can grant one by one. It takes only what it knows to do nothing
 * beyond those commands: {@code && || ; |}, line breaks, subshells, quoted here-documents, and redirects between the
 * standard streams and {@code /dev/null}.
 */
final class CommandSequence {
    private static final Set<String> SEPARATORS = Set.of("&&", "||", "|", ";", "\n");
    private static final Set<String> RESERVED = Set.of(
            "! { } [[ ]] case coproc do done elif else esac fi for function if select then until while".split(" ", -1));
    private static final Pattern HARMLESS_REDIRECT =
            Pattern.compile("[12]?>&[12]|(?:[12&]?>>?|0?<)[ \t]*+/dev/null|" + HereDocument.QUOTED);

    /**
     * One command of the sequence.
     *
     * @param source its words as they were written, with one space between them
     * @param before the operator that comes before it
     * @param separator what follows it: an operator, or ";" where its subshell or the line ends
     */
    record SequenceStep(List<ShellWord> words, String source, boolean redirected, String before, String separator) {}

    private final List<SequenceStep> steps = new ArrayList<>();
    private final List<ShellWord> words = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();
    private boolean redirected;
    private int subshells;

    /** Whether no word may follow: after a subshell, and after {@code &>}, where dash starts a new command. */
    private boolean complete;

    /** Whether the latest word is in braces: to bash, {@code {NAME}>} sets a variable. */
    private boolean afterBraces;

    /** The latest operator. */
    private String previous = "\n";

    private CommandSequence() {}

    /** The line's commands, or none if there is more to it. */
    static List<SequenceStep> of(Lexer lexer) {
        CommandSequence sequence = new CommandSequence();
        if (lexer.problem != null || lexer.hasControlCharacter) {
            return List.of();
        }
        for (ShellToken token : lexer.tokens) {
            if (!sequence.take(token.source(), token.word())) {
                return List.of();
            }
        }
        boolean ended = sequence.take("\n", null)
                && sequence.subshells == 0
                && (sequence.previous.equals("\n") || sequence.previous.equals(";"));
        return ended ? List.copyOf(sequence.steps) : List.of();
    }

    private boolean take(String source, @Nullable ShellWord word) {
        if (word != null) {
            words.add(word);
            sources.add(source);
            afterBraces = source.replace("\\\n", "").matches("(?s)\\{.*}");
            boolean reserved = RESERVED.contains(words.getFirst().text());
            return !complete && !word.computed() && !reserved;
        } else if (SEPARATORS.contains(source)) {
            if (words.isEmpty() && !previous.equals(")")) {
                return source.equals("\n") && !redirected;
            }
            end(source, source);
            return true;
        } else if (source.equals("(")) {
            // After a word it defines a function, and after another bracket it starts arithmetic.
            boolean opens = words.isEmpty() && !redirected && !complete && !previous.equals("(");
            previous = source;
            subshells++;
            return opens;
        } else if (source.equals(")")) {
            boolean closes = subshells-- > 0 && (!words.isEmpty() || (previous.matches("[;\n)]") && !redirected));
            end(";", source);
            complete = true;
            return closes;
        }
        redirected = true;
        complete |= source.startsWith("&");
        return !afterBraces && HARMLESS_REDIRECT.matcher(source).matches();
    }

    private void end(String separator, String operator) {
        if (!words.isEmpty()) {
            steps.add(new SequenceStep(List.copyOf(words), String.join(" ", sources), redirected, previous, separator));
        }
        words.clear();
        sources.clear();
        redirected = false;
        afterBraces = false;
        complete = false;
        previous = operator;
    }
}
