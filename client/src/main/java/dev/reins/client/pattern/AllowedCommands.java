package dev.reins.client.pattern;

import dev.reins.client.pattern.CommandSequence.SequenceStep;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the commands of allow rules, taken together, grant a line.
 *
 * @param isInside whether a path, as it would be typed where the line starts, leads into the workspace
 */
public record AllowedCommands(List<CommandPattern> patterns, Predicate<String> isInside) {
    /** Each folder that the shell may be in costs a look at the disk for each {@code cd}. */
    private static final int MAX_FOLDERS = 32;

    /** After these, there is no telling which folder the shell is in. */
    private static final Set<String> MAY_CHANGE_FOLDER =
            Set.of("cd", "chdir", "pushd", "popd", "source", ".", "eval", "builtin", "command", "time");

    /** The patterns that grant the line; null if it is not granted. A {@code cd} inside the workspace needs none. */
    public @Nullable Set<CommandPattern> granting(CommandLine line) {
        for (CommandPattern pattern : patterns) {
            if (pattern.grants(line)) {
                return Set.of(pattern);
            }
        }
        Set<CommandPattern> used = new LinkedHashSet<>();
        // A cd may fail or be passed over, so the shell may be in any folder that it has been in. Only along a chain of
        // && is it known to be in the latest.
        Set<String> visited = new HashSet<>(Set.of("."));
        Set<String> current = Set.of(".");
        boolean lost = false;
        for (SequenceStep step : line.steps) {
            Set<String> reached = lost ? null : foldersAfter(step.words(), current);
            if (reached != null) {
                visited.addAll(reached);
                boolean certain =
                        step.separator().equals("&&") && !step.before().startsWith("|") && !step.redirected();
                current = certain ? reached : Set.copyOf(visited);
                lost = visited.size() > MAX_FOLDERS;
            } else {
                Optional<CommandPattern> pattern =
                        patterns.stream().filter(each -> each.grants(step)).findFirst();
                if (pattern.isEmpty() || setsVariable(step.words())) {
                    return null;
                }
                used.add(pattern.get());
                lost |= MAY_CHANGE_FOLDER.contains(step.words().getFirst().text());
                current = step.separator().matches("&&|\\|") ? current : Set.copyOf(visited);
            }
        }
        return line.steps.isEmpty() ? null : used;
    }

    /** Where a {@code cd} leads from each folder, if always into the workspace. Null for any other command. */
    private @Nullable Set<String> foldersAfter(List<ShellWord> words, Set<String> folders) {
        ShellWord target = words.getLast();
        boolean plain =
                words.size() == 2 || (words.size() == 3 && words.get(1).text().equals("--"));
        boolean changesFolder = plain && words.getFirst().text().equals("cd");
        if (!changesFolder || !target.isLiteral() || !target.text().matches("(?s)[^-+=~].*|~/.*")) {
            return null;
        }
        Set<String> reached = new HashSet<>();
        for (String folder : folders) {
            reached.add(target.text().startsWith("/") ? target.text() : folder + "/" + target.text());
        }
        // Whether ~ is the home or a name depends on quotes that the word has lost.
        if (target.text().startsWith("~")) {
            reached.add(target.text());
        }
        return reached.stream().allMatch(isInside) ? reached : null;
    }

    /** Whoever allows {@code printf} does not mean {@code printf -v PATH}, which changes what the next command runs. */
    private static boolean setsVariable(List<ShellWord> words) {
        return words.size() > 1
                && words.getFirst().text().matches("printf?")
                && (words.get(1).text().startsWith("-v") || words.get(1).mayBecome("-v"));
    }
}
