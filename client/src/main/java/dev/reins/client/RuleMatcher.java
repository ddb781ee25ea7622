package dev.reins.client;

import dev.reins.client.host.ToolPath;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.AllowedCommands;
import dev.reins.client.pattern.CommandLine;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.Glob;
import dev.reins.client.pattern.MatchResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches rules against a request: narrowly to grant it, and broadly to stop it. It touches the disk. */
final class RuleMatcher {
    private static final Set<ToolKind> CHANGE_FILES = Set.of(ToolKind.EDIT, ToolKind.DELETE, ToolKind.MOVE);

    private static final Set<ToolKind> WRITE_NOTHING =
            Set.of(ToolKind.READ, ToolKind.SEARCH, ToolKind.THINK, ToolKind.FETCH, ToolKind.SWITCH_MODE);

    /** Tools that write no file, though their kind does not say so. */
    private static final Set<String> PLANNING_TOOLS = Set.of("write_todos", "todo_write", "todowrite", "TodoWrite");

    private RuleMatcher() {}

    /** The allow rules that grant the request, alone or each for some of its commands; none if it is not granted. */
    static List<Rule> granting(List<Rule> rules, PermissionFacts facts) {
        Map<CommandPattern, Rule> byCommand = new LinkedHashMap<>();
        for (Rule rule : rules) {
            if (rule.effect() != Rule.Effect.ALLOW || !fitsApartFromCommand(rule, facts)) {
                continue;
            }
            if (rule.command() != null) {
                byCommand.put(new CommandPattern(rule.command(), true), rule);
            } else if (!facts.runs()
                    // A command can do anything, whatever kind and paths the agent files it under.
                    || (rule.path() == null && (rule.tool() != null || ToolKind.EXECUTE.equals(rule.kind())))) {
                return List.of(rule);
            }
        }
        if (byCommand.isEmpty() || facts.request.command() == null || facts.setsVariables) {
            return List.of();
        }
        AllowedCommands allowed = new AllowedCommands(List.copyOf(byCommand.keySet()), facts::isInside);
        Set<Rule> used = new LinkedHashSet<>();
        for (CommandLine line : facts.lines()) {
            Set<CommandPattern> patterns = allowed.granting(line);
            if (patterns == null) {
                return List.of();
            }
            patterns.stream().map(byCommand::get).forEach(used::add);
        }
        return List.copyOf(used);
    }

    private static boolean fitsApartFromCommand(Rule rule, PermissionFacts facts) {
        ToolKind kind = rule.kind();
        return facts.problem() == null
                && (rule.tool() == null || ToolNames.grants(rule.tool(), rule, facts))
                && (kind == null || kind.equals(facts.kind()) || (kind.equals(ToolKind.EDIT) && facts.isPatchTool()))
                && (rule.path() == null || allMatch(new Glob(rule.path()), facts));
    }

    /**
     * Whether a deny or ask rule applies to the request.
     *
     * @param all the policy's rules
     */
    static MatchResult applies(Rule rule, List<Rule> all, PermissionFacts facts) {
        MatchResult match = hasKind(rule, facts);
        if (rule.tool() != null && match != MatchResult.NO) {
            match = match.and(ToolNames.applies(rule.tool(), facts));
        }
        if (rule.command() != null && match != MatchResult.NO) {
            MatchResult occurs = facts.occurs(new CommandPattern(rule.command(), false));
            if (!facts.runs()) {
                // An agent that gives neither a kind nor a name may still mean its title as a command.
                boolean mayRun = facts.tool == null && facts.kind().equals(ToolKind.OTHER) && occurs == MatchResult.YES;
                return MatchResult.maybeIf(mayRun);
            }
            match = match.and(facts.request.command() == null ? occurs.or(MatchResult.MAYBE) : occurs);
        }
        if (rule.path() == null || match == MatchResult.NO) {
            return match;
        }
        boolean writtenOnly = ToolKind.EDIT.equals(rule.kind()) && !CHANGE_FILES.contains(facts.kind());
        return match.and(
                anyMatch(new Glob(rule.path()), writtenOnly, facts).or(MatchResult.maybeIf(hidesFiles(all, facts))));
    }

