package dev.reins.sessions.host;

import dev.reins.changes.Worktree;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Merges and drops a worktree for a face that has live sessions. Every session in the worktree counts, such as a fork.
 *
 * @param own the face's own sessions, of which some may not be saved
 */
public record WorktreeActions(Workbench workbench, List<SessionStatus> own, Worktrees.SavedWorktree worktree) {
    /** Fails while a turn runs in the worktree. */
    public Worktree.BroughtBack merge(Worktree.MergeOptions options) {
        for (SessionStatus status : inWorktree()) {
            if (status.isInTurn()) {
                throw new UsageException(WorktreeGuards.atWork(status.id()));
            }
        }
        List<String> idle = inWorktree().stream()
                .map(SessionStatus::savedId)
                .filter(Objects::nonNull)
                .toList();
        new WorktreeGuards(workbench).requireIdle(worktree, idle);
        return new Worktrees(workbench).merge(worktree, options);
    }

    /** Fails unless the worktree could be dropped once this session, if there is one, is closed. */
    public void requireOnlyOpen(@Nullable SessionStatus session) {
        for (SessionStatus status : inWorktree()) {
            if (session == null || !status.id().equals(session.id())) {
                throw new UsageException(WorktreeGuards.stillOpen(status.id()));
            }
        }
        if (session != null) {
            session.requireIdle();
        }
        new WorktreeGuards(workbench).requireDroppable(worktree, session == null ? null : session.savedId());
    }

    private List<SessionStatus> inWorktree() {
        return own.stream().filter(status -> worktree.contains(status.cwd())).toList();
    }
}
