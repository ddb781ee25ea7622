package dev.reins.sessions.approval;

import dev.reins.client.Rule;
import dev.reins.client.model.ToolKind;
import dev.reins.store.settings.SavedRule;
import java.util.ArrayList;
import java.util.List;

/** Rules and approval modes in plain words. */
public final class RuleText {
    private static final String FETCH_FROM = "WebFetch(domain:";

    private RuleText() {}

    /** What a rule that the client has suggested matches, in a sentence. */
    public static String reach(Rule rule) {
        String command = rule.command();
        String path = rule.path();
        if (command != null) {
            // Only a program and its subcommand are suggested with a wildcard. Any other line stands for itself.
            return command.matches("[^\\s;&|<>$`()]+ [a-z-]+ \\*")
                    ? "This command with any further arguments. Each other command in a line needs a rule of its own."
                    : "Exactly this command line.";
        } else if (path == null) {
            return "Every use of this tool.";
        } else if (path.equals("*")) {
            return "Every file directly in the workspace, but none in its folders.";
        }
        return path.endsWith("/**") ? "Every file in this folder, at any depth." : "Exactly this path.";
    }

    /** What a rule of the settings matches, and where. */
    public static String describe(SavedRule saved) {
        return matches(saved.rule())
                + (saved.project() == null ? "" : " It holds only in the project " + quoted(saved.project()) + ".");
    }

    /** What any rule matches, part by part. An allow rule is read narrowly, and the others broadly. */
    public static String matches(Rule rule) {
        boolean narrow = rule.effect() == Rule.Effect.ALLOW;
        String tool = rule.tool();
        List<String> parts = new ArrayList<>();
        if (rule.kind() != null) {
            parts.add("is of the kind " + rule.kind().value());
        }
        if (tool != null && tool.startsWith(FETCH_FROM)) {
            String domain = tool.substring(FETCH_FROM.length(), tool.length() - 1);
            parts.add("fetches from " + quoted(domain) + (narrow ? "" : " or a subdomain"));
        } else if (tool != null && tool.matches("mcp__((?!__)[\\w.-])+")) {
            parts.add("is for any tool of the MCP server " + quoted(tool.substring("mcp__".length())));
        } else if (tool != null) {
            parts.add("is for " + (tool.contains("*") ? "a tool whose name fits " : "the tool ") + quoted(tool));
        }
        if (rule.command() != null) {
            parts.add(command(rule.command(), narrow));
        }
        if (rule.path() != null) {
            parts.add((narrow ? "touches only " : "touches ") + path(rule.path(), narrow));
        }
        String verb = switch (rule.effect()) {
            case ALLOW -> "Grants";
            case ASK -> "Asks you about";
            case DENY -> "Refuses";
        };
        boolean byKindAlone = rule.command() == null && rule.path() == null && tool == null;
        boolean anyCommand = narrow && byKindAlone && ToolKind.EXECUTE.equals(rule.kind());
        return verb + " a request that " + String.join(", and ", parts) + "."
                + (anyCommand ? " That is any command at all." : "")
                + (narrow && rule.path() != null && rule.command() == null ? " A path grants no command line." : "")
                + (!narrow && rule.path() != null && rule.kind() == null ? " A command's arguments count too." : "");
    }

    private static String command(String command, boolean narrow) {
        String unquoted = command.replaceAll("\\\\.|'[^']*'|\"[^\"$`]*\"", "x");
        boolean simple = !unquoted.matches("(?s).*[;&|<>$`()\\n].*");
        boolean open = simple && unquoted.matches("(.*\\s|.*\\S:)?\\*");
        String fixed = open ? command.replaceFirst(":?\\*$", "").strip() : command;
        if (fixed.isEmpty()) {
            return narrow
                    ? "runs any commands, with no variable, substitution or redirect to a file"
                    : "runs any command";
        } else if (narrow) {
            return open
                    ? "runs " + quoted(fixed) + " with any further arguments, alone or among other allowed commands"
                    : "runs exactly " + quoted(command);
        } else if (!simple) {
            return "has each command and redirect of " + quoted(command) + " anywhere in its line";
        }
        boolean programAlone = unquoted.matches("\\S+(\\s+\\*)?");
        return "runs " + quoted(fixed) + " anywhere in its line, with "
                + (programAlone ? "any arguments" : "these arguments in any order and among any others");
    }

    private static String path(String glob, boolean narrow) {
        String folder = glob.replaceFirst("/(\\*\\*)?$", "");
        String where = glob.startsWith("/") || glob.startsWith("~")
                ? ""
                : narrow ? ", from the workspace" : ", from the workspace or an additional directory";
        if (folder.contains("*") || folder.contains("?")) {
            return "paths that fit " + quoted(glob) + where
                    + (glob.contains("**") ? " (** is any depth of folders)" : " (a wildcard stays within one name)");
        } else if (!folder.equals(glob)) {
            return "what is in " + quoted(folder + "/") + " at any depth" + where;
        }
        return quoted(glob) + (narrow ? " itself" : " or anything in it") + where;
    }

    private static String quoted(String text) {
        return "“" + text + "”";
    }

    /** What an approval mode grants without asking. */
    public static String grants(String mode) {
        return switch (mode) {
            case "reads" -> "what allow rules grant, and reads inside the workspace";
            case "edits" -> "what allow rules grant, and reads and edits inside the workspace";
            case "review" ->
                "what allow rules grant, reads inside the workspace, and what the reviewer would allow at low risk";
            case "auto" -> "whatever stays inside the sandbox, unless a deny or ask rule matches";
            case "all" -> "everything that no deny or ask rule matches";
            case "none" -> "nothing, and nobody is asked";
            default -> "only what allow rules grant";
        };
    }
}