    /** A rule about edits is about every change to a file: a deletion, a move, a patch and a command's redirect too. */
    private static MatchResult hasKind(Rule rule, PermissionFacts facts) {
        ToolKind kind = rule.kind();
        boolean commandMayEdit = rule.path() != null && facts.request.command() != null;
        if (kind == null || kind.equals(facts.kind()) || (kind.equals(ToolKind.EXECUTE) && facts.runs())) {
            return MatchResult.YES;
        } else if (!kind.equals(ToolKind.EDIT)) {
            return MatchResult.maybeIf(CHANGE_FILES.contains(kind) && rule.path() != null && isVague(facts));
        } else if (CHANGE_FILES.contains(facts.kind()) || facts.patches() || commandMayEdit) {
            return MatchResult.YES;
        }
        return MatchResult.maybeIf(rule.path() != null && isVague(facts));
    }

    /** Whether it may write, though neither its kind nor a command says what it does. */
    private static boolean isVague(PermissionFacts facts) {
        boolean known = WRITE_NOTHING.contains(facts.kind()) || CHANGE_FILES.contains(facts.kind());
        return facts.request.command() == null && !known && !PLANNING_TOOLS.contains(facts.nameOrTitle());
    }

    /** Whether it may touch files and names none. An allow rule for a vague tool by its name says that it is trusted. */
    private static boolean hidesFiles(List<Rule> rules, PermissionFacts facts) {
        if (!facts.targets.isEmpty() || facts.request.command() != null) {
            return false;
        } else if (!isVague(facts)) {
            return facts.kind().equals(ToolKind.READ) || CHANGE_FILES.contains(facts.kind());
        }
        List<Rule> byName = rules.stream()
                .filter(rule -> rule.tool() != null && !rule.tool().startsWith("*"))
                .toList();
        boolean isCommand = facts.runs() && facts.mcpTool == null;
        return isCommand || granting(byName, facts).isEmpty();
    }

    /** Why it is open whether a rule applies. */
    static String whyUndecided(Rule rule, PermissionFacts facts) {
        String problem = facts.problem();
        if (problem != null) {
            return problem;
        } else if (facts.request.command() != null) {
            return facts.hasTooManyOperands() ? "it names too many files" : "an argument is only known when it runs";
        } else if (rule.command() != null) {
            return "it names no command";
        } else if (rule.path() != null) {
            return facts.targets.isEmpty() ? "it names no file" : "it does not say what it does to the file";
        }
        boolean aboutAddress = String.valueOf(rule.tool()).startsWith(RuleNotation.FETCH_FROM);
        return aboutAddress ? "it names no address" : "it names no tool";
    }

    private static boolean allMatch(Glob glob, PermissionFacts facts) {
        Path base = facts.workspace.anchor(glob.base());
        List<Path> files = facts.files();
        return base != null && !files.isEmpty() && files.stream().allMatch(file -> glob.matches(base, file, false));
    }

    /** @param writtenOnly whether only those files of a command count that it is sure to write */
    private static MatchResult anyMatch(Glob glob, boolean writtenOnly, PermissionFacts facts) {
        List<Path> bases = new ArrayList<>();
        for (Path root : facts.workspace.realRoots()) {
            bases.addAll(facts.workspace.target(glob.base(), root).names());
        }
        boolean hasCommand = facts.request.command() != null;
        List<ToolPath> targets = new ArrayList<>(hasCommand && writtenOnly ? List.of() : facts.targets);
        if (hasCommand) {
            targets.addAll(facts.operands(writtenOnly));
        }
        boolean takesFolders = List.of(ToolKind.DELETE, ToolKind.MOVE).contains(facts.kind());
        for (ToolPath target : targets) {
            for (Path name : target.names()) {
                for (Path base : bases) {
                    if (glob.matches(base, name, true) || (takesFolders && Glob.isWithin(base, name))) {
                        return MatchResult.YES;
                    }
                }
            }
        }
        return MatchResult.maybeIf(facts.problem() != null || facts.hasTooManyOperands());
    }
}
