package dev.reins.workbench.batch;

import dev.reins.automation.Task;
import dev.reins.workbench.history.Launch;
import dev.reins.workbench.session.Wish;
import org.jspecify.annotations.Nullable;

/**
 * One task on one agent.
 *
 * @param task its options are all that the settings, the flags and the line give
 * @param key changes with anything that would make an earlier result no answer to this job
 */
public record Job(
        Task task, Launch agent, Wish wish, @Nullable Check check, String key) {}
