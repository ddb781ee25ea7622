package dev.reins.store.settings;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.store.home.ProjectRoot;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A permission rule as the settings hold it: for one project, or for all.
 *
 * @param project the project's folder as it is written, absolute or starting with {@code ~/}; null for every project
 */
public record SavedRule(Rule rule, @Nullable String project) {
    /** A rule for every project. */
    public static SavedRule everywhere(Rule rule) {
        return new SavedRule(rule, null);
    }

    /** Whether it holds for a session in this folder. A rule with a project looks at the disk. */
    public boolean holdsIn(Path folder, Path userHome) {
        if (project == null) {
            return true;
        }
        Path named =
                ProjectRoot.real(project.startsWith("~") ? Path.of(userHome + project.substring(1)) : Path.of(project));
        Path root = ProjectRoot.of(folder, userHome);
        boolean sameProject = root.equals(ProjectRoot.of(named, userHome));
        boolean within = ProjectRoot.real(folder).startsWith(named);
        if (rule.effect() != Rule.Effect.ALLOW) {
            return sameProject || within || root.startsWith(named);
        }
        // A subfolder, or a repository that is gone from within another, must not open the whole of what is around it.
        return sameProject && (within || named.equals(root) || named.equals(ProjectRoot.workTree(named, userHome)));
    }

    /** The key of the list that holds the rules of an effect. */
    public static String listOf(Rule.Effect effect) {
        return effect.name().toLowerCase(Locale.ROOT);
    }

    /** Its item in the list of its effect. */
    public Json json() {
        return Json.object(
                "kind", rule.kind() == null ? null : rule.kind().value(),
                "tool", rule.tool(),
                "path", rule.path(),
                "command", rule.command(),
                "project", project);
    }

    @Override
    public String toString() {
        return project == null ? rule.toString() : rule + " in " + project;
    }
}
