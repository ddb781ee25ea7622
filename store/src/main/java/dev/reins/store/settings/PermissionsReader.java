package dev.reins.store.settings;

import dev.reins.client.Rule;
import dev.reins.client.model.ToolKind;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@code permissions} object. To pass over anything in a rule would widen it or drop it, so each doubt is a mistake. */
final class PermissionsReader {
    static final List<String> TOOL_KINDS =
            List.of("read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other");

    private static final List<String> MODES = List.of("ask", "reads", "review", "all", "none");
    private static final String EXAMPLE = "a rule such as {\"command\": \"git status\"}";

    private PermissionsReader() {}

    static PermissionSettings read(SettingNode permissions, boolean inTemplate, ReadContext context) {
        List<SavedRule> rules = new ArrayList<>();
        for (Rule.Effect effect : Rule.Effect.values()) {
            for (SettingNode rule : permissions.members(SavedRule.listOf(effect))) {
                rules.add(rule(effect, rule));
                // A slip in the folder's name would leave a deny or ask rule matching nothing.
                if (effect != Rule.Effect.ALLOW
                        && rules.getLast().project() != null
                        && !Files.isDirectory(context.path(rule.required("project")))) {
                    context.warn(
                            rule.required("project"),
                            "is no folder here, so the rule holds in no project of this machine. Correct it, or remove the rule.");
                }
            }
        }
        SettingNode mode = permissions.get("mode");
        return new PermissionSettings(
                mode == null ? null : mode.oneOf(MODES, "ask, reads, review, all or none"),
                SideAgentReader.reviewer(permissions.object("review_agent"), inTemplate, context),
                List.copyOf(rules));
    }

    static SavedRule rule(Rule.Effect effect, SettingNode rule) {
        if (rule.json().isString()) {
            try {
                return SavedRule.everywhere(Rule.parse(effect, rule.nonBlank()));
            } catch (IllegalArgumentException e) {
                throw rule.mistake("must be " + EXAMPLE + ", and is none: " + e.getMessage() + ".");
            }
        } else if (!rule.json().isObject()) {
            throw rule.expected(EXAMPLE);
        }
        SettingNode kind = rule.get("kind");
        String project = part(rule, "project");
        if (project != null && !project.matches("~|~?/[^\\x00]*")) {
            throw rule.required("project").mistake("must be the project's folder, starting with / or ~/.");
        }
        try {
            ToolKind toolKind = kind == null
                    ? null
                    : new ToolKind(kind.oneOf(TOOL_KINDS, "one of " + String.join(", ", TOOL_KINDS)));
            return new SavedRule(
                    new Rule(effect, toolKind, part(rule, "tool"), part(rule, "path"), part(rule, "command")), project);
        } catch (IllegalArgumentException e) {
            throw rule.mistake("is not a valid rule: " + e.getMessage() + ".");
        }
    }

    private static @Nullable String part(SettingNode rule, String name) {
        SettingNode part = rule.get(name);
        return part == null ? null : part.nonBlank();
    }
}
