package dev.reins.client;

import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The allow rules that a person might want for a request. Each is offered only if it grants the request, together with
 * the rules that there are. */
final class RuleSuggestions {
    /** A longer rule could not be taken in at a glance. */
    private static final int MAX_LENGTH = 200;

    /** Each is tried on the whole request. */
    private static final int MAX_TRIED = 40;

    private static final List<ToolKind> BY_TOOL = List.of(ToolKind.FETCH, ToolKind.SEARCH, ToolKind.OTHER);

    private final Policy policy;
    private final PermissionFacts facts;
    private final List<Rule> rules = new ArrayList<>();

    private RuleSuggestions(Policy policy, PermissionFacts facts) {
        this.policy = policy;
        this.facts = facts;
    }

    /** The narrowest first. It touches the disk. */
    static List<Rule> of(Policy policy, PermissionFacts facts) {
        RuleSuggestions found = new RuleSuggestions(policy, facts);
        List<Path> files = facts.files();
        if (facts.mcpTool != null && !facts.mcpTool.contains("*")) {
            found.offer(null, facts.mcpTool, null, null);
        } else if (facts.runs()) {
            Stream<String> commands = facts.lines().stream().flatMap(line -> CommandPattern.suggest(line).stream());
            commands.distinct().limit(MAX_TRIED).forEach(command -> found.offer(null, null, null, command));
        } else if (!files.isEmpty()) {
            found.offerPaths(files);
        } else if (facts.tool != null && !facts.tool.contains("*") && BY_TOOL.contains(facts.kind())) {
            found.offer(facts.kind(), facts.tool, null, null);
        }
        return List.copyOf(found.rules);
    }

    private void offerPaths(List<Path> files) {
        // "Other" says nothing of what a tool does, so such a rule is for this tool alone.
        ToolKind kind = facts.isPatchTool() ? ToolKind.EDIT : facts.kind();
        boolean vague = kind.equals(ToolKind.OTHER);
        String tool = vague ? facts.tool : null;
        Path root = facts.workspace.anchor(".");
        if (root == null || (vague && (tool == null || tool.contains("*")))) {
            return;
        }
        if (files.size() == 1) {
            offer(kind, tool, glob(root, files.getFirst()), null);
        }
        Path folder = files.getFirst().getParent();
        for (Path file : files) {
            while (folder != null && !file.startsWith(folder)) {
                folder = folder.getParent();
            }
        }
        if (folder != null && folder.startsWith(root)) {
            offer(kind, tool, folder.equals(root) ? "*" : glob(root, folder) + "/**", null);
        }
    }

    private static String glob(Path root, Path file) {
        boolean inside = file.startsWith(root);
        StringJoiner names = new StringJoiner(
                "/", inside ? "" : String.valueOf(file.getRoot()).replace('\\', '/'), "");
        (inside ? root.relativize(file) : file).forEach(name -> names.add(Glob.quote(name.toString())));
        String glob = names.toString();
        return glob.isEmpty() ? "." : "~!$".indexOf(glob.charAt(0)) >= 0 ? "./" + glob : glob;
    }

    private void offer(
            @Nullable ToolKind kind, @Nullable String tool, @Nullable String path, @Nullable String command) {
        Rule rule;
        try {
            rule = new Rule(Rule.Effect.ALLOW, kind, tool, path, command);
        } catch (IllegalArgumentException inexpressible) {
            return;
        }
        String text = rule.toString();
        Policy widened = policy.withRules(List.of(rule));
        // Text of the agent's that reads as Claude Code's notation would make another rule than was meant.
        boolean asMeant = Objects.equals(tool, rule.tool())
                && Objects.equals(path, rule.path())
                && Objects.equals(command, rule.command());
        boolean legible = text.length() <= MAX_LENGTH && text.codePoints().allMatch(RuleSuggestions::isVisible);
        if (asMeant
                && legible
                && RuleMatcher.granting(widened.rules(), facts).contains(rule)
                && widened.objection(facts) == null) {
            rules.add(rule);
        }
    }

    private static boolean isVisible(int c) {
        return c == ' '
                || !(Character.isISOControl(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT);
    }
}
