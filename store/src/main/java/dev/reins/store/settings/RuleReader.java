package dev.reins.store.settings;

import dev.reins.client.Rule;
import dev.reins.client.model.ToolKind;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads permission rules. To pass over anything in one would widen it or drop it, so each doubt is a mistake. */
final class RuleReader {
    private static final List<String> KINDS =
            List.of("read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other");

    private RuleReader() {}

    static List<SavedRule> read(Section permissions) {
        List<SavedRule> rules = new ArrayList<>();
        for (Rule.Effect effect : Rule.Effect.values()) {
            for (JsoncNode list : permissions.all(effect.name().toLowerCase(Locale.ROOT))) {
                for (JsoncNode item : list.items()) {
                    rules.add(own(effect, item));
                }
            }
        }
        for (JsoncNode list : permissions.all("trust_rules")) {
            for (JsoncNode item : list.items()) {
                rules.add(trusted(item));
            }
        }
        return List.copyOf(rules);
    }

    static SavedRule own(Rule.Effect effect, JsoncNode node) {
        if (node.json().isString()) {
            try {
                return SavedRule.everywhere(Rule.parse(effect, node.name()));
            } catch (IllegalArgumentException e) {
                throw node.location()
                        .mistake("must be a rule such as {\"command\": \"git status\"}, and is none: " + e.getMessage()
                                + ".");
            }
        }
        Section rule = strict(node, ObjectType.RULE, "{\"command\": \"git status\"}");
        for (Map.Entry<String, JsoncNode> part : node.fields().entrySet()) {
            if (part.getValue().json().isNull() && ObjectType.RULE.spellings().containsKey(part.getKey())) {
                throw part.getValue().location().mistake("is null. Fill it in, or leave it out to match anything.");
            }
        }
        return new SavedRule(
                rule(node, effect, rule.get("kind"), rule.get("tool"), rule.get("path"), rule.get("command")),
                project(rule.get("project")));
    }

    private static @Nullable String project(@Nullable JsoncNode node) {
        if (node != null && !node.name().matches("~|~?/[^\\x00]*")) {
            throw node.location().mistake("must be the project's folder, starting with / or ~/.");
        }
        return text(node);
    }

    static SavedRule trusted(JsoncNode node) {
        Section rule = strict(node, ObjectType.TRUST_RULE, "{\"tool_name\": \"grep\", \"decision\": \"allow\"}");
        JsoncNode tool = rule.get("tool_name");
        JsoncNode decision = rule.get("decision");
        if (tool == null || decision == null) {
            throw node.location().mistake("needs a tool_name and a decision.");
        }
        Rule.Effect effect = switch (decision.name().toLowerCase(Locale.ROOT)) {
            case "allow" -> Rule.Effect.ALLOW;
            case "ask" -> Rule.Effect.ASK;
            case "deny" -> Rule.Effect.DENY;
            default -> throw decision.location().mistake("must be allow, ask or deny.");
        };
        return SavedRule.everywhere(
                rule(node, effect, rule.text("tool_kind") == null ? null : rule.get("tool_kind"), tool, null, null));
    }

    private static Section strict(JsoncNode node, ObjectType shape, String example) {
        if (!node.json().isObject()) {
            throw node.expected("a rule such as " + example);
        }
        return new Section(node, shape, warning -> {
            throw new UsageException(warning.replace(", and is ignored.", " in a rule."));
        });
    }

    private static Rule rule(
            JsoncNode node,
            Rule.Effect effect,
            @Nullable JsoncNode kind,
            @Nullable JsoncNode tool,
            @Nullable JsoncNode path,
            @Nullable JsoncNode command) {
        try {
            return new Rule(effect, kind == null ? null : kind(kind), text(tool), text(path), text(command));
        } catch (IllegalArgumentException e) {
            throw node.location().mistake("is not a valid rule: " + e.getMessage() + ".");
        }
    }

    private static @Nullable String text(@Nullable JsoncNode node) {
        return node == null ? null : node.name();
    }

    private static ToolKind kind(JsoncNode node) {
        String kind = node.name().toLowerCase(Locale.ROOT);
        if (!KINDS.contains(kind)) {
            throw node.location()
                    .mistake(
                            ("must be one of " + String.join(", ", KINDS) + ". " + Spelling.hint(kind, KINDS)).strip());
        }
        return new ToolKind(kind);
    }
}
