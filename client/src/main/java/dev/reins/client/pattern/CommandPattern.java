package dev.reins.client.pattern;

import dev.reins.client.pattern.CommandSequence.SequenceStep;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A rule's command. It is read narrowly to grant a line, and broadly to stop one. */
public final class CommandPattern {
    /** After these, "any further arguments" would mean any program. */
    private static final Set<String> OPEN_ENDED = Set.of("run", "exec", "x", "dlx", "eval");

    /** Each suggestion is tried on the whole line. */
    private static final int MAX_SUGGESTED_STEPS = 16;

    private final CommandLine pattern;

    /** @throws IllegalArgumentException saying what is wrong with the pattern */
    public CommandPattern(String text, boolean toGrant) {
        String problem = new Lexer(text).problem;
        // To stop a line, "git push: *" and "git push:**" are read as "git push:*", which matches all that they do.
        pattern = new CommandLine(toGrant ? text : text.replaceFirst("(?<=\\w):\\s*+\\*++\\s*+$", ":*"));
        List<ShellWord> words = pattern.simple;
        if (problem != null) {
            throw new IllegalArgumentException("the command cannot be read: " + problem);
        } else if (pattern.commands.isEmpty() && pattern.redirects.isEmpty()) {
            throw new IllegalArgumentException("the command names no program");
        } else if (words != null && words.size() > 1 && words.getFirst().endsInColonStar()) {
            throw new IllegalArgumentException("the :* for further arguments comes after the last word");
        } else if (words != null
                && words.stream()
                        .anyMatch(word -> !word.isLiteral() && word.text().contains(":*,"))) {
            throw new IllegalArgumentException("it lists several commands. Write a rule for each");
        } else if (toGrant && words != null && !fixed(words).stream().allMatch(ShellWord::isLiteral)) {
            throw new IllegalArgumentException("the only wildcard in a command to allow is a * as its last word."
                    + " Put other words with *, ? or brackets in quotes");
        }
    }

    /** Patterns for a line, the narrowest first: the line itself, each command of it, and its subcommand with any arguments. */
    public static List<String> suggest(CommandLine line) {
        Set<String> patterns = new LinkedHashSet<>();
        if (line.simple == null || line.simple.stream().allMatch(ShellWord::isLiteral)) {
            patterns.add(line.script);
        }
        for (SequenceStep step : line.steps.size() > MAX_SUGGESTED_STEPS ? List.<SequenceStep>of() : line.steps) {
            List<ShellWord> words = step.words();
            if (line.simple == null && words.stream().allMatch(ShellWord::isLiteral)) {
                patterns.add(step.source());
            }
            if (words.size() > 1) {
                String program = words.getFirst().text();
                ShellWord subcommand = words.get(1);
                boolean wraps = line.commands.stream()
                        .skip(line.written)
                        .anyMatch(inner -> inner.getFirst().equals(subcommand));
                boolean plain = program.matches("[\\w./+@-]+") && subcommand.isSubcommand();
                if (plain && !wraps && !OPEN_ENDED.contains(subcommand.text())) {
                    patterns.add(program + " " + subcommand.text() + " *");
                }
            }
        }
        return List.copyOf(patterns);
    }

    /** The words without the wildcard for further arguments, which is a last {@code *} or {@code :*}. */
    private static List<ShellWord> fixed(List<ShellWord> words) {
        List<ShellWord> fixed = new ArrayList<>(words);
        if (words.getLast().isStar()) {
            fixed.removeLast();
        } else if (words.getLast().endsInColonStar()) {
            fixed.add(fixed.removeLast().withoutLastStar());
        }
        return fixed;
    }

    /** Whether the line is one command with just these words, or else is this very text. */
    public boolean grants(CommandLine line) {
        if (pattern.simple == null || line.simple == null) {
            return pattern.simple == null && pattern.script.equals(line.script);
        }
        return fits(pattern.simple, line.simple);
    }

    /** Whether it grants one command of a longer line. One that sets variables has to be this very text. */
    boolean grants(SequenceStep step) {
        if (pattern.simple == null || step.words().getFirst().assigns()) {
            return pattern.script.equals(step.source());
        }
        return fits(pattern.simple, step.words());
    }

    private static boolean fits(List<ShellWord> wanted, List<ShellWord> words) {
        List<ShellWord> fixed = fixed(wanted);
        int size = fixed.size();
        if (fixed.equals(wanted) || words.size() < size) {
            return words.equals(fixed);
        }
        // "npm run test:*" is also read as it looks, and grants "npm run test:unit".
        return words.subList(0, size).equals(fixed)
                || (size > 1
                        && wanted.getLast().endsInColonStar()
                        && words.subList(0, size - 1).equals(fixed.subList(0, size - 1))
                        && words.get(size - 1).isLiteral()
                        && words.get(size - 1).text().startsWith(fixed.getLast().text() + ":"));
    }

    /** Whether each command and redirect of the pattern is somewhere in the line. */
    public MatchResult occursIn(CommandLine line) {
        MatchResult all = MatchResult.YES;
        for (List<ShellWord> wanted : pattern.commands.subList(0, pattern.written)) {
            MatchResult any = MatchResult.NO;
            for (List<ShellWord> command : line.commands) {
                any = any.or(DeniedCommand.compare(wanted, command));
            }
            all = all.and(any);
        }
        for (ShellWord wanted : pattern.redirects) {
            all = all.and(DeniedCommand.among(wanted, line.redirects));
        }
        return line.problem() == null ? all : all.or(MatchResult.MAYBE);
    }
}
