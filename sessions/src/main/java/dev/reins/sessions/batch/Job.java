package dev.reins.sessions.batch;

import dev.reins.automation.Task;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.ShellCommand;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.store.history.AgentIdentity;
import org.jspecify.annotations.Nullable;

/**
 * One task on one agent.
 *
 * @param task its options are all that the settings, the flags and the line give
 * @param worktree its base is the commit as it was when the batch began, so that the user can go on working in the repository
 * @param rules a digest of its permission rules
 * @param key changes with anything that would make an earlier result no answer to this job
 */
public record Job(
        Task task,
        WorktreeRequest worktree,
        AgentIdentity agent,
        SessionRequest request,
        @Nullable ShellCommand check,
        String rules,
        String key) {}
