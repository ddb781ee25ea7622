package dev.reins.client;

import dev.reins.client.model.ToolKind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of a rule, as they are read from Claude Code's notation: {@code Tool} or {@code Tool(specifier)}. */
record RuleNotation(
        @Nullable ToolKind kind,
        @Nullable String tool,
        @Nullable String path,
        @Nullable String command) {

    /** How a rule's {@code tool} starts that is for the fetches from one domain. */
    static final String FETCH_FROM = "WebFetch(domain:";

    private static final Pattern CALL = Pattern.compile("([A-Za-z_][\\w-]*+)( ?)\\((.*?)(\\)?)", Pattern.DOTALL);
    private static final Set<String> SHELLS = Set.of("bash", "shell", "shelltool", "run_shell_command");
    private static final Set<String> EDITORS = Set.of("edit", "write", "multiedit", "notebookedit");
    private static final Set<String> SEARCHERS = Set.of("glob", "grep", "ls");
    private static final Set<String> TOOLS = Set.of(("Agent AskUserQuestion BashOutput EnterPlanMode EnterWorktree"
                    + " ExitPlanMode Glob Grep KillShell LS LSP Monitor MultiEdit NotebookEdit NotebookRead PowerShell"
                    + " Skill SlashCommand Task TodoWrite WebFetch WebSearch Write")
            .split(" ", -1));

    /** A whole rule in the notation. */
    static RuleNotation parse(Rule.Effect effect, String text) {
        Matcher call = CALL.matcher(text.strip());
        RuleNotation parts = call.matches() ? ofCall(effect, call) : ofName(text.strip());
        if (parts == null) {
            throw new IllegalArgumentException("a rule that is a text names a tool of Claude Code, as in"
                    + " \"Bash(git push:*)\", \"Read(./.env)\" or \"mcp__github\"");
        }
        return parts;
    }

    /** These parts, with any that is written in the notation replaced by those that it stands for. */
    RuleNotation resolved(Rule.Effect effect) {
        RuleNotation all = new RuleNotation(kind, null, null, null);
        if (tool != null) {
            Matcher call = CALL.matcher(tool.strip());
            all = all.and(isNotation(call) ? ofCall(effect, call) : new RuleNotation(null, tool, null, null));
        }
        if (path != null) {
            Matcher call = CALL.matcher(path.strip());
            boolean noted = isNotation(call) && call.group(2).isEmpty() && isKnown(call);
            all = all.and(noted ? ofCall(effect, call) : new RuleNotation(null, null, path, null));
        }
        if (command != null) {
            Matcher call = CALL.matcher(command.strip());
            RuleNotation noted =
                    isNotation(call) ? ofCall(effect, call) : command.equals("Bash") ? null : ofName(command);
            all = all.and(noted != null ? noted : new RuleNotation(null, null, null, command));
        }
        return all;
    }

    private RuleNotation and(RuleNotation more) {
        return new RuleNotation(
                either("kind", kind, more.kind),
                either("tool", tool, more.tool),
                either("path", path, more.path),
                either("command", command, more.command));
    }

    private static <T> @Nullable T either(String part, @Nullable T one, @Nullable T other) {
        if (one != null && other != null && !one.equals(other)) {
            throw new IllegalArgumentException(
                    "its " + part + " is both " + one + " and " + other + ". Write two rules");
        }
        return one != null ? one : other;
    }

    private static String nameOf(Matcher call) {
        return call.group(1).toLowerCase(Locale.ROOT);
    }

    /** Titles and commands have brackets too, as in {@code Fetch (cached)} and {@code time (make)}. */
    private static boolean isNotation(Matcher call) {
        if (!call.matches()) {
            return false;
        }
        boolean namesTool = isKnown(call) || call.group(1).matches("([A-Z]|mcp__).*");
        return SHELLS.contains(nameOf(call)) || (call.group(2).isEmpty() && namesTool);
    }

    private static boolean isKnown(Matcher call) {
        String name = nameOf(call);
        return name.matches("read|webfetch")
                || TOOLS.contains(call.group(1))
                || List.of(SHELLS, EDITORS, SEARCHERS).stream().anyMatch(names -> names.contains(name));
    }

    /** Three of the names stand for a kind of tool, in every agent. */
    private static @Nullable RuleNotation ofName(String name) {
        boolean isTool = TOOLS.contains(name) || name.matches("mcp__[\\w.*-]+");
        return switch (name) {
            case "Bash" -> new RuleNotation(ToolKind.EXECUTE, null, null, null);
            case "Read" -> new RuleNotation(ToolKind.READ, null, null, null);
            case "Edit" -> new RuleNotation(ToolKind.EDIT, null, null, null);
            default -> isTool ? new RuleNotation(null, name, null, null) : null;
        };
    }

    private static RuleNotation ofCall(Rule.Effect effect, Matcher call) {
        String name = nameOf(call);
        String specifier = call.group(3).strip();
        if (call.group(4).isEmpty()) {
            throw new IllegalArgumentException(call.group(1) + "( does not end with its closing bracket");
        } else if (specifier.isEmpty() || specifier.equals("*") || specifier.equals(":*")) {
            RuleNotation whole = ofName(SHELLS.contains(name) ? "Bash" : call.group(1));
            if (whole != null && !specifier.isEmpty()) {
                return whole;
            }
            throw new IllegalArgumentException(
                    "the brackets say nothing. Give only the tool's name, " + call.group(1) + ", for every use of it");
        }
        String slip = effect == Rule.Effect.ALLOW ? null : mistakeIn(specifier, SHELLS.contains(name));
        if (slip != null) {
            throw new IllegalArgumentException(slip);
        } else if (SHELLS.contains(name)) {
            return new RuleNotation(null, null, null, specifier);
        } else if (name.equals("read")) {
            // With no kind, it also guards the file from searches and from commands such as cat.
            return new RuleNotation(effect == Rule.Effect.ALLOW ? ToolKind.READ : null, null, glob(specifier), null);
        } else if (EDITORS.contains(name) || SEARCHERS.contains(name)) {
            return new RuleNotation(
                    EDITORS.contains(name) ? ToolKind.EDIT : ToolKind.SEARCH, null, glob(specifier), null);
        } else if (!name.equals("webfetch")) {
            throw new IllegalArgumentException("only Bash, Read, Edit and WebFetch take something in brackets."
                    + " Give only the tool's name, " + call.group(1) + ", for every use of it");
        } else if (!specifier.matches("domain: ?[a-zA-Z0-9*][a-zA-Z0-9.*-]*")) {
            throw new IllegalArgumentException("WebFetch takes a host's name, as in WebFetch(domain:example.com)");
        }
        String domain = specifier.substring("domain:".length()).strip();
        return new RuleNotation(null, FETCH_FROM + domain.toLowerCase(Locale.ROOT) + ")", null, null);
    }

    /** Why the text in a deny or ask rule's brackets would not stop what it seems to; null if it would. */
    private static @Nullable String mistakeIn(String specifier, boolean isCommand) {
        if (specifier.matches("(?s)[^('\"]*(\\)|,\\s|\\*,).*")) {
            return "it lists several things. Write a rule for each";
        } else if (specifier.matches(isCommand ? "(['\"])[^'\"/]*[\\s*][^'\"]*\\1" : "(['\"]).*\\1")) {
            return "the quotes would count as a part of one name. Leave them out";
        } else if (isCommand && specifier.matches("(?s)\\w+:[^*].*")) {
            return "the brackets hold a command, with no name and colon before it";
        } else if (isCommand && specifier.matches("(?s).*\\s:\\*")) {
            return "the :* for further arguments follows the last word with no space";
        }
        return null;
    }

    /** As in a {@code .gitignore}, a name with no slash before its end is at any depth. */
    private static String glob(String path) {
        if (path.startsWith("//")) {
            return path.substring(1);
        } else if (path.startsWith("/")) {
            throw new IllegalArgumentException("Claude Code reads a path with one / at its start from the folder of its"
                    + " own settings. Write ." + path + " for the workspace, or /" + path + " for an absolute path");
        }
        return path.matches("[^/~!$][^/]*/?") && !path.matches("(\\.\\.?|\\*\\*)/?") ? "**/" + path : path;
    }
}
