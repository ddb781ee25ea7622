package dev.reins.client.pattern;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares one command of a deny or ask rule with one command of a line, in any spelling and order of their arguments. */
final class DeniedCommand {
    private final List<ShellWord> arguments;
    private final OptionForms forms;
    private final Set<String> options = new HashSet<>();
    private final List<String> operands = new ArrayList<>();

    private DeniedCommand(List<ShellWord> command, String subcommand) {
        String program = command.getFirst().programKey();
        arguments = command.subList(1, command.size());
        forms = new OptionForms(program, subcommand);
        for (ShellWord word : arguments) {
            if (OptionForms.isOption(word.text())) {
                options.addAll(forms.in(word.text(), operands));
            } else {
                operands.add(word.text());
            }
        }
        if (program.equals("git") && subcommand.equals("push")) {
            List.copyOf(operands).forEach(this::addRefspec);
        } else if (program.matches("p?kill(all)?") && options.contains("-s")) {
            List.copyOf(operands).forEach(signal -> options.addAll(forms.in("-" + signal, new ArrayList<>())));
        }
    }

    /** {@code +main} forces and {@code :main} deletes, and {@code HEAD:main} names main too. */
    private void addRefspec(String refspec) {
        if (refspec.startsWith("+")) {
            options.add("-f");
        } else if (refspec.startsWith(":") && refspec.length() > 1) {
            options.add("-d");
        }
        operands.add(refspec.substring(refspec.lastIndexOf(':') + 1).replaceFirst("^\\+?(refs/heads/)?", ""));
    }

    /** Whether the command is one that the rule's words stand for. */
    static MatchResult compare(List<ShellWord> wanted, List<ShellWord> command) {
        ShellWord first = wanted.getFirst();
        String program = command.getFirst().programKey();
        if (!wanted.stream().allMatch(ShellWord::isLiteral) && Wildcards.matches(text(wanted), text(command))) {
            return MatchResult.YES;
        } else if (!fits(first.part(first.program()), program)) {
            return MatchResult.NO;
        }
        int wantedAt = Subcommands.position(wanted);
        int givenAt = Subcommands.position(command);
        String sought =
                wantedAt < 0 ? null : subcommand(program, wanted.get(wantedAt).withoutLastStar());
        String given = givenAt < 0 ? null : subcommand(program, command.get(givenAt));
        boolean bothKnown = sought != null && given != null;
        if (sought != null && given != null && !sought.equals(given) && !fits(wanted.get(wantedAt), given)) {
            // A variable before it may fall into more words.
            return MatchResult.maybeIf(command.subList(1, givenAt).stream().anyMatch(ShellWord::computed));
        }
        DeniedCommand found = new DeniedCommand(command, requireNonNullElse(sought, requireNonNullElse(given, "")));
        // After an option that may take a value, as in "npm -g i", any word may be the subcommand.
        boolean hasSubcommand = bothKnown
                || (sought != null
                        && givenAt < 0
                        && command.stream().anyMatch(word -> sought.equals(subcommand(program, word))));
        MatchResult all = MatchResult.YES;
        for (int i = 1; i < wanted.size(); i++) {
            boolean settled = wanted.get(i).isStar() || (hasSubcommand && i == wantedAt);
            all = all.and(settled ? MatchResult.YES : found.has(wanted.get(i)));
        }
        // Whatever "gh issue view $ID" comes to, it is no "gh repo".
        return all == MatchResult.MAYBE && !bothKnown && startsOtherwise(wanted, command) ? MatchResult.NO : all;
    }

    /** Whether one of the files that a line redirects to is the wanted one. */
    static MatchResult among(ShellWord wanted, List<ShellWord> files) {
        if (files.stream().anyMatch(file -> fits(wanted, file.text()))) {
            return MatchResult.YES;
        }
        return MatchResult.maybeIf(files.stream().anyMatch(file -> file.mayBecome(wanted.text())));
    }

    private static @Nullable String subcommand(String program, ShellWord word) {
        return word.isLiteral() ? Subcommands.name(program, word.text()) : null;
    }

    private static boolean startsOtherwise(List<ShellWord> wanted, List<ShellWord> command) {
        ShellWord one = wanted.get(1).withoutLastStar();
        ShellWord other = command.get(1);
        boolean differ = one.isSubcommand() && other.isSubcommand() && !one.equals(other);
        return differ && Subcommands.takesOne(command.getFirst().programKey());
    }

    private MatchResult has(ShellWord wanted) {
        String text = wanted.withoutLastStar().text();
        boolean option = OptionForms.isOption(text);
        if (option ? hasOption(wanted, text) : hasOperand(wanted)) {
            return MatchResult.YES;
        }
        Predicate<ShellWord> anyOption =
                word -> option && word.computed() && word.text().matches("(?s)--?[$`].*");
        boolean unknown = arguments.stream().anyMatch(word -> word.mayBecome(text) || anyOption.test(word));
        return MatchResult.maybeIf(unknown);
    }

    private boolean hasOption(ShellWord wanted, String text) {
        if (arguments.stream()
                .anyMatch(word -> word.text().equals(text)
                        || (!wanted.isLiteral() && Wildcards.matches(wanted.text(), word.text())))) {
            return true;
        }
        List<String> values = new ArrayList<>();
        boolean hasOptions = forms.in(text, values).stream().allMatch(this::isGiven);
        return hasOptions && values.stream().map(wanted::part).allMatch(this::hasOperand);
    }

    private boolean isGiven(String option) {
        return options.contains(option) || options.stream().anyMatch(given -> forms.abbreviates(given, option));
    }

    private boolean hasOperand(ShellWord wanted) {
        return operands.stream().anyMatch(each -> fits(wanted, each));
    }

    /** File systems that ignore case run RM as rm, and open .ENV as .env. */
    private static boolean fits(ShellWord wanted, String word) {
        String given = asPath(word);
        if (wanted.isLiteral()) {
            return asPath(wanted.text()).equals(given);
        }
        String pattern = wanted.text().toLowerCase(Locale.ROOT);
        String stem = wanted.withoutLastStar().text();
        // "https://host/:*" is whatever starts so, and "test:*" both test and test:unit.
        boolean asPrefix = wanted.endsInColonStar() && stem.matches("(?s).*[/=]");
        String asWritten = asPrefix ? stem.toLowerCase(Locale.ROOT) + "*" : pattern;
        String lower = word.toLowerCase(Locale.ROOT);
        return asPath(stem).equals(given) || Wildcards.matches(asWritten, lower) || Wildcards.matches(pattern, given);
    }

    private static String asPath(String word) {
        String path = word.toLowerCase(Locale.ROOT);
        path = path.length() > 2 && path.startsWith("./") ? path.substring(2) : path;
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private static String text(List<ShellWord> words) {
        return words.stream().map(ShellWord::text).collect(joining(" "));
    }
}
