package dev.reins.sessions.host;

import dev.reins.changes.Worktree;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.util.List;

/** Merges and drops a worktree for a face that has live sessions. Every session in the worktree counts, such as a fork. */
public record WorktreeActions(SessionHost host, Worktrees.SavedWorktree worktree) {

    /** Fails while a turn runs in the worktree. */
    public Worktree.BroughtBack merge(Worktree.MergeOptions options) {
        requireIdle();
        return new Worktrees(host.workbench()).merge(worktree, options);
    }

    private void requireIdle() {
        for (SessionStatus status : liveSessions()) {
            if (status.isInTurn()) {
                throw new UsageException(WorktreeGuards.atWork(status.id()));
            }
        }
        new WorktreeGuards(host.workbench()).requireIdle(worktree);
    }

    /** Fails unless the worktree could be dropped once this session is closed. */
    public void requireOnlyOpen(String session) {
        LocalSession own = host.find(session);
        String id = own == null ? session : own.status().id();
        for (SessionStatus status : liveSessions()) {
            if (!status.id().equals(id)) {
                throw new UsageException(WorktreeGuards.stillOpen(status.id()));
            }
            status.requireIdle();
        }
        new WorktreeGuards(host.workbench())
                .requireDroppable(worktree, own == null ? null : own.status().savedId());
    }

    private List<SessionStatus> liveSessions() {
        return host.sessions().stream()
                .map(LocalSession::status)
                .filter(status -> worktree.contains(status.cwd()))
                .toList();
    }
}
