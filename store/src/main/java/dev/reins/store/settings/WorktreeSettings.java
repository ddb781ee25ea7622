package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code worktrees} object: the commands that set new worktrees up.
 *
 * @param setup the line for {@code sh} in a project that has no other; null if there is none
 * @param timeout how long a set-up may run, unless its project says otherwise
 */
public record WorktreeSettings(@Nullable String setup, Duration timeout, List<ProjectSetup> projects) {
    public static final WorktreeSettings NONE = new WorktreeSettings(null, Duration.ofMinutes(10), List.of());

    /**
     * One member of {@code projects}.
     *
     * @param folder a repository, or a folder in one
     * @param setup empty for no set-up at all; null if the project only has a time limit of its own
     */
    public record ProjectSetup(Path folder, @Nullable String setup, Duration timeout) {}

    static WorktreeSettings read(SettingNode worktrees, ReadContext context) {
        Duration timeout = requireNonNullElse(ReadContext.timeout(worktrees), NONE.timeout);
        List<ProjectSetup> projects = new ArrayList<>();
        for (SettingNode project : worktrees.named("projects").values()) {
            Path folder = context.path(project.name(), project);
            if (!folder.isAbsolute()) {
                throw project.mistake("must be named by the project's folder, starting with / or ~/.");
            }
            SettingNode setup = project.get("setup");
            projects.add(new ProjectSetup(
                    folder,
                    setup == null ? null : setup.string().strip(),
                    requireNonNullElse(ReadContext.timeout(project), timeout)));
        }
        return new WorktreeSettings(worktrees.text("setup"), timeout, List.copyOf(projects));
    }

    /** Leaves out the commands, which may hold a secret. */
    @Override
    public String toString() {
        return projects.stream().map(ProjectSetup::folder).toList().toString();
    }
}
