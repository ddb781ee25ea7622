package dev.reins.client;

import static java.util.Map.entry;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.ToolInput;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.MatchResult;
import dev.reins.client.pattern.Wildcards;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches a rule's {@code tool} against a request: narrowly to grant it, and broadly to stop it. */
final class ToolNames {
    /** What ianvs-acp calls the requests that a client serves, and so what its trust rules call them. */
    private static final Map<String, String> SHORT_NAMES = Map.ofEntries(
            entry(AcpMethods.READ_TEXT_FILE, "read_text_file"),
            entry(AcpMethods.WRITE_TEXT_FILE, "write_text_file"),
            entry(AcpMethods.TERMINAL_CREATE, "terminal"));

    private static final Set<String> SHELL_TITLES =
            Set.of("bash", "shell", "terminal", "exec_command", "run_command", "run_shell_command");
    private static final Set<String> READING_TOOLS =
            Set.of("read_file", "read_files", "read_many_files", AcpMethods.READ_TEXT_FILE);

    /** What other agents call a tool of Claude Code's, and the kind that it has where they give no name. */
    private record Equivalent(ToolKind kind, Set<String> names) {}

    private static final Map<String, Equivalent> EQUIVALENTS = Map.of(
            "Read", new Equivalent(ToolKind.READ, READING_TOOLS),
            "Write", new Equivalent(ToolKind.EDIT, Set.of("write_file", "apply_patch")),
            "Edit", new Equivalent(ToolKind.EDIT, Set.of("replace", "editor", "apply_patch")),
            "Grep", new Equivalent(ToolKind.SEARCH, Set.of("grep_search", "search_file_content", "search_codebase")),
            "WebFetch", new Equivalent(ToolKind.FETCH, Set.of("web_fetch", "fetch_web_content")),
            "WebSearch", new Equivalent(ToolKind.FETCH, Set.of("web_search", "google_web_search")));

    /** How agents join the names of an MCP server and its tool. */
    private static final List<String> MCP_FORMS = List.of("mcp__%s__%s", "mcp_%s_%s", "%s__%s", "%s_%s", "%s-%s");

    private ToolNames() {}

    /** Whether an allow rule's tool is the request's. */
    static boolean grants(String pattern, Rule rule, PermissionFacts facts) {
        if (pattern.startsWith(RuleNotation.FETCH_FROM)) {
            List<String> urls = ToolInput.urls(facts.input());
            boolean fetches = facts.kind().equals(ToolKind.FETCH) && !facts.runs() && !urls.isEmpty();
            Stream<@Nullable String> hosts = urls.stream().map(ToolNames::host);
            return fetches && hosts.allMatch(host -> host != null && fits(domain(pattern), host));
        }
        return isNamed(pattern, facts.tool)
                || isNamed(pattern, facts.mcpTool)
                || (facts.tool == null && titleMayGrant(rule, facts) && fits(pattern, facts.request.title()));
    }

    /** Whether a deny or ask rule's tool is the request's. */
    static MatchResult applies(String pattern, PermissionFacts facts) {
        if (pattern.startsWith(RuleNotation.FETCH_FROM)) {
            return fetchesFrom(domain(pattern), facts);
        }
        String title = facts.request.title();
        String name = facts.nameOrTitle();
        boolean named = isNamed(pattern, name) || isNamed(pattern, facts.mcpTool) || isMcpTool(pattern, name, title);
        boolean titled = facts.tool == null ? fits(pattern, title) : pattern.equalsIgnoreCase(title);
        if (named || titled || (pattern.equals("Bash") && facts.request.command() != null)) {
            return MatchResult.YES;
        } else if (pattern.matches("[\\w./ -]+:\\*") && facts.runs()) {
            // It is a command in the wrong part of the rule.
            return facts.occurs(new CommandPattern(pattern, false));
        }
        Equivalent equivalent = EQUIVALENTS.get(pattern);
        if (equivalent != null && equivalent.names().contains(name)) {
            return MatchResult.YES;
        }
        return MatchResult.maybeIf(
                equivalent != null && facts.tool == null && equivalent.kind().equals(facts.kind()));
    }

    private static boolean fits(String pattern, String name) {
        return Wildcards.matches(pattern.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    }

    /** {@code mcp__server} is every tool of that server. */
    private static boolean isNamed(String pattern, @Nullable String name) {
        boolean isServer = pattern.startsWith("mcp__") && pattern.indexOf("__", 5) < 0;
        return name != null
                && (fits(pattern, name)
                        || pattern.equalsIgnoreCase(SHORT_NAMES.get(name))
                        || (isServer && fits(pattern + "__*", name)));
    }

    private static boolean isMcpTool(String pattern, String name, String title) {
        if (!pattern.startsWith("mcp__")) {
            return false;
        }
        String[] parts = pattern.substring("mcp__".length()).split("__", 2);
        String tool = parts.length == 1 ? "*" : parts[1];
        // With a wildcard for the server, a name without the prefix could be any tool's.
        List<String> forms = parts[0].contains("*") ? MCP_FORMS.subList(0, 3) : MCP_FORMS;
        return forms.stream().anyMatch(form -> fits(form.formatted(parts[0], tool), name))
                || fits(tool + " (" + parts[0] + " MCP Server)*", title);
    }

    /** A model may choose the title of a command, so it counts only where that could gain the model nothing. */
    private static boolean titleMayGrant(Rule rule, PermissionFacts facts) {
        String title = facts.request.title();
        boolean isShell = title.equalsIgnoreCase(rule.tool()) && SHELL_TITLES.contains(title.toLowerCase(Locale.ROOT));
        boolean isCommand = title.equals(rule.tool()) && title.equals(facts.request.command()) && !facts.setsVariables;
        return !facts.runs() || rule.command() != null || isShell || isCommand;
    }

    private static MatchResult fetchesFrom(String domain, PermissionFacts facts) {
        List<String> urls = ToolInput.urls(facts.input());
        boolean fetches = facts.kind().equals(ToolKind.FETCH) || applies("WebFetch", facts) == MatchResult.YES;
        MatchResult match = MatchResult.maybeIf(
                urls.isEmpty() && fetches && !facts.input().get("query").isString());
        for (String url : urls) {
            String host = host(url);
            if (host != null && (fits(domain, host) || fits("*." + domain, host))) {
                return MatchResult.YES;
            }
            match = host == null && fetches ? MatchResult.MAYBE : match;
        }
        return match;
    }

    private static String domain(String pattern) {
        return pattern.substring(RuleNotation.FETCH_FROM.length(), pattern.length() - 1);
    }

    private static @Nullable String host(String url) {
        try {
            String host = new URI(url).getHost();
            return host == null ? null : host.replaceFirst("\\.$", "");
        } catch (URISyntaxException unreadable) {
            return null;
        }
    }
}
