package dev.reins.sessions.worktrees;

import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a new worktree is to be.
 *
 * @param workspace a folder of the repository
 * @param branch the new branch's name, in which {@link #ID} stands for the worktree's id; null for {@code reins/ID}
 * @param base the branch, tag or commit to start from; null for the current commit
 * @param setup a task's own command, which takes the place of any other set-up
 * @param sandbox that of the session which it is for, in which its set-up runs too
 */
public record WorktreeRequest(
        Path workspace,
        @Nullable String branch,
        @Nullable String base,
        @Nullable ShellCommand setup,
        SandboxPlan sandbox) {

    /** No branch can have this in its name. */
    public static final String ID = "*";

    /** A request as a person gives it, in which a blank name or base counts as none. */
    public static WorktreeRequest of(
            Path workspace, @Nullable String branch, @Nullable String base, SandboxPlan sandbox) {
        if (branch != null && branch.contains(ID)) {
            throw new UsageException("'" + branch + "' is not a valid name for a branch.");
        }
        return new WorktreeRequest(workspace, filled(branch), filled(base), null, sandbox);
    }

    private static @Nullable String filled(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }
}
