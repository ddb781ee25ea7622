package dev.reins.store.settings;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.ToolKind;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.ProjectRoot;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A permission rule as the settings hold it: for one project, or for all.
 *
 * @param project the project's folder as it is written, absolute or starting with {@code ~/}; null for every project
 */
public record SavedRule(Rule rule, @Nullable String project) {
    static final List<String> TOOL_KINDS =
            List.of("read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other");

    private static final String EXAMPLE = "a rule such as {\"command\": \"git status\"}";

    /** A rule for every project. */
    public static SavedRule everywhere(Rule rule) {
        return new SavedRule(rule, null);
    }

    /** Whether it holds for a session in this folder. A rule with a project looks at the disk. */
    public boolean holdsIn(Path folder, Path userHome) {
        if (project == null) {
            return true;
        }
        Path named = PrivateFiles.realPath(
                project.startsWith("~") ? Path.of(userHome + project.substring(1)) : Path.of(project));
        Path root = ProjectRoot.of(folder, userHome);
        boolean sameProject = root.equals(ProjectRoot.of(named, userHome));
        boolean within = PrivateFiles.realPath(folder).startsWith(named);
        if (rule.effect() != Rule.Effect.ALLOW) {
            return sameProject || within || root.startsWith(named);
        }
        // A subfolder, or a repository that is gone from within another, must not open the whole of what is around it.
        return sameProject && (within || named.equals(root) || named.equals(GitLayout.workTree(named, userHome)));
    }

    /** Its item in the list of its effect. */
    public Json json() {
        String kind = rule.kind() == null ? null : rule.kind().value();
        return Json.object("kind", kind, "tool", rule.tool(), "path", rule.path(), "command", rule.command())
                .with("project", project);
    }

    @Override
    public String toString() {
        return project == null ? rule.toString() : rule + " in " + project;
    }

    /** Reads one item of a list. To pass over anything in it would widen the rule or drop it, so each doubt is a mistake. */
    static SavedRule read(Rule.Effect effect, SettingNode rule) {
        if (rule.json().isString()) {
            try {
                return everywhere(Rule.parse(effect, rule.nonBlank()));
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
            String kinds = "one of " + String.join(", ", TOOL_KINDS);
            ToolKind toolKind = kind == null ? null : new ToolKind(kind.oneOf(TOOL_KINDS, kinds));
            Rule read = new Rule(effect, toolKind, part(rule, "tool"), part(rule, "path"), part(rule, "command"));
            return new SavedRule(read, project);
        } catch (IllegalArgumentException e) {
            throw rule.mistake("is not a valid rule: " + e.getMessage() + ".");
        }
    }

    private static @Nullable String part(SettingNode rule, String name) {
        SettingNode part = rule.get(name);
        return part == null ? null : part.nonBlank();
    }
}
